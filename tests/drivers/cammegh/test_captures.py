"""Logs of a real wheel."""

import itertools
import random

import pytest

from drivers.cammegh.codec import CammeghCodec
from drivers.readings import Ready
from drivers.registry import make_driver
from drivers.runner import Runner
from drivers.simulated_port import SimulatedPort
from tests.drivers.feeding import cut, faults, feed, stops
from tests.rigs.waiting import until

pytestmark = pytest.mark.shared("roulette")


@pytest.fixture
def capture(shared_data):
    folder = shared_data / "roulette"
    return lambda name: (folder / f"{name}.txt").read_bytes().replace(b"\n", b"\r\n")


def pocket_numbers(data):
    rows = [line.split(";") for line in data.decode().splitlines() if line.startswith("*X;")]
    runs = itertools.groupby(rows, lambda row: row[1])
    return [next(run)[3].strip() for state, run in runs if state == "5"]


@pytest.mark.parametrize(("size", "apart"), [(1, 0.001), (7, 0.2), (21, 0.5), (10**6, 0)])
@pytest.mark.parametrize(
    ("name", "results", "trouble"),
    [
        ("six-spins", "27 16 6 3 10 0", []),
        ("lost-link", "13 34 26 30", ["missed_spin"] * 2),
    ],
)
def test_pieces_and_speed_do_not_matter(capture, name, results, trouble, size, apart):
    data = capture(name)
    readings = feed(CammeghCodec(), *cut(data, range(0, len(data), size)), apart=apart)
    assert (stops(readings), faults(readings)) == (results.split(), trouble)


def test_a_faulty_wheel_gives_faults_and_no_result(capture):
    readings = feed(CammeghCodec(), capture("faulty-wheel"))
    assert (stops(readings), set(faults(readings))) == ([], {"sensor_fault", "failed_launch"})


def test_listening_from_any_byte_gives_the_later_results_and_no_fault(capture):
    data = capture("six-spins")
    for start in range(0, len(data), 53):
        readings = feed(CammeghCodec(), data[start:])
        assert " 27 16 6 3 10 0".endswith("".join(f" {stop}" for stop in stops(readings)))
        assert len(stops(readings)) >= len(pocket_numbers(data[start:])) - 1
        assert faults(readings) == []


def test_one_flipped_bit_around_a_landing_never_posts_a_wrong_number(capture):
    data = capture("six-spins")
    landing = data.index(b"*X;5;012")
    data = data[data.index(b"*X;5;011") - 100 : landing + 150]
    landing = data.index(b"*X;5;012")
    for place, bit in itertools.product(range(landing - 50, landing + 70), range(8)):
        damaged = data[:place] + bytes([data[place] ^ 1 << bit]) + data[place + 1 :]
        assert stops(feed(CammeghCodec(), damaged)) in (["27", "16"], ["27"]), (place, bit)


def test_a_long_run_through_a_port(capture, tmp_path):
    data, readings = capture("long-run"), []
    expected = pocket_numbers(data)
    port = SimulatedPort(tmp_path / "wheel")
    port.plug()
    with Runner(make_driver("cammegh_roulette", {"port": str(port.path)}), readings.append):
        until(lambda: Ready() in readings)
        for piece in cut(data, random.Random(0).sample(range(len(data)), 2000)):
            port.write(piece)
        until(lambda: len(stops(readings)) == 48)
    port.unplug()
    assert (stops(readings), faults(readings)) == (expected, [])
