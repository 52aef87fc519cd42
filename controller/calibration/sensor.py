"""The facts that an uncalibrated driver reports, as the steps of a calibration wait for them."""

import threading
from collections.abc import Callable, Mapping

from drivers.readings import Fact, Fault, Measured, Reading

Facts = Mapping[str, Fact]

_PATIENCE_SECONDS = 60
_HARMLESS = {"uncalibrated", "unwatched"}


class CalibrationFailed(Exception):
    """The message gives the symptom and the next step."""


class Sensor:
    def __init__(self) -> None:
        self.facts: Facts = {}
        self._trouble: str | None = None
        self._changed = threading.Condition()

    def note(self, reading: Reading) -> None:
        """Give this to the driver's `Runner`."""
        with self._changed:
            if isinstance(reading, Measured):
                self.facts = reading.facts
            elif isinstance(reading, Fault) and reading.code not in _HARMLESS:
                self._trouble = self._trouble or reading.reason
            self._changed.notify_all()

    def wait_for(self, are_ready: Callable[[Facts], object], otherwise: str) -> Facts:
        """Any fault ends the calibration, since the readings so far may have shifted with it."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._trouble or are_ready(self.facts), _PATIENCE_SECONDS
            )
            if self._trouble or not are_ready(self.facts):
                raise CalibrationFailed(self._trouble or otherwise)
            return self.facts


def number(facts: Facts, name: str) -> float:
    """A numeric fact, or zero before it is known."""
    return float(facts.get(name) or 0)
