"""An AS5600's registers, as smbus2 would offer them, and the clock that they are polled by."""

import errno
import os
import threading
import time
from collections import deque

from drivers.simulation import PATIENCE_SECONDS


class SimulatedChip:
    """The wheel moves one sample on at each poll, so no load on the machine can skip a turn."""

    def __init__(self, status: int, angle: int, pace: float) -> None:
        self.status = status
        self._angle = angle
        self._pace = pace
        self._plugged = self._polled = False
        self._coming: deque[int] = deque()
        self._changed = threading.Condition()
        self._now = self._due = 0.0

    def plug(self, plugged: bool) -> None:
        with self._changed:
            self._plugged = plugged
            self._changed.notify_all()

    def play(self, angles: list[int]) -> None:
        """Return when the host has read them all, or has gone."""
        with self._changed:
            self._coming.extend(angles)
            self._due = time.monotonic()
            while self._coming and self._plugged and self._polled:
                left = len(self._coming)
                self._changed.wait(PATIENCE_SECONDS)
                if len(self._coming) == left:
                    break
            self._coming.clear()
            self._angle = angles[-1]

    def monotonic(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        with self._changed:
            self._now += seconds
            if self._coming:
                self._angle = self._coming.popleft()
                self._due += seconds / self._pace
                seconds = self._due - time.monotonic()
                if not self._coming:
                    self._changed.notify_all()
        if seconds > 0:
            time.sleep(seconds)

    def read_byte_data(self, address: int, register: int) -> int:
        return self.read_i2c_block_data(address, register, 1)[0]

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        if not self._plugged or address != 0x36:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        self._polled = True
        registers = {0x0B: self.status, 0x0C: self._angle >> 8, 0x0D: self._angle & 0xFF}
        return [registers.get(register + offset, 0) for offset in range(length)]

    def close(self) -> None:
        with self._changed:
            self._polled = False
            self._changed.notify_all()
