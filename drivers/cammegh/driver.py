"""The `cammegh_roulette` driver."""

import time

from pydantic import Field

from drivers.cammegh.codec import CammeghCodec
from drivers.interface import BytesDriver
from drivers.serial_link import SerialLink, SerialSettings
from drivers.simulation import Simulator

_ASK_FOR_STATUS = b"*X\r\n"
"""The only command ever sent. It neither moves the wheel nor changes its settings."""
_POLL_SECONDS = 0.45


class CammeghSettings(SerialSettings):
    bare: bool = Field(
        default=False, description="take bare numbers as results, from a reader that sends no more"
    )
    poll: bool = Field(
        default=False, description="ask for each status line, from a wheel that sends none unasked"
    )


class _PollingLink(SerialLink):
    _asked_at = -_POLL_SECONDS

    def read(self) -> bytes | None:
        if (now := time.monotonic()) - self._asked_at >= _POLL_SECONDS:
            self._asked_at = now
            self.write(_ASK_FOR_STATUS)
        return super().read()


class CammeghRoulette(BytesDriver[CammeghSettings]):
    kind = "roulette"
    summary = "Cammegh SS2 casino wheel with its own reader, on a serial port"
    settings_type = CammeghSettings

    def open(self) -> SerialLink:
        link = _PollingLink if self.settings.poll else SerialLink
        return link(self.settings.port, self.settings.baud)

    def codec(self) -> CammeghCodec:
        return CammeghCodec(self.settings.bare)

    @classmethod
    def simulator_type(cls) -> type[Simulator]:
        from drivers.cammegh.simulator import CammeghSimulator

        return CammeghSimulator
