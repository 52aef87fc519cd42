"""What a dealer or a guest can do to a roulette wheel."""

import pytest

from drivers.readings import Fault, Measured, Motion, Unsure
from drivers.registry import make_driver
from drivers.roulette.physics import Stay
from drivers.roulette.simulator import RouletteSimulator
from engine.inputs import Spin
from firmware_bridge.edges import Edges

SPINNING = [Motion("moving"), Motion("closing")]
RESTING = Motion("resting")


class Table:
    def __init__(self, folder, mounting=None, **wanted):
        self.simulator = RouletteSimulator(folder, wanted)
        if mounting:
            self.simulator._mounting = mounting
        self.wheel = self.simulator.wheel
        self.pocket = self.simulator.pockets.index
        self.codec = make_driver("sensor_roulette", self.simulator.settings()).codec()
        self.clock = 0

    def sees(self, scene):
        edges = tuple((self.clock + at, levels) for at, levels in self.simulator.edges(scene))
        self.clock += round((scene.seconds + 30) * 1e6)
        readings = self.codec.feed(Edges(self.clock, edges[-1][1], edges), 0)
        return [reading for reading in readings if not isinstance(reading, Measured)]


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.mark.parametrize("wheel", ["double_zero", "single_zero"])
def test_every_pocket_twice_running_with_the_rotor_reversed(tmp_path, wheel):
    table = Table(tmp_path, wheel=wheel)
    for number, stop in enumerate(table.simulator.pockets):
        for _ in range(2):
            assert table.sees(table.wheel.spin(number)) == [*SPINNING, Spin(stop=stop), RESTING]


def test_a_ball_that_passes_just_as_the_index_does(tmp_path):
    table = Table(tmp_path, mounting=(19.26, -1, 0.5, 0))
    for _ in range(60):
        assert table.sees(table.wheel.spin(19))[2] == Spin(stop="00")


def test_a_ball_left_lying_is_never_posted_again(table):
    table.sees(table.wheel.spin(table.pocket("19")))
    for _ in range(7):
        assert table.sees(table.wheel.place(table.pocket("19"))) == []


def test_a_ball_put_in_by_hand_is_no_result(table):
    table.sees(table.wheel.place(None))
    (fault,) = table.sees(table.wheel.place(table.pocket("7")))
    assert fault.code == "no_launch"


def test_a_hand_over_the_track_is_no_launch(table):
    scene = table.wheel.place(table.pocket("19"))
    scene.track_pulses = [(at, at + 0.05) for at in (1, 1.3, 2.4, 2.7, 4, 4.2, 5.5)]
    assert table.sees(scene) == []


def test_a_launch_over_the_old_ball_goes_to_the_dealer(table):
    table.sees(table.wheel.spin(table.pocket("19")))
    scene = table.wheel.spin(table.pocket("7"), leave_old_ball=True)
    the_new_ball_flies_off = scene.stays[:1]
    scene.stays = the_new_ball_flies_off
    doubt = Unsure("the last ball may still be in its pocket", (Spin(stop="19"),))
    assert table.sees(scene) == [*SPINNING, doubt, RESTING]


def test_a_ball_seen_once_is_only_a_guess(table):
    scene = table.wheel.spin(table.pocket("7"))
    landing = scene.stays[-1]
    scene.stays = [Stay(landing.pocket, landing.start + 3, landing.start + 6)]
    doubt = Unsure("the ball was not seen in one pocket twice", (Spin(stop="7"),))
    assert table.sees(scene) == [*SPINNING, doubt, RESTING]


def test_the_wrong_wheel_setting_is_named(table):
    table.codec = make_driver("sensor_roulette", {"wheel": "single_zero"}).codec()
    faults = [each for each in table.sees(table.wheel.place(0)) if isinstance(each, Fault)]
    assert faults[-1].reason.startswith("a turn had 38 pockets, not 37")
