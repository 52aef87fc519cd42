"""Times the edges on GP2 to GP5, in a hard interrupt that allocates nothing."""

from array import array
from time import ticks_diff, ticks_us  # type: ignore[attr-defined]

from machine import Pin

from firmware_bridge.pico.outbox import CHANNELS

_FIRST_PIN = 2
_RING = 4096


class Capture:
    def __init__(self) -> None:
        self._ticks = array("i", range(_RING))
        self._levels = bytearray(_RING)
        # The interrupt alone writes the head and the overflows, so nothing needs a lock.
        self._head = self._tail = 0
        self._overflows = self._overflows_taken = 0
        self._last_ticks: int = ticks_us()
        self._now = 0
        self._pins = [Pin(_FIRST_PIN + n, Pin.IN, Pin.PULL_UP) for n in range(CHANNELS)]
        self.levels = self._read()
        for pin in self._pins:
            pin.irq(self._on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def now(self) -> int:
        """Microseconds since boot. The board's own ticks wrap every 18 minutes."""
        ticks = ticks_us()
        self._now += ticks_diff(ticks, self._last_ticks)
        self._last_ticks = ticks
        return self._now

    def backlog(self) -> int:
        return (self._head - self._tail) % _RING

    def take(self, most: int) -> tuple[int, int, list[tuple[int, int]], int]:
        """The oldest edges, as the arguments of `Outbox.post`."""
        count = min(self.backlog(), most)
        until = self.now()
        edges = []
        for _ in range(count):
            self.levels = self._levels[self._tail]
            at = until + ticks_diff(self._ticks[self._tail], self._last_ticks)
            edges.append((at, self.levels))
            self._tail = (self._tail + 1) % _RING
        if self.backlog():
            next_at = until + ticks_diff(self._ticks[self._tail], self._last_ticks)
            return min(until, next_at), self.levels, edges, 0
        # The hole follows all that the ring held, so it is reported once the ring is empty.
        lost = self._overflows - self._overflows_taken
        self._overflows_taken += lost
        return until, self.levels, edges, lost

    def _read(self) -> int:
        """A channel's bit is set while its sensor pulls the pin low."""
        pins = self._pins
        high: int = pins[0]() | pins[1]() << 1 | pins[2]() << 2 | pins[3]() << 3
        return high ^ 0b1111

    def _on_edge(self, _: object) -> None:
        following = (self._head + 1) % _RING
        if following == self._tail or self._overflows != self._overflows_taken:
            self._overflows += 1
            return
        self._ticks[self._head] = ticks_us()
        self._levels[self._head] = self._read()
        self._head = following
