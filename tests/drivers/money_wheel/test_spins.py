"""What a dealer or a guest can do to a money wheel, on each of its sensors."""

import numpy as np
import pytest

from drivers.money_wheel.as5600_link import SAMPLE
from drivers.money_wheel.physics import STOP_DEGREES, TICK, standing
from drivers.readings import Fault, Measured, Motion, Unsure
from drivers.registry import driver_type, make_driver
from engine.inputs import Spin
from firmware_bridge.edges import Edges

SPINNING = [Motion("moving"), Motion("closing")]
RESTING = Motion("resting")


class Table:
    def __init__(self, name, folder):
        self.name = name
        self.simulator = driver_type(name).simulator_type()(folder, seed=4)
        self.wheel = self.simulator.wheel
        if name == "encoder_wheel":
            self.first_levels = self.simulator.levels()

    def sees(self, *tracks, **settings):
        track = np.concatenate([standing(tracks[0][0], 1), *tracks, standing(tracks[-1][-1], 3)])
        codec = make_driver(self.name, self.simulator.settings() | settings).codec()
        if self.name == "encoder_wheel":
            codec.feed(Edges(0, self.first_levels), 0)
        readings = codec.feed(self.signal(track), 0)
        return [reading for reading in readings if not isinstance(reading, Measured)]

    def signal(self, track):
        tick = round(TICK * 1e6)
        if self.name == "encoder_wheel":
            return Edges(len(track) * tick, 0, tuple(self.simulator.edges(track)))
        angles = enumerate(self.simulator.angles(track))
        return b"".join(SAMPLE.pack(number * tick, 0x20, angle) for number, angle in angles)


@pytest.fixture(params=["encoder_wheel", "as5600_wheel"])
def table(request, tmp_path):
    return Table(request.param, tmp_path)


def test_a_standing_wheel_says_nothing(table):
    assert table.sees(standing(table.wheel.angle, 30)) == []


def test_a_nudge_after_the_result_says_nothing_more(table):
    spin = table.wheel.spin_to("20")
    readings = table.sees(spin, standing(spin[-1], 3), table.wheel.turn(40))
    assert readings == [*SPINNING, Spin(stop="20"), RESTING]


def test_rocking_to_and_fro_never_adds_up_to_a_spin(table):
    rocking = [table.wheel.turn(degrees) for degrees in (200, -200) * 5]
    assert table.sees(*rocking) == [Motion("moving"), RESTING]


def test_a_short_spin_is_no_result(table):
    spin = table.wheel.spin(1.5)
    *spinning, fault, resting = table.sees(spin)
    assert (spinning, fault.code, resting) == (SPINNING, "short_spin", RESTING)


def test_a_nudge_before_the_result_goes_to_the_dealer_with_both_stops(table):
    spin = table.wheel.spin_to("joker")
    readings = table.sees(spin, standing(spin[-1], 0.8), table.wheel.turn(STOP_DEGREES))
    guesses = (Spin(stop="joker"), Spin(stop="1"))
    assert readings == [*SPINNING, Unsure("the wheel moved after it stopped", guesses), RESTING]


def test_a_rest_on_a_peg_goes_to_the_dealer_with_both_stops(table):
    flag_s_far_peg = 3 * 360 + 28 * STOP_DEGREES
    doubt = table.sees(table.wheel.turn(flag_s_far_peg - 0.3 - table.wheel.angle))[2]
    assert doubt == Unsure("the flapper is on a peg", (Spin(stop="flag"), Spin(stop="2")))


def test_a_nudge_off_a_peg_does_not_decide_the_stop(table):
    spin = table.wheel.turn(3 * 360 + 28 * STOP_DEGREES + 0.4 - table.wheel.angle)
    assert table.wheel.showing == "flag"
    doubt = table.sees(spin, standing(spin[-1], 0.8), table.wheel.turn(3))[2]
    assert doubt.reason == "the wheel moved after it stopped"


def test_a_sensor_that_freezes_in_mid_spin_is_not_taken_for_a_stop(table):
    spin = table.wheel.spin_to("5")
    readings = table.sees(spin[: np.searchsorted(spin, spin[0] + 900)])
    assert readings == [*SPINNING, Unsure("the wheel stopped dead, or its sensor did"), RESTING]


def test_a_backward_spin_counts_only_if_the_table_allows_it(table):
    spin = table.wheel.turn(-3 * 360)
    assert [type(reading) for reading in table.sees(spin)[2:4]] == [Fault, Unsure]
    assert table.sees(spin, either_way=True)[2] == Spin(stop=table.wheel.showing)


@pytest.mark.parametrize("count", [4, 8, 28])
def test_whole_cycles_lost_after_the_last_index_never_move_the_result(tmp_path, count):
    table = Table("encoder_wheel", tmp_path)
    signal = table.signal(np.append(spin := table.wheel.spin_to("joker"), standing(spin[-1], 3)))
    edges = signal.edges[:-200] + signal.edges[count - 200 :]
    codec = make_driver(table.name, table.simulator.settings()).codec()
    readings = codec.feed(Edges(signal.until, 0, edges), 0)
    (verdict,) = [reading for reading in readings if isinstance(reading, Spin | Unsure)]
    assert verdict == Spin(stop="joker") or verdict.reason == "the sensor lost count"
