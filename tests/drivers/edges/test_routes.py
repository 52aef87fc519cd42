"""The wheels through their real links."""

import pytest
from gpiozero.pins.mock import MockConnectedPin, MockFactory

from drivers.bench import Bench
from drivers.edges.simulated_pins import LoopBack
from drivers.money_wheel.encoder_simulator import EncoderSimulator
from drivers.pins import SIMULATED_BOARDS
from drivers.readings import Fault, Measured, Motion, Unsure
from drivers.registry import driver_type, make_driver
from engine.inputs import Spin

STOPS = {"encoder_wheel": "joker", "as5600_wheel": "joker", "sensor_roulette": "00"}
EDGE_DRIVERS = ["encoder_wheel", "sensor_roulette"]
GPIO = {"pin_index": 22}

SYMPTOMS = {
    "unplugged": ("offline", "check its"),
    "silent": ("offline", "is silent"),
    "old_firmware": ("offline", "firmware version 0"),
    "board_resetting": ("board_reset", "USB lead"),
    "swapped_a_b": ("backwards", "swapped"),
    "wrong_direction": ("backwards", "the usual way"),
    "dead_channel": ("no_counts", "GP2 and bridge pin GP3"),
    "no_index": ("no_index", "GP4"),
    "lost_edges": ("lost_edges", "a turn had"),
    "no_magnet": ("no_magnet", "axle"),
    "weak_magnet": ("weak_magnet", "closer"),
    "strong_magnet": ("strong_magnet", "away"),
    "blind_ball_sensor": ("no_ball", "GP3"),
    "blind_track_sensor": ("no_launch", "GP5"),
    "blind_pocket_sensor": ("no_counts", "GP2"),
}
FAULTS = [
    (name, fault)
    for name in STOPS
    for fault in driver_type(name).simulator_type().faults
    if fault != "slipped_zero"
]


def spin(bench, stop):
    bench.wait_for(Measured)
    rests = bench.readings.count(Motion("resting"))
    bench.simulator.perform(Spin(stop=stop))
    bench.wait_until(lambda: bench.readings.count(Motion("resting")) > rests)


def story(bench):
    return [each for each in bench.readings if isinstance(each, Motion | Spin | Unsure | Fault)]


def one_spin(stop):
    return [Motion("moving"), Motion("closing"), Spin(stop=stop), Motion("resting")]


@pytest.mark.parametrize("name", EDGE_DRIVERS)
@pytest.mark.parametrize(("wanted", "route"), [({}, "bridge"), (GPIO, "gpio")])
def test_both_routes_tell_the_same_story(tmp_path, name, wanted, route):
    with Bench(name, tmp_path, wanted | {"active_high": ["index"]}, pace=100) as bench:
        spin(bench, STOPS[name])
    assert story(bench) == one_spin(STOPS[name])
    facts = bench.of(Measured)[-1].facts
    assert (facts["route"], facts["stop"], facts["lost_edges"]) == (route, STOPS[name], 0)


def test_torn_frames_cost_the_bridge_no_edge(tmp_path):
    with Bench("encoder_wheel", tmp_path, pace=100) as bench:
        bench.wait_for(Measured)
        bench.simulator.route.torn_share = 0.1
        spin(bench, "flag")
    assert story(bench) == one_spin("flag")


@pytest.mark.parametrize(("name", "fault"), FAULTS)
def test_each_fault_blames_its_part(tmp_path, name, fault):
    code, words = SYMPTOMS[fault]
    with Bench(name, tmp_path, pace=100, fault=fault) as bench:
        if code != "offline":
            bench.wait_for(Measured)
            bench.simulator.perform(Spin(stop=STOPS[name]))
        first = bench.wait_for(Fault)[0]
    assert first.code == code
    assert words in first.reason
    assert bench.of(Spin) in ([], [Spin(stop=STOPS[name])])


@pytest.mark.parametrize("name", STOPS)
def test_a_slipped_zero_shows_as_another_stop(tmp_path, name):
    with Bench(name, tmp_path, pace=100, fault="slipped_zero") as bench:
        spin(bench, STOPS[name])
    assert bench.of(Measured)[-1].facts["stop"] not in (STOPS[name], None)


def test_a_fault_on_gpio_names_the_pin(tmp_path):
    with Bench("encoder_wheel", tmp_path, {"pin_index": 17}, pace=100, fault="no_index") as bench:
        spin(bench, "1")
    assert [fault.reason for fault in bench.of(Fault)] == [
        "no index pulse in three turns: check the magnet and the lead to GPIO 17"
    ]


def test_only_a_bridge_has_a_bridge_s_faults():
    assert "old_firmware" in EncoderSimulator.faults_for({"port": "/dev/ttyACM0"})
    assert "old_firmware" not in EncoderSimulator.faults_for(GPIO)


@pytest.mark.parametrize("name", STOPS)
def test_an_uncalibrated_wheel_says_so_and_posts_nothing(tmp_path, name):
    bench = Bench(name, tmp_path, pace=100)
    bench.runner.driver = make_driver(name, bench.simulator.settings() | {"calibration": "none"})
    with bench:
        spin(bench, STOPS[name])
    assert [(fault.code, fault.lasting) for fault in bench.of(Fault)] == [("uncalibrated", True)]
    assert not bench.of(Spin) + bench.of(Unsure)


class JumperedPin(MockConnectedPin):
    def _call_when_changed(self):
        self._last_change = self.factory.ticks()
        super()._call_when_changed()

    def _set_pull(self, value):
        self._pull = value


class JumperedPi(MockFactory):
    """Its clock moves only as the loop-back sleeps, so the test need not take a spin's time."""

    def __init__(self, outputs, inputs):
        super().__init__(pin_class=JumperedPin)
        self.now = 0.0
        for output, wired_to in zip(outputs, inputs, strict=False):
            self.pin(output, input_pin=self.pin(wired_to))

    def ticks(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize("name", EDGE_DRIVERS)
def test_spare_outputs_play_a_wheel_into_the_real_inputs(tmp_path, name):
    outputs, inputs = (5, 6, 13, 19), (23, 24, 17, 27)
    SIMULATED_BOARDS[str(tmp_path)] = pi = JumperedPi(outputs, inputs)
    jumpers = LoopBack(outputs, pi, pi.sleep)
    with Bench(name, tmp_path, {"board": str(tmp_path)}, loop_back=jumpers) as bench:
        spin(bench, STOPS[name])
    assert story(bench) == one_spin(STOPS[name])
