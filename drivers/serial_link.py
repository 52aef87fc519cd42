"""A serial port as a link."""

import errno
import os
import termios

import serial
from pydantic import Field

from drivers.interface import DeviceError, Settings
from drivers.keepalive import drop_when_dead

_ADVICE = {
    errno.ENOENT: "check its plug, or see `feltline drivers` for the ports present",
    errno.EACCES: "add this user to the dialout group",
    errno.EAGAIN: "another program has it open, so stop that one",
}
_LARGEST_READ = 4096


class SerialSettings(Settings):
    port: str = Field(min_length=1, description="a path under /dev/serial/by-id, or a pyserial URL")
    baud: int = Field(default=9600, ge=50, le=4_000_000, description="the line's speed")


class SerialLink:
    def __init__(self, port: str, baud: int, timeout: float = 0.25) -> None:
        self._name = port
        # pyserial's RFC 2217 client will not open with a write timeout. It has one of its own.
        write_timeout = None if port.lower().startswith("rfc2217://") else 1
        try:
            self._port = serial.serial_for_url(
                port, baud, timeout=timeout, write_timeout=write_timeout, exclusive=True
            )
        except ValueError as error:
            raise DeviceError(f"cannot open {port} ({error}): check `port` and `baud`") from error
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            advice = _ADVICE.get(error.errno or 0, "check its plug and the `port` setting")
            raise DeviceError(f"cannot open {port} ({cause}): {advice}") from error
        except termios.error as error:  # pyserial lets this through if the plug comes out now.
            raise self._lost() from error
        # To pyserial, a network adapter that has lost its power is only a quiet device.
        if line := getattr(self._port, "_socket", None):
            drop_when_dead(line)

    def read(self) -> bytes | None:
        try:
            first = self._port.read(1)
            if not first:
                return None
            return first + self._port.read(min(self._port.in_waiting, _LARGEST_READ))
        except OSError as error:
            raise self._lost() from error

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except OSError as error:
            raise self._lost() from error

    def close(self) -> None:
        self._port.close()

    def _lost(self) -> DeviceError:
        return DeviceError(f"{self._name} has gone: check its plug and lead")
