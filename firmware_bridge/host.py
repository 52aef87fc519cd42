"""The host's half of the protocol. It touches no port or clock."""

from firmware_bridge.edges import Edges, Gap
from firmware_bridge.pico import frames
from firmware_bridge.pico.outbox import CHANNELS

_FEW_EDGES = 64
"""So few unwatched edges are a nudge, and no spin."""


class WrongFirmware(Exception):
    """The board speaks another version of the protocol."""


class Host:
    """Hands on each of the board's reports once and in order, and marks every hole."""

    def __init__(self, session: int) -> None:
        """`session` is a random number above zero, which tells this host from the last."""
        self.greeted = False
        self._session = session
        self._reader = frames.FrameReader()
        self._boot: int | None = None
        self._received = 0
        self._gap: Gap | None = None
        self._clock = 0
        self._clock_offset: int | None = None

    def reply(self) -> bytes:
        """What to write after each read. Repeats do no harm."""
        if self.greeted:
            return frames.encode(frames.ACK, [self._session, self._received])
        return frames.encode(frames.START, [self._session])

    def feed(self, data: bytes) -> list[Edges]:
        reports = []
        for kind, numbers in self._reader.feed(data):
            if kind == frames.HELLO and numbers:
                self._hello(numbers)
            elif kind == frames.EDGES and len(numbers) >= 5 and self._is_next(*numbers[:2]):
                reports.append(self._report(*numbers[2:]))
        return reports

    def _hello(self, numbers: list[int]) -> None:
        if numbers[:2] != [frames.VERSION, CHANNELS] or len(numbers) != 5:
            raise WrongFirmware(
                f"the bridge has firmware version {numbers[0]}, and this release needs"
                f" {frames.VERSION}: run `feltline firmware install`"
            )
        boot, session, missed = numbers[2:]
        if not self.greeted and session == self._session:
            self.greeted, self._boot, self._received = True, boot, 0
            self._clock_offset = None
            self._gap = self._gap or ("unwatched" if missed > _FEW_EDGES else None)
        elif self.greeted and (boot, session) != (self._boot, self._session):
            self.greeted = False
            self._session += 1
            self._gap = "overflow" if boot == self._boot else "board_reset"

    def _is_next(self, session: int, sequence: int) -> bool:
        return self.greeted and (session, sequence) == (self._session, self._received)

    def _report(self, until: int, levels: int, lost: int, *packed: int) -> Edges:
        mask = (1 << CHANNELS) - 1
        edges = [(until - (number >> CHANNELS), number & mask) for number in packed]
        if self._clock_offset is None:
            # A board's clock starts again with the board, and a decoder's must not.
            self._clock_offset = self._clock - (edges[0][0] if edges else until)
        timed = tuple((self._tick(at + self._clock_offset), after) for at, after in edges)
        gap, self._gap = self._gap, "overflow" if lost else None
        self._received += 1
        until = self._tick(until + self._clock_offset)
        return Edges(until, levels & mask, timed, gap, frames.VERSION)

    def _tick(self, time: int) -> int:
        self._clock = max(self._clock, time)
        return self._clock
