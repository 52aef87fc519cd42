"""A USB keyboard's device file, played by a named pipe that carries the kernel's records."""

import os
import struct
import threading
import time
import uuid
from contextlib import suppress
from typing import Any

from drivers.simulation import Simulator

KEYBOARD_FAULTS = {
    "unplugged": "the lead is out",
    "silent": "the device is there, but sends nothing",
}

_EV_SYN, _EV_KEY, _EV_MSC, _MSC_SCAN = 0, 1, 4, 4


def key_event(code: int, value: int) -> bytes:
    """The three records for one key going up (0), going down (1) or repeating (2)."""
    stamp = divmod(time.time_ns() // 1000, 10**6)
    records = ((_EV_MSC, _MSC_SCAN, code), (_EV_KEY, code, value), (_EV_SYN, 0, 0))
    return b"".join(struct.pack("llHHi", *stamp, *record) for record in records)


def tap(code: int) -> bytes:
    return key_event(code, 1) + key_event(code, 0)


class KeyboardSimulator(Simulator):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.path = self.folder / f"keyboard-{uuid.uuid4().hex[:8]}"
        self._pipe: int | None = None
        self._lock = threading.Lock()

    def settings(self) -> dict[str, Any]:
        return self.wanted | {"device": str(self.path)}

    def plug(self) -> None:
        self.unplug()
        if self.fault != "unplugged":
            os.mkfifo(self.path)
            self._pipe = os.open(self.path, os.O_RDWR | os.O_NONBLOCK)

    def unplug(self) -> None:
        with self._lock:
            self.path.unlink(missing_ok=True)
            if self._pipe is not None:
                os.close(self._pipe)
            self._pipe = None

    def send(self, records: bytes) -> None:
        """Waits for room, so a driver that is slow to read loses nothing."""
        while records and self.fault != "silent":
            with self._lock, suppress(BlockingIOError):
                if self._pipe is None:
                    return
                records = records[os.write(self._pipe, records) :]
            if records:
                time.sleep(0.01)
