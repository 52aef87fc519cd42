"""What simulated wheels share: a calibration file and, where they send edges, a route and pace."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol

from drivers.edges import simulated_board
from drivers.edges.calibration import Calibration
from drivers.edges.settings import EdgeSettings
from drivers.simulation import Simulator
from firmware_bridge.edges import Edge

ROUTE_FAULTS = {"unplugged": "the lead to the wheel is out", **simulated_board.FAULTS}
_SLICE_SECONDS = 0.1


class Route(Protocol):
    def settings(self) -> dict[str, str]: ...

    def plug(self, levels: int) -> None: ...

    def unplug(self) -> None: ...

    def play(self, edges: Sequence[Edge], length: int, last: bool) -> None:
        """One slice of a deed, `length` microseconds long, timed from its own start."""


class WheelSimulator(Simulator):
    @abstractmethod
    def calibration(self) -> Calibration:
        """What a careful technician would have measured on this wheel."""

    @abstractmethod
    def set_on(self, stop: str) -> None:
        """Put the flapper or the ball on this stop by hand, with no spin."""

    def settings(self) -> dict[str, Any]:
        path = Path(f"{self._name}.toml")
        self.calibration().save(path)
        return self.wanted | {"calibration": str(path)}

    @property
    def _name(self) -> str:
        return str(self.folder / f"wheel-{id(self):x}")


class EdgeSimulator(WheelSimulator):
    settings_type: ClassVar[type[EdgeSettings]]

    def __init__(
        self, *args: Any, seed: int = 0, loop_back: Route | None = None, **options: Any
    ) -> None:
        """With a `LoopBack`, the driver keeps the pins or bridge that the table file names."""
        super().__init__(*args, seed=seed, **options)
        self.loop_back = loop_back
        self._wiring = self.settings_type.model_validate(self.wanted)
        self.route = loop_back or self._simulated_route(seed)
        self.unplug_shows = isinstance(self.route, simulated_board.SimulatedBoard)

    @classmethod
    def faults_for(cls, wanted: Mapping[str, Any]) -> dict[str, str]:
        """A wheel that is wired straight to the pins has no bridge to fail."""
        unfit = simulated_board.FAULTS if _names_pins(wanted) else {}
        return {name: words for name, words in cls.faults.items() if name not in unfit}

    @abstractmethod
    def levels(self) -> int:
        """The sensors' levels as the wheel stands."""

    def settings(self) -> dict[str, Any]:
        return super().settings() | self.route.settings()

    def plug(self) -> None:
        if self.fault != "unplugged":
            self.route.plug(self.levels() ^ self._wiring.inverted)

    def unplug(self) -> None:
        self.route.unplug()

    def play(self, edges: list[Edge], seconds: float) -> None:
        """Send edges, timed from now, and the stillness that follows them."""
        length, step = round(seconds * 1e6), round(_SLICE_SECONDS * max(self.pace, 1) * 1e6)
        inverted = self._wiring.inverted
        for start in range(0, length, step):
            if self.closed.is_set():
                return
            end = min(start + step, length)
            within = edges[bisect_left(edges, (start,)) : bisect_left(edges, (end,))]
            if not self.loop_back:
                self.wait((end - start) / 1e6)
            timed = [(at - start, levels ^ inverted) for at, levels in within]
            self.route.play(timed, end - start, last=end == length)

    def _simulated_route(self, seed: int) -> Route:
        if _names_pins(self.wanted):
            from drivers.edges.simulated_pins import SimulatedPins

            return SimulatedPins(self._name, self._wiring.pins().values())
        return simulated_board.SimulatedBoard(Path(self._name), seed, self.fault)


def _names_pins(wanted: Mapping[str, Any]) -> bool:
    return "port" not in wanted and any(key.startswith("pin_") for key in wanted)
