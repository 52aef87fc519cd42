"""Edges that a Pico has timed, over its USB serial port."""

import secrets
import time
from collections import deque

from drivers.interface import DeviceError
from drivers.serial_link import SerialLink
from firmware_bridge.edges import Edges
from firmware_bridge.host import Host, WrongFirmware

_HELLO_SECONDS = 2
_SILENCE_SECONDS = 4


class BridgeLink:
    def __init__(self, port: str, baud: int) -> None:
        self._name = port
        self._serial = SerialLink(port, baud)
        self._host = Host(session=1 + secrets.randbits(28))
        self._reports: deque[Edges] = deque()
        self._heard_at = time.monotonic()
        try:
            self._serial.write(self._host.reply())
            while not self._host.greeted:
                self._exchange(_HELLO_SECONDS)
        except OSError:
            self.close()
            raise

    def read(self) -> Edges | None:
        if not self._reports:
            self._exchange(_SILENCE_SECONDS)
        return self._reports.popleft() if self._reports else None

    def close(self) -> None:
        self._serial.close()

    def _exchange(self, patience: float) -> None:
        try:
            self._reports.extend(self._host.feed(self._serial.read() or b""))
        except WrongFirmware as error:
            raise DeviceError(str(error)) from error
        self._serial.write(self._host.reply())
        if self._reports:
            self._heard_at = time.monotonic()
        elif time.monotonic() - self._heard_at > patience:
            raise DeviceError(
                f"the bridge on {self._name} is silent:"
                " plug it in again, or run `feltline firmware install`"
            )
