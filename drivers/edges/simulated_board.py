"""A simulated Pico on a pseudo-terminal. It runs the firmware's own outbox."""

import random
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from drivers.simulated_port import SimulatedPort
from drivers.simulation import PATIENCE_SECONDS
from firmware_bridge.edges import Edge
from firmware_bridge.pico.frames import VERSION
from firmware_bridge.pico.outbox import EDGES_PER_FRAME, Outbox

FAULTS = {
    "silent": "the bridge has power and no firmware",
    "old_firmware": "the bridge's firmware is from another release",
    "board_resetting": "the bridge restarts every few seconds",
}
_HEARTBEAT_US = 100_000
_RESET_EVERY_US = 2_000_000


def _wall_clock() -> int:
    return time.monotonic_ns() // 1000


class SimulatedBoard:
    """The signal keeps the wheel's own time, which stands still while the host catches up."""

    def __init__(self, path: Path, seed: int, fault: str | None) -> None:
        self.torn_share = 0.0
        """The share of writes that lose some bytes on the way."""
        self._port = SimulatedPort(path)
        self._random = random.Random(seed)
        self._fault = fault
        self._changed = threading.Condition()
        self._unplugged = threading.Event()
        self._unplugged.set()
        self._levels = 0
        self._playing = False
        self._host_gone = False
        self.reset()

    def settings(self) -> dict[str, str]:
        return {"port": str(self._port.path)}

    def plug(self, levels: int) -> None:
        self.unplug()
        self._levels = levels
        self.reset()
        self._port.plug()
        self._unplugged = threading.Event()
        if self._fault != "silent":
            threading.Thread(target=self._serve, args=[self._unplugged], daemon=True).start()

    def unplug(self) -> None:
        self._unplugged.set()
        self._port.unplug()
        with self._changed:
            self._changed.notify_all()

    def reset(self) -> None:
        with self._changed:
            version = VERSION - (self._fault == "old_firmware")
            self._outbox = Outbox(self._random.getrandbits(24), version)
            self._clock = 0

    def play(self, edges: Sequence[Edge], length: int, last: bool) -> None:
        with self._changed:
            self._playing = True
            done = 0
            for first in range(0, len(edges), EDGES_PER_FRAME):
                frame = edges[first : first + EDGES_PER_FRAME]
                self._post(frame[-1][0] - done, [(at - done, levels) for at, levels in frame])
                done = frame[-1][0]
                self._await_host(backlog=32)
            self._post(length - done, [])
            self._await_host(backlog=0 if last else 32)
            self._playing = not last

    def _post(self, length: int, edges: list[Edge]) -> None:
        if self._fault == "board_resetting" and self._clock > _RESET_EVERY_US:
            self.reset()
        self._levels = edges[-1][1] if edges else self._levels
        timed = [(self._clock + at, levels) for at, levels in edges]
        self._clock += length
        self._outbox.post(self._clock, self._levels, timed, lost=0)
        self._send()

    def _await_host(self, backlog: int) -> None:
        def caught_up() -> bool:
            return len(self._outbox.waiting) <= backlog or self._unplugged.is_set()

        if not self._host_gone:
            self._host_gone = not self._changed.wait_for(caught_up, PATIENCE_SECONDS)

    def _send(self) -> None:
        data = self._outbox.outgoing(_wall_clock())
        if data and self._random.random() < self.torn_share:
            tear = self._random.randrange(len(data))
            data = data[:tear] + data[tear + self._random.randint(1, 9) :]
        if not self._host_gone:
            self._port.write(data)

    def _serve(self, unplugged: threading.Event) -> None:
        beat_at = _wall_clock()
        while not unplugged.is_set():
            data = self._port.read(0.05)
            with self._changed:
                self._host_gone = self._host_gone and not data
                self._outbox.receive(data, _wall_clock())
                if not self._playing and _wall_clock() - beat_at >= _HEARTBEAT_US:
                    beat_at = _wall_clock()
                    self._post(_HEARTBEAT_US, [])
                self._send()
                self._changed.notify_all()
