"""A roulette wheel with a ring of pocket marks, an index mark and two ball sensors."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from drivers.edges.calibration import VERSION, Calibration
from drivers.edges.flaws import bounced, with_losses
from drivers.edges.simulator import ROUTE_FAULTS, EdgeSimulator
from drivers.roulette.physics import TICK, Scene, Wheel
from drivers.roulette.settings import RouletteSettings
from drivers.simulation import Deed
from engine.inputs import Spin
from engine.wheels import POCKETS
from firmware_bridge.edges import Edge

_BALL_POCKETS = 0.5
_INDEX_POCKETS = 0.4
_REST_SECONDS = 8


class RouletteSimulator(EdgeSimulator):
    settings_type = RouletteSettings
    faults = ROUTE_FAULTS | {
        "blind_ball_sensor": "the sensor over the pockets does not see the ball",
        "blind_track_sensor": "the sensor in the track does not see the ball",
        "blind_pocket_sensor": "the pocket sensor does not see its marks",
        "no_index": "the index mark has peeled off",
        "slipped_zero": "the ring of marks has moved since calibration",
        "lost_edges": "runs of edges go missing",
    }

    @cached_property
    def pockets(self) -> tuple[str, ...]:
        return POCKETS[RouletteSettings.model_validate(self.wanted).wheel]

    @cached_property
    def wheel(self) -> Wheel:
        return Wheel(len(self.pockets), self.random)

    @cached_property
    def _mounting(self) -> tuple[float, int, float, float]:
        """Where the index is, which way its mark runs, the marks' width, and the error in zero."""
        chance = self.random
        index_at, sense = chance.uniform(0, len(self.pockets)), chance.choice((1, -1))
        return index_at, sense, chance.uniform(0.4, 0.6), chance.uniform(-0.1, 0.1)

    def calibration(self) -> Calibration:
        index_at, sense, _, error = self._mounting
        return Calibration(
            version=VERSION,
            driver="sensor_roulette",
            counts_per_turn=len(self.pockets),
            reversed=sense < 0,
            marks=(round((error - sense * index_at) % len(self.pockets), 2),),
            stops=self.pockets,
        )

    def levels(self) -> int:
        return int(self._rotor_levels(np.array([self.wheel.angle]))[0])

    def perform(self, deed: Deed) -> None:
        if not isinstance(deed, Spin) or deed.stop not in self.pockets:
            raise ValueError("a roulette wheel can only be spun, to one of its pockets")
        self.follow(self.wheel.spin(self.pockets.index(deed.stop)))

    def set_on(self, stop: str) -> None:
        self.follow(self.wheel.place(None))
        self.follow(self.wheel.place(self.pockets.index(stop)))

    def follow(self, scene: Scene) -> None:
        """Send a scene of `wheel`, and the rest after it."""
        self.play(self.edges(scene), scene.seconds + _REST_SECONDS)

    def edges(self, scene: Scene) -> list[Edge]:
        levels = self._rotor_levels(scene.rotor)
        if self.fault != "blind_ball_sensor":
            for stay in scene.stays:
                span = slice(round(stay.start / TICK), round(min(stay.end, scene.seconds) / TICK))
                levels[span] |= 2 * self._near(scene.rotor[span] - stay.pocket, _BALL_POCKETS)
        if self.fault != "blind_track_sensor":
            for start, end in scene.track_pulses:
                levels[round(start / TICK) : round(end / TICK) + 1] |= 8
        ticks = np.flatnonzero(np.diff(levels, prepend=-1))
        times = (ticks * round(TICK * 1e6)).tolist()
        edges = list(zip(times, levels[ticks].tolist(), strict=True))
        if self.fault == "lost_edges":
            edges = with_losses(edges, self.random, bursts=30, faster_than_us=100_000)
        return bounced(edges, self.random, share=0.05)

    def _rotor_levels(self, angles: NDArray[np.float64]) -> NDArray[np.int64]:
        index_at, sense, width, _ = self._mounting
        ring = sense * (angles - index_at - 3 * (self.fault == "slipped_zero"))
        pocket = (ring % 1 < width) & (self.fault != "blind_pocket_sensor")
        index = self._near(ring, _INDEX_POCKETS) & (self.fault != "no_index")
        return (pocket + 4 * index).astype(np.int64)

    def _near(self, offsets: NDArray[np.float64], width: float) -> NDArray[np.bool_]:
        return (offsets + width / 2) % len(self.pockets) < width
