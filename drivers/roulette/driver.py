"""`sensor_roulette`: a rental wheel with four optical sensors."""

from collections import Counter

from drivers.edges.calibration import load_calibration
from drivers.edges.driver import EdgeCodec, EdgeDriver
from drivers.edges.report import Report
from drivers.roulette.decoder import RouletteDecoder
from drivers.roulette.settings import RouletteSettings
from drivers.simulation import Simulator
from engine.wheels import POCKETS


class SensorRoulette(EdgeDriver[RouletteSettings]):
    kind = "roulette"
    summary = "Roulette wheel with optical sensors fitted, on GPIO or a bridge"
    settings_type = RouletteSettings

    def __init__(self, settings: RouletteSettings) -> None:
        super().__init__(settings)
        pockets = Counter(POCKETS[settings.wheel])
        self.wheel = load_calibration(settings.calibration, "sensor_roulette", pockets)
        if self.wheel and self.wheel.counts_per_turn != len(pockets):
            raise ValueError(f"{settings.calibration}: counts_per_turn: should be {len(pockets)}")

    def codec(self) -> EdgeCodec:
        report = Report(calibrated=self.wheel is not None)
        return EdgeCodec(RouletteDecoder(self.settings, self.wheel, report), report, self.settings)

    @classmethod
    def simulator_type(cls) -> type[Simulator]:
        from drivers.roulette.simulator import RouletteSimulator

        return RouletteSimulator
