"""The device's end of a pseudo-terminal, under a name that survives an unplug."""

import fcntl
import os
import select
import struct
import termios
import threading
import tty
from contextlib import suppress
from pathlib import Path

from drivers.waiting import wait_until


class SimulatedPort:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._ends: tuple[int, int] | None = None
        self._opened = False
        # A descriptor's number is reused at once, so none may be closed while it is in use.
        self._lock = threading.Lock()

    def plug(self) -> None:
        self.unplug()
        device, host = os.openpty()
        tty.setraw(host)
        os.set_blocking(device, False)
        # In packet mode each read starts with a status byte, which tells of the host's flushes.
        fcntl.ioctl(device, termios.TIOCPKT, struct.pack("i", 1))
        self._ends, self._opened = (device, host), False
        self.path.symlink_to(os.ttyname(host))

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
                    return self._read_packet(self._ends[0])
        return b""

    def await_host(self, timeout: float) -> None:
        """Wait until pyserial has opened the port, since it discards all that was sent before."""
        wait_until(self._is_opened_or_unplugged, timeout)

    def _is_opened_or_unplugged(self) -> bool:
        with self._lock:
            if self._ends and not self._opened and select.select([], [], self._ends[:1], 0)[2]:
                self._read_packet(self._ends[0])
            return self._opened or not self._ends

    def _read_packet(self, device: int) -> bytes:
        packet = os.read(device, 4096)
        if packet and packet[0] & termios.TIOCPKT_FLUSHREAD:
            self._opened = True
        return packet[1:]
