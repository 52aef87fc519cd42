"""Drops the chatter on optical sensors."""

_SHORTEST_PULSE_SECONDS = 0.001
"""A launched ball crosses the track's sensor in about three times this."""


class Debounce:
    def __init__(self, levels: int) -> None:
        self.levels = levels
        self._raw = levels
        self._unsettled: dict[int, float] = {}

    def edge(self, at: float, levels: int) -> None:
        changed, self._raw = levels ^ self._raw, levels
        for bit in (1, 2, 4, 8):
            if changed & bit and self._unsettled.pop(bit, None) is None:
                self._unsettled[bit] = at

    def settle(self, until: float) -> tuple[float, int] | None:
        """The time and the bit of the oldest change that has lasted. `levels` then has it."""
        for bit, at in self._unsettled.items():
            if until - at < _SHORTEST_PULSE_SECONDS:
                break
            del self._unsettled[bit]
            self.levels ^= bit
            return at, bit
        return None
