"""Counts an encoder's A and B edges, and keeps track of how far off the count may be."""

_PHASE = (0, 1, 3, 2)
"""Each state of B and A, as quarters of a cycle."""
_CYCLE = 4
_BRISK_DEGREES_A_SECOND = 12
_SUDDEN = 3


class Quadrature:
    def __init__(self, counts_per_turn: int, check_timing: bool) -> None:
        self.count = 0
        self.direction = 1
        """The way the wheel is going. One count back is chatter, and does not change it."""
        self.furthest = 0
        self.suspect = 0
        """All the counts that may have gone missing so far."""
        self.suspected_at: int | None = None
        self.skipped = 0
        """Edges that are known to be missing."""
        self._brisk = 360 / counts_per_turn / _BRISK_DEGREES_A_SECOND if check_timing else 0
        self._phase = 0
        self._advanced_at = 0.0
        self._interval = self._brisk

    def resume(self, levels: int) -> None:
        self._phase = _PHASE[levels & 3]
        self._interval = self._brisk

    def edge(self, at: float, levels: int) -> None:
        phase = _PHASE[levels & 3]
        quarters = (phase - self._phase) % _CYCLE
        self._phase = phase
        if quarters == 2:
            self.count += 2 * self.direction
            self.skipped += 1
            self._suspect(_CYCLE)
        elif quarters:
            self.count += 2 - quarters
        ahead = (self.count - self.furthest) * self.direction
        if ahead > 0:
            self._advance(at)
        elif ahead < -2:
            self.direction = -self.direction
            self.furthest, self._advanced_at, self._interval = self.count, at, self._brisk

    def _advance(self, at: float) -> None:
        """Whole cycles vanish without a trace, but in time: a heavy wheel cannot slow at once."""
        interval = at - self._advanced_at
        if 0 < self._interval < self._brisk and interval > _SUDDEN * self._interval:
            self._suspect(round(interval / self._interval))
            interval = 2 * self._interval
        self.furthest, self._advanced_at, self._interval = self.count, at, interval

    def _suspect(self, counts: int) -> None:
        self.suspect += counts
        self.suspected_at = self.count
