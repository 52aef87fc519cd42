import queue

import pytest

from drivers.interface import BytesDriver, DeviceError, Settings
from drivers.readings import Fault, Key, Ready
from drivers.runner import OFFLINE, Runner


class Scripted(BytesDriver):
    """Is its own link and codec. Each step is an error for `open`, or the reads that follow it."""

    def __init__(self, *steps):
        super().__init__(Settings())
        self.steps = list(steps)
        self.closings = 0

    def open(self):
        step = self.steps.pop(0)
        if isinstance(step, Exception):
            raise step
        self.reads = list(step)
        return self

    def read(self):
        signal = self.reads.pop(0) if self.reads else None
        if isinstance(signal, Exception):
            raise signal
        return signal

    def close(self):
        self.closings += 1

    def codec(self):
        return self

    def feed(self, signal, now):
        return [Key(signal.decode())] if signal else []


def first(count, driver, tap=None):
    readings = queue.SimpleQueue()
    runner = Runner(driver, readings.put)
    runner.tap = tap
    with runner:
        return [readings.get(timeout=60) for _ in range(count)]


def test_a_standing_failure_is_reported_once():
    absent = DeviceError("it is absent: plug it in")
    readings = first(3, Scripted(absent, absent, [b"1"]))
    assert readings == [Fault(OFFLINE, str(absent), lasting=True), Ready(), Key("1")]


@pytest.mark.parametrize("failure", [OSError("gone"), [KeyError("Ah")], [b"\xff"]])
def test_any_failure_is_a_fault_and_the_device_is_opened_again(failure):
    opened = isinstance(failure, list)
    driver = Scripted(failure, [b"2"])
    *_, fault, ready, key = first(3 + opened, driver)
    assert (fault.code, ready, key) == (OFFLINE, Ready(), Key("2"))
    assert "Ah" not in fault.reason
    assert driver.closings == 1 + opened


def test_the_tap_gets_the_signal_and_no_empty_reads():
    tapped = []
    first(3, Scripted([b"1", None, b"2"]), lambda signal, _: tapped.append(signal))
    assert tapped == [b"1", b"2"]


def test_a_bug_that_recurs_at_every_opening_is_logged_once(caplog):
    readings = first(7, Scripted(*[[KeyError("bug")]] * 3, []))
    assert [type(reading) for reading in readings] == [Ready, Fault] * 3 + [Ready]
    assert len(caplog.records) == 1
