"""Polls an AS5600 over I2C. It only ever reads, so the chip's burn register is safe."""

import errno
import struct
import time
from typing import Protocol

from drivers.interface import DeviceError

ADDRESS = 0x36
SAMPLE = struct.Struct(">QBH")
"""Microseconds, the status register and the raw angle."""

_STATUS = 0x0B
_RAW_ANGLE = 0x0C
_POLL_SECONDS = 0.01
_SAMPLES_A_READ = 10
_ADVICE = {
    errno.ENOENT: "turn I2C on with raspi-config, and check the `bus` setting",
    errno.EACCES: "add this user to the i2c group",
}


class Bus(Protocol):
    def read_byte_data(self, address: int, register: int, /) -> int: ...

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]: ...

    def close(self) -> None: ...


class Clock(Protocol):
    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


def open_bus(number: int) -> Bus:
    from smbus2 import SMBus

    try:
        return SMBus(number)
    except OSError as error:
        advice = _ADVICE.get(error.errno or 0, "check the `bus` setting")
        raise DeviceError(f"cannot open /dev/i2c-{number} ({error.strerror}): {advice}") from error


class As5600Link:
    def __init__(self, bus: Bus, clock: Clock = time) -> None:
        self._bus = bus
        self._clock = clock
        try:
            self._first = self._sample()
        except OSError:
            self.close()
            raise

    def read(self) -> bytes:
        samples, self._first = [self._first], b""
        for _ in range(_SAMPLES_A_READ):
            self._clock.sleep(_POLL_SECONDS)
            samples.append(self._sample())
        return b"".join(samples)

    def close(self) -> None:
        self._bus.close()

    def _sample(self) -> bytes:
        try:
            return self._read_registers()
        except OSError:  # One refused transfer is noise on the lead, and no unplug.
            try:
                return self._read_registers()
            except OSError as error:
                raise DeviceError(
                    f"no AS5600 answers at {ADDRESS:#x}:"
                    " check its power and the leads to GPIO 2 and GPIO 3"
                ) from error

    def _read_registers(self) -> bytes:
        status = self._bus.read_byte_data(ADDRESS, _STATUS)
        high, low = self._bus.read_i2c_block_data(ADDRESS, _RAW_ANGLE, 2)
        return SAMPLE.pack(round(self._clock.monotonic() * 1e6), status, high << 8 | low)
