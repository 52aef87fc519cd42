import pytest

from drivers.bench import Bench
from drivers.registry import make_driver
from drivers.simulated_port import SimulatedPort
from engine.inputs import Spin
from tests.drivers.feeding import faults, stops


@pytest.mark.parametrize(("poll", "sent"), [(False, b""), (True, b"*X\r\n")])
def test_it_sends_nothing_but_the_question_and_only_when_asked(tmp_path, poll, sent):
    port = SimulatedPort(tmp_path / "wheel")
    port.plug()
    link = make_driver("cammegh_roulette", {"port": str(port.path), "poll": poll}).open()
    port.await_host(60)
    link.read()
    assert port.read(60 if poll else 0) == sent
    link.close()
    port.unplug()


def test_the_simulator_can_be_a_bare_reader(tmp_path):
    with Bench("cammegh_roulette", tmp_path, {"bare": True}, pace=100) as bench:
        for stop in ("00", "00", "7"):
            bench.simulator.perform(Spin(stop=stop))
        assert stops(bench.wait_for(Spin, 3)) == ["00", "00", "7"]


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ("unplugged", "offline"),
        ("wrong_baud", "noise"),
        ("noisy_line", "noise"),
        ("torn_frames", "torn_lines"),
        ("sensor_fault", "sensor_fault"),
        ("no_ball", "no_ball"),
        ("missed_result", "missed_spin"),
    ],
)
def test_each_built_in_fault_shows(tmp_path, fault, code):
    with Bench("cammegh_roulette", tmp_path, pace=100, fault=fault) as bench:
        bench.simulator.perform(Spin(stop="17"))
        bench.wait_until(lambda: code in faults(bench.readings))
    assert set(stops(bench.readings)) <= {"17"}
