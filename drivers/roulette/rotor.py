"""Cuts the rotor's signal into laps, and places each ball sighting within its lap.

The index mark straddles one edge of a pocket mark. That edge starts a lap, and whether it rises
or falls gives the direction. Only a lap with every edge present is believed.
"""

from bisect import bisect_right
from dataclasses import dataclass

_MOST_SIGHTINGS = 8
_FEWEST_EDGES = 4


@dataclass(frozen=True)
class Sighting:
    at: float
    place: float
    """In pockets from the index, the same whichever way the rotor turns."""


@dataclass(frozen=True)
class Lap:
    start: float
    end: float
    marks: float
    """How many pocket marks went by."""
    balls: tuple[Sighting, ...]


class Rotor:
    def __init__(self, pockets: int) -> None:
        self.edges_without_index = 0
        self._pockets = pockets
        self._edges: list[float] = []
        self._sightings: list[float] = []
        self._direction = 0

    def sighting(self, at: float) -> None:
        if len(self._sightings) < _MOST_SIGHTINGS:
            self._sightings.append(at)

    def pocket_edge(self, at: float, rising: bool, on_index: bool) -> Lap | None:
        """The lap that this edge completes, unless the rotor turned back during it."""
        self.edges_without_index = 0 if on_index else self.edges_without_index + 1
        if len(self._edges) < 4 * self._pockets:
            self._edges.append(at)
        if not on_index:
            return None
        direction = 1 if rising else -1
        is_lap = direction == self._direction and len(self._edges) > _FEWEST_EDGES
        lap = self._lap() if is_lap else None
        self._edges, self._sightings, self._direction = [at], [], direction
        return lap

    def _lap(self) -> Lap:
        balls = tuple(Sighting(at, self._place(at)) for at in self._sightings)
        marks = (len(self._edges) - 1) / 2
        return Lap(self._edges[0], self._edges[-1], marks, balls)

    def _place(self, at: float) -> float:
        # Whole marks, because a mark and a gap are seldom the same width.
        starts = self._edges[::2]
        mark = min(max(bisect_right(starts, at) - 1, 0), len(starts) - 2)
        along = (at - starts[mark]) / max(starts[mark + 1] - starts[mark], 1e-6)
        return self._direction * (mark + along) % self._pockets
