import sys
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.wheel_spins import WHEELS, tally
from drivers.money_wheel.encoder_simulator import EncoderSimulator
from drivers.readings import Measured
from drivers.registry import make_driver
from drivers.roulette.simulator import RouletteSimulator
from engine.inputs import Spin
from firmware_bridge.edges import Edges


@pytest.fixture(scope="module", params=["encoder_wheel", "sensor_roulette"])
def driver_and_spin(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    if request.param == "encoder_wheel":
        simulator = EncoderSimulator(folder)
        edges = simulator.edges(simulator.wheel.spin_to("5"))
    else:
        simulator = RouletteSimulator(folder)
        edges = simulator.edges(simulator.wheel.spin(simulator.pockets.index("5")))
    return make_driver(request.param, simulator.settings()), edges


def decode(driver, edges, size):
    codec, readings = driver.codec(), []
    batches = [edges[at : at + size] for at in range(0, len(edges), size)]
    for batch in batches:
        readings += codec.feed(Edges(*batch[-1], tuple(batch)), 0)
    return readings + codec.feed(Edges(edges[-1][0] + 30_000_000, edges[-1][1]), 0)


@pytest.mark.parametrize("size", [1, 7, 48])
def test_the_readings_do_not_depend_on_the_batches(driver_and_spin, size):
    driver, edges = driver_and_spin
    whole = decode(driver, edges, len(edges))
    assert Spin(stop="5") in whole
    assert decode(driver, edges, size) == whole


@given(st.lists(st.tuples(st.integers(0, 3_000_000), st.integers(0, 15)), min_size=1, max_size=300))
def test_noise_gives_no_result(driver_and_spin, noise):
    pauses, levels = zip(*noise, strict=True)
    readings = decode(driver_and_spin[0], list(zip(accumulate(pauses), levels, strict=True)), 20)
    assert isinstance(readings[0], Measured)
    assert not [reading for reading in readings if isinstance(reading, Spin)]


def test_a_rotor_without_its_index_takes_bounded_memory():
    codec = make_driver("sensor_roulette", {}).codec()
    edges = tuple((number * 5000, number % 4) for number in range(20_000))
    codec.feed(Edges(edges[-1][0], 0, edges), 0)
    assert sum(map(sys.getsizeof, vars(codec._decoder._rotor).values())) < 4096


def test_a_recorded_signal_of_this_release_opens():
    driver = make_driver("encoder_wheel", {})
    packed = b'{"until":90,"levels":3,"edges":[[40,1],[80,3]],"gap":"overflow","firmware":1}'
    signal = Edges(90, 3, ((40, 1), (80, 3)), "overflow", 1)
    assert driver.unpack(packed) == signal
    assert driver.pack(signal) == packed
    with pytest.raises(ValueError, match="levels"):
        driver.unpack(b'{"until":90,"levels":99}')


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [({"pin_a": 17}, "GPIO 17 is given twice"), ({"active_high": ["indx"]}, 'mean "index"')],
)
def test_impossible_wiring_is_refused(settings, complaint):
    with pytest.raises(ValueError, match=complaint):
        make_driver("encoder_wheel", settings)


@pytest.mark.parametrize("name", WHEELS)
def test_a_troubled_rig_gives_no_wrong_result(name):
    verdicts = tally(name, spins=150, troubled=True)
    assert (verdicts["wrong"], verdicts["missed"]) == (0, 0)
    assert verdicts["right"] > 100
    assert verdicts["unsure"] and verdicts["ignored"]


@pytest.mark.parametrize("name", WHEELS)
def test_a_healthy_rig_seldom_asks_the_dealer(name):
    verdicts = tally(name, spins=150, troubled=False)
    assert (verdicts["wrong"], verdicts["missed"]) == (0, 0)
    assert verdicts["unsure"] <= 1
