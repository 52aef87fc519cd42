"""Notices that a device which should keep talking has stopped."""

from collections.abc import Iterator

from drivers.readings import Cleared, Fault


class Silence:
    def __init__(self, seconds: float, reason: str) -> None:
        self._seconds = seconds
        self._fault = Fault("silent", reason, lasting=True)
        self._since: float | None = None
        self._stands = False

    def heard(self, now: float) -> Iterator[Cleared]:
        self._since = now
        if self._stands:
            self._stands = False
            yield Cleared(self._fault.code)

    def check(self, now: float) -> Iterator[Fault]:
        """Gives the fault once. The first check starts the clock."""
        if self._since is None:
            self._since = now
        if now - self._since > self._seconds and not self._stands:
            self._stands = True
            yield self._fault
