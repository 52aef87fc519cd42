import random
import subprocess
import sys

import pytest
from pydantic import ValidationError

from drivers.bench import Bench
from drivers.controls.buttons import ButtonCodec, Contacts
from drivers.interface import DeviceError
from drivers.readings import Cleared, Fault, Ready
from drivers.registry import make_driver
from engine.inputs import Next, Undo
from tests.drivers.feeding import faults, feed


def next_button(*levels):
    """Each level is a time in milliseconds, and whether the contact is closed."""
    return feed(ButtonCodec(20), *(Contacts(ms / 1000, closed, False) for ms, closed in levels))


def presses(bench):
    return [reading for reading in bench.readings if isinstance(reading, Next | Undo)]


def test_a_bouncing_press_counts_once():
    down, up = [(100, 1), (101, 0), (103, 1)], [(200, 0), (202, 1), (203, 0)]
    assert next_button((0, 0), *down, *up, (500, 0)) == [Next()]


def test_a_press_counts_before_it_is_released():
    assert next_button((0, 0), (100, 1), (125, 1)) == [Next()]


def test_a_spike_is_no_press():
    assert next_button((0, 0), (100, 1), (105, 0), (500, 0)) == []


def test_a_button_down_at_the_start_is_stuck_and_no_press():
    stuck, cleared = next_button((0, 1), (3500, 1), (4000, 0), (4250, 0))
    assert (stuck.code, cleared) == ("stuck_key", Cleared("stuck_key"))


def test_two_tables_in_one_process_each_count_their_own_presses(tmp_path):
    deeds = random.Random(0).choices([Next(), Undo()], k=100)
    with Bench("buttons", tmp_path, pace=100) as one, Bench("buttons", tmp_path) as other:
        other.wait_for(Ready)
        for deed in deeds:
            one.simulator.perform(deed)
        one.wait_until(lambda: len(presses(one)) >= len(deeds))
    assert (presses(one), presses(other)) == (deeds, [])


@pytest.mark.parametrize(
    ("fault", "seen"),
    [
        ("dead_key", [Next()]),
        ("swapped_buttons", [Next(), Undo()]),
        ("worn_contact", [Undo(), Undo(), Next(), Next()]),
    ],
)
def test_each_built_in_fault_shows(tmp_path, fault, seen):
    with Bench("buttons", tmp_path, pace=100, fault=fault) as bench:
        bench.simulator.perform(Undo())
        bench.simulator.perform(Next())
        bench.wait_until(lambda: len(presses(bench)) >= len(seen))
    assert presses(bench) == seen


def test_a_stuck_button_is_found_without_a_press(tmp_path):
    with Bench("buttons", tmp_path, fault="stuck_key") as bench:
        assert faults(bench.wait_for(Fault)) == ["stuck_key"]


def test_one_pin_cannot_serve_both():
    with pytest.raises(ValidationError, match="GPIO 6 is given twice"):
        make_driver("buttons", {"next": 6})


def test_a_pin_in_use_is_named(tmp_path):
    with Bench("buttons", tmp_path) as bench:
        bench.wait_for(Ready)
        with pytest.raises(DeviceError, match="cannot use GPIO 5, 6"):
            bench.driver.open()


def test_gpiozero_is_not_imported_before_a_device_is_opened():
    script = (
        "import sys; from drivers.registry import make_driver;"
        "make_driver('buttons', {}); make_driver('lamps', {}); print('gpiozero' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
