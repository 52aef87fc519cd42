"""Sorts a roulette wheel's four sensors out to the rotor and the ball, and checks their health."""

from drivers.edges.calibration import Calibration
from drivers.edges.report import Report
from drivers.readings import Fault
from drivers.roulette.ball import Ball
from drivers.roulette.debounce import Debounce
from drivers.roulette.rotor import Lap, Rotor
from drivers.roulette.settings import RouletteSettings
from engine.wheels import POCKETS

_POCKET, _BALL, _INDEX, _TRACK = 1, 2, 4, 8
_TURNS_TO_NOTICE = 3
_MISCOUNTS_TO_NOTICE = 2


class RouletteDecoder:
    def __init__(
        self, settings: RouletteSettings, wheel: Calibration | None, report: Report
    ) -> None:
        self._settings = settings
        self._report = report
        self._pockets = len(POCKETS[settings.wheel])
        self._ball = Ball(settings, wheel, report)
        self._laps = self._lost_edges = self._miscounts = self._idle_pulses = 0
        self.resume(0, 0)

    def resume(self, at: float, levels: int) -> None:
        self._sensors = Debounce(levels)
        self._rotor = Rotor(self._pockets)
        self._ball_since: float | None = None
        self._ball.interrupted()

    def edge(self, at: float, levels: int) -> None:
        self.wait(at)
        self._sensors.edge(at, levels)

    def wait(self, until: float) -> None:
        while change := self._sensors.settle(until):
            self._changed(*change)
        self._ball.wait(until)

    def _changed(self, at: float, bit: int) -> None:
        levels = self._sensors.levels
        rising = bool(levels & bit)
        if bit == _POCKET:
            self._pocket_edge(at, rising, on_index=bool(levels & _INDEX))
        elif bit == _BALL:
            if self._ball_since is not None:
                self._rotor.sighting((self._ball_since + at) / 2)
            self._ball_since = at if rising else None
        elif bit == _INDEX and rising:
            self._index_pulse()
        elif bit == _TRACK and rising:
            self._ball.track_pass(at)

    def _pocket_edge(self, at: float, rising: bool, on_index: bool) -> None:
        self._idle_pulses = 0
        if lap := self._rotor.pocket_edge(at, rising, on_index):
            self._lap(lap)
        elif self._rotor.edges_without_index > _TURNS_TO_NOTICE * 2 * self._pockets:
            self._report.fault(
                "no_index",
                "no index pulse in three turns:"
                f" check the index mark and the lead to {self._settings.lead('index')}",
            )

    def _index_pulse(self) -> None:
        self._idle_pulses += 1
        if self._idle_pulses >= _TURNS_TO_NOTICE:
            self._report.fault(
                "no_counts",
                "the index goes by but no pocket does: check the pocket sensor"
                f" and the lead to {self._settings.lead('pocket')}",
            )

    def _lap(self, lap: Lap) -> None:
        self._laps += 1
        self._lost_edges += round(2 * abs(lap.marks - self._pockets))
        self._report.clear("no_index", "no_counts")
        self._report.note(index_pulses=self._laps, lost_edges=self._lost_edges)
        self._report.note(counts_per_turn=round(lap.marks))
        self._miscounts = 0 if lap.marks == self._pockets else self._miscounts + 1
        if not self._miscounts:
            self._ball.rotor_lap(lap)
        elif self._miscounts == _MISCOUNTS_TO_NOTICE:
            reason = (
                f"a turn had {lap.marks:g} pockets, not {self._pockets}:"
                " clean the pocket marks, and check the `wheel` setting"
            )
            self._report.add(Fault("lost_edges", reason))
            self._report.measure()
