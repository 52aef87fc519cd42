"""The board's half of the protocol. It touches no pin, port or clock."""

from firmware_bridge.pico import frames

CHANNELS = 4
EDGES_PER_FRAME = 48

_WINDOW = 16
_MOST_WAITING = 200
_RETRY_US = 250_000
_JUDGED_US = 3_000_000
"""A host that has had this much stillness after an edge has given its result."""


class Outbox:
    """Numbers each report of edges, and sends it until the host acknowledges it."""

    def __init__(self, boot: int, version: int = frames.VERSION) -> None:
        self.session = 0
        self.told_to_quit = False
        self.waiting: list[bytes] = []
        self._identity = [version, CHANNELS, boot]
        self._reader = frames.FrameReader()
        self._acknowledged = 0
        self._in_flight = 0
        self._retry_at = 0
        self._hello_due = True
        self._last_edge_at = 0
        self._unjudged = 0
        self._judged_by: int | None = None
        self._missed = 0

    def post(self, until: int, levels: int, edges: list[tuple[int, int]], lost: int) -> None:
        """Report the edges up to a time, each with the levels after it. None is a heartbeat."""
        if edges or lost:
            self._unjudged += len(edges) + lost
            self._last_edge_at = edges[-1][0] if edges else until
            self._judged_by = None
        if len(self.waiting) >= _MOST_WAITING:
            self._start(0)
        if not self.session:
            return
        sequence = self._acknowledged + len(self.waiting)
        if self._judged_by is None and until - self._last_edge_at >= _JUDGED_US:
            self._judged_by = sequence
        numbers = [self.session, sequence, until, levels, lost]
        for at, after in edges:
            numbers.append((until - at) << CHANNELS | after)
        self.waiting.append(frames.encode(frames.EDGES, numbers))

    def receive(self, data: bytes, now: int) -> None:
        for kind, numbers in self._reader.feed(data):
            if kind == frames.QUIT:
                self.told_to_quit = True
            elif kind == frames.START and len(numbers) == 1:
                if numbers[0] != self.session:
                    self._start(numbers[0])
                self._hello_due = True
            elif kind == frames.ACK and len(numbers) == 2 and numbers[0] == self.session:
                self._acknowledge(numbers[1], now)

    def outgoing(self, now: int) -> bytes:
        """What to write to the host now."""
        if now >= self._retry_at:
            self._in_flight = 0
            self._hello_due = self._hello_due or not self.session
        if not self._in_flight and (self.waiting or self._hello_due):
            self._retry_at = now + _RETRY_US
        due = self.waiting[self._in_flight : _WINDOW]
        self._in_flight += len(due)
        if self._hello_due:
            self._hello_due = False
            numbers = list(self._identity)
            numbers.extend((self.session, self._missed))
            due.insert(0, frames.encode(frames.HELLO, numbers))
        return b"".join(due)

    def _start(self, session: int) -> None:
        """An old session's edges are counted but never sent: their result may be up already."""
        self.session = session
        self.waiting = []
        self._acknowledged = self._in_flight = 0
        self._judged_by = None
        self._missed = self._unjudged

    def _acknowledge(self, received: int, now: int) -> None:
        news = received - self._acknowledged
        if not 0 < news <= len(self.waiting):
            return
        self.waiting = self.waiting[news:]
        self._acknowledged = received
        self._in_flight = max(0, self._in_flight - news)
        self._retry_at = now + _RETRY_US
        if self._judged_by is not None and received > self._judged_by:
            self._unjudged = 0
