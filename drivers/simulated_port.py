"""The device's end of a pseudo-terminal, under a name that survives an unplug."""

import os
import select
import threading
import tty
from contextlib import suppress
from pathlib import Path


class SimulatedPort:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._ends: tuple[int, int] | None = None
        # A descriptor's number is reused at once, so none may be closed while it is in use.
        self._lock = threading.Lock()

    def plug(self) -> None:
        self.unplug()
        device, host = os.openpty()
        tty.setraw(host)
        os.set_blocking(device, False)
        self.path.symlink_to(os.ttyname(host))
        self._ends = device, host

    def unplug(self) -> None:
        with self._lock:
            self.path.unlink(missing_ok=True)
            for end in self._ends or ():
                os.close(end)
            self._ends = None

    def write(self, data: bytes) -> None:
        """As on a real line, what nobody is there to take is lost."""
        with self._lock:
            while data and self._ends and select.select([], self._ends[:1], [], 0.5)[1]:
                with suppress(BlockingIOError):
                    data = data[os.write(self._ends[0], data) :]

    def read(self, timeout: float) -> bytes:
        """What the host has sent, waiting up to `timeout` seconds for it."""
        ends = self._ends
        with suppress(OSError):
            select.select(ends[:1] if ends else [], [], [], timeout)
            with self._lock:
                if self._ends:
                    return os.read(self._ends[0], 4096)
        return b""
