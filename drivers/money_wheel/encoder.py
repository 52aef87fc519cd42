"""`encoder_wheel`: a money wheel with a quadrature encoder and an index mark."""

from typing import TYPE_CHECKING

from drivers.edges.calibration import load_calibration
from drivers.edges.driver import EdgeCodec, EdgeDriver
from drivers.edges.report import Report
from drivers.money_wheel.encoder_decoder import EncoderDecoder
from drivers.money_wheel.encoder_settings import FEWEST_COUNTS, EncoderSettings
from engine.wheels import MONEY_WHEEL_STOPS

if TYPE_CHECKING:
    from drivers.simulation import Simulator


class EncoderWheel(EdgeDriver[EncoderSettings]):
    kind = "money_wheel"
    summary = "Money wheel with a quadrature encoder and an index, on GPIO or a bridge"
    settings_type = EncoderSettings

    def __init__(self, settings: EncoderSettings) -> None:
        super().__init__(settings)
        self._wheel = load_calibration(settings.calibration, "encoder_wheel", MONEY_WHEEL_STOPS)
        if self._wheel and self._wheel.counts_per_turn < FEWEST_COUNTS:
            raise ValueError(
                f"{settings.calibration}: counts_per_turn: should be {FEWEST_COUNTS} or more"
            )

    def codec(self) -> EdgeCodec:
        report = Report(calibrated=self._wheel is not None)
        return EdgeCodec(EncoderDecoder(self.settings, self._wheel, report), report, self.settings)

    @classmethod
    def simulator_type(cls) -> "type[Simulator]":
        from drivers.money_wheel.encoder_simulator import EncoderSimulator

        return EncoderSimulator
