"""A simulated roulette wheel: a coasting rotor, and a ball that circles, drops and bounces.

The rotor's angle is in pockets: the number of the pocket that is under the ball sensor.
"""

import random
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

TICK = 0.002
_PUSH_SECONDS = 0.6
_BRAKE_SECONDS = 0.8
_COAST_SECONDS = 90
_DROP_LAP_SECONDS = 1.5
_TRACK_PULSE_LAPS = 0.009


@dataclass(frozen=True)
class Stay:
    """The ball is in this pocket for a while."""

    pocket: int
    start: float
    end: float


@dataclass
class Scene:
    """All that moves in one deed, timed in seconds from its start."""

    seconds: float
    stays: list[Stay] = field(default_factory=list)
    track_pulses: list[tuple[float, float]] = field(default_factory=list)
    rotor: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))
    """Its angle at each `TICK`."""


class Wheel:
    def __init__(self, pockets: int, chance: random.Random) -> None:
        self.angle = chance.uniform(0, pockets)
        self.ball: int | None = None
        self._pockets = pockets
        self._chance = chance
        self._direction = 1

    def spin(self, pocket: int, leave_old_ball: bool = False) -> Scene:
        """The dealer reverses the rotor, picks the old ball up some time later, and launches."""
        lap = self._rotor_lap()
        scene = Scene(seconds=self._chance.uniform(1, 5))
        picked_up = float("inf") if leave_old_ball else scene.seconds
        if self.ball is not None:
            scene.stays.append(Stay(self.ball, 0, picked_up))
        scene.seconds += self._chance.uniform(0.5, 1.5)
        self._circle(scene)
        self._bounce(scene)
        return self._lie(scene, pocket, lap)

    def place(self, pocket: int | None) -> Scene:
        """The rotor is turned, with the ball put in a pocket by hand, or with none."""
        return self._lie(Scene(seconds=0), pocket, self._rotor_lap())

    def _rotor_lap(self) -> float:
        return self._chance.uniform(2, 3)

    def _circle(self, scene: Scene) -> None:
        lap, slowing = self._chance.uniform(0.35, 0.5), self._chance.uniform(1.08, 1.13)
        while lap < _DROP_LAP_SECONDS:
            scene.track_pulses.append((scene.seconds, scene.seconds + lap * _TRACK_PULSE_LAPS))
            scene.seconds += lap
            lap *= slowing

    def _bounce(self, scene: Scene) -> None:
        pocket = self._chance.randrange(self._pockets)
        for _ in range(self._chance.randint(0, 6)):
            stay = self._chance.uniform(0.03, 0.3)
            scene.stays.append(Stay(pocket, scene.seconds, scene.seconds + stay))
            scene.seconds += stay
            pocket = (pocket + self._chance.randint(-4, 4)) % self._pockets

    def _lie(self, scene: Scene, pocket: int | None, lap: float) -> Scene:
        if pocket is not None:
            scene.stays.append(Stay(pocket, scene.seconds, float("inf")))
        self.ball = pocket
        scene.seconds += 5.5 * lap + _PUSH_SECONDS + _BRAKE_SECONDS
        times = np.arange(0, scene.seconds, TICK)
        hand = np.minimum(times / _PUSH_SECONDS, (scene.seconds - times) / _BRAKE_SECONDS)
        speed = self._pockets / lap * np.minimum(hand, 1) * np.exp(-times / _COAST_SECONDS)
        self._direction = -self._direction
        scene.rotor = self.angle + self._direction * np.cumsum(speed) * TICK
        self.angle = float(scene.rotor[-1])
        return scene
