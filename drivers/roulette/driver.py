"""`sensor_roulette`: a rental wheel with four optical sensors."""

from collections import Counter
from typing import TYPE_CHECKING

from drivers.edges.calibration import load_calibration
from drivers.edges.driver import EdgeCodec, EdgeDriver
from drivers.edges.report import Report
from drivers.roulette.decoder import RouletteDecoder
from drivers.roulette.settings import RouletteSettings
from engine.wheels import POCKETS

if TYPE_CHECKING:
    from drivers.simulation import Simulator


class SensorRoulette(EdgeDriver[RouletteSettings]):
    kind = "roulette"
    summary = "Roulette wheel with optical sensors fitted, on GPIO or a bridge"
    settings_type = RouletteSettings

    def __init__(self, settings: RouletteSettings) -> None:
        super().__init__(settings)
        pockets = Counter(POCKETS[settings.wheel])
        self._wheel = load_calibration(settings.calibration, "sensor_roulette", pockets)
        if self._wheel and self._wheel.counts_per_turn != len(pockets):
            raise ValueError(f"{settings.calibration}: counts_per_turn: should be {len(pockets)}")

    def codec(self) -> EdgeCodec:
        report = Report(calibrated=self._wheel is not None)
        return EdgeCodec(RouletteDecoder(self.settings, self._wheel, report), report, self.settings)

    @classmethod
    def simulator_type(cls) -> "type[Simulator]":
        from drivers.roulette.simulator import RouletteSimulator

        return RouletteSimulator
