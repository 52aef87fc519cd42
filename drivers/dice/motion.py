"""The last two seconds in miniature, and what they tell of how the dice came to lie there."""

import itertools
import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from drivers.dice.frames import Frame
from drivers.dice.network_inputs import Image
from drivers.dice.sight import SeenDie

_SIDE = 320
_KEPT_SECONDS = 2
_MOST_KEPT = 150
_CHANGE = 24
_LEAST_PIXELS = 8
_FLIGHT_SECONDS = 0.8
_LEAST_FLIGHT_FRAMES = 3
_LEAST_MOVED = 0.3
# A bumped table shifts the whole picture by a pixel or so of the miniature.
_SHAKES = sorted((complex(x, y) / 2 for x in range(-2, 3) for y in range(-2, 3)), key=abs)


class _Miniature(NamedTuple):
    at: float
    picture: Image
    level: Image
    """The usual blue, green and red, by which a change of light is cancelled."""


class Blob(NamedTuple):
    """A patch of change, in the frame's pixels."""

    left: float
    top: float
    width: float
    height: float
    area: float

    @property
    def length(self) -> float:
        return max(self.width, self.height)

    def gap(self, die: SeenDie) -> float:
        """From its box to the middle of the die, in edges."""
        across = max(self.left - die.x, 0, die.x - self.left - self.width)
        down = max(self.top - die.y, 0, die.y - self.top - self.height)
        return math.hypot(across, down) / die.edge

    def could_be(self, die: SeenDie) -> bool:
        """It is the size of this die with its shadow and streak, and not of a hand or stick."""
        return self.length < 4 * die.edge and self.area > 0.5 * die.edge**2


class Footage:
    def __init__(self) -> None:
        self._past: deque[_Miniature] = deque(maxlen=_MOST_KEPT)
        self._shape: tuple[int, ...] = ()
        self._scale = 1.0

    def add(self, frame: Frame) -> list[Blob]:
        """Returns what has moved since the frame before."""
        if frame.picture.shape != self._shape or frame.at < self._past[-1].at:
            self._past.clear()
            self._shape, self._scale = frame.picture.shape, _SIDE / max(frame.picture.shape)
        self._past.append(self._miniature(frame))
        while frame.at - self._past[0].at > _KEPT_SECONDS:
            self._past.popleft()
        if len(self._past) == 1:
            return []
        return self._blobs(_changes(self._past[-2], self._past[-1]))

    def forget(self) -> None:
        """Keep only the newest frame, so that one throw is never evidence twice."""
        while len(self._past) > 1:
            self._past.popleft()

    def arrival(self, die: SeenDie) -> float | None:
        """When the die's place last looked otherwise, or None if it never did."""
        return next((one.at for one in reversed(self._past) if self._lacks(one, die)), None)

    def lay_there(self, die: SeenDie) -> bool:
        """Whether it is in the oldest frame too, whatever has passed over it since."""
        return not self._lacks(self._past[0], die)

    def in_flight(self, dice: Sequence[SeenDie], seconds: float) -> bool:
        """Whether something of a die's size has moved by itself, this lately."""
        newest = self._past[-1]
        earlier = next(one for one in self._past if newest.at - one.at <= seconds)
        # A die's own place is left to `arrival`, which allows for shake.
        changed = self._blobs(_changes(earlier, newest))
        moved = [blob for blob in changed if all(blob.gap(die) > 0.3 for die in dice)]
        return any(blob.could_be(dice[0]) and not self._at_border(blob) for blob in moved)

    def flew_in(self, die: SeenDie, arrival: float, dice: Sequence[SeenDie]) -> bool:
        """Whether the die came from afar, and stopped with no hand or stick against it."""
        newest = self._past[-1]
        run_up = [one for one in self._past if 0 <= arrival - one.at <= _FLIGHT_SECONDS]
        beside = [blob for blob in self._blobs(_changes(run_up[-1], newest)) if blob.gap(die) < 0.8]
        if any(blob.length > 5 * die.edge for blob in beside):
            return False
        flying = 0
        for before, then in itertools.pairwise(run_up):
            moved = _changes(before, then)
            flying += any(
                blob.could_be(die)
                and not self._at_border(blob)
                and all(blob.gap(other) > 0.7 for other in dice)
                and self._share_of(blob, moved) > _LEAST_MOVED
                for blob in self._blobs(_changes(then, newest))
            )
        return flying >= _LEAST_FLIGHT_FRAMES

    def _miniature(self, frame: Frame) -> _Miniature:
        width, height = (max(1, round(side * self._scale)) for side in self._shape[1::-1])
        double = cv2.resize(frame.picture, (2 * width, 2 * height))
        picture = cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA)
        samples = np.sort(picture[::12, ::12].reshape(-1, 3), 0)
        return _Miniature(frame.at, picture, samples[len(samples) // 2] + 4.0)

    def _lacks(self, earlier: _Miniature, die: SeenDie) -> bool:
        then = self._patch(earlier, die)
        return all(_unlike(then, self._patch(self._past[-1], die, shake)) for shake in _SHAKES)

    def _patch(self, miniature: _Miniature, die: SeenDie, shake: complex = 0) -> Image:
        side = max(5, round(1.3 * die.edge * self._scale))
        middle = (die.x * self._scale + shake.real, die.y * self._scale + shake.imag)
        return cv2.getRectSubPix(miniature.picture, (side, side), middle).astype(np.float32) + 4

    def _blobs(self, changes: Image) -> list[Blob]:
        if cv2.countNonZero(changes) < _LEAST_PIXELS:
            return []
        joined = cv2.morphologyEx(changes, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        boxes = cv2.connectedComponentsWithStats(joined)[2][1:]
        in_frame = boxes[boxes[:, 4] >= _LEAST_PIXELS] / self._scale ** np.array([1, 1, 1, 1, 2])
        return [Blob(*box) for box in in_frame.tolist()]

    def _share_of(self, blob: Blob, changes: Image) -> float:
        """How much of the blob's box has changed."""
        left, top, width, height = (round(length * self._scale) for length in blob[:4])
        return float(changes[top : top + height, left : left + width].mean())

    def _at_border(self, blob: Blob) -> bool:
        """Such a blob may be the tip of something large."""
        height, width = self._shape[:2]
        beyond = (width - blob.left - blob.width, height - blob.top - blob.height)
        return min(blob.left, blob.top, *beyond) < 1 / self._scale


def _changes(earlier: _Miniature, later: _Miniature) -> Image:
    gains = later.level / earlier.level
    relit = earlier.picture
    if abs(later.level - earlier.level).max() > 2:
        relit = cv2.transform(relit, np.diag(gains))
    blue, green, red = cv2.split(cv2.absdiff(relit, later.picture))
    return cv2.threshold(cv2.max(cv2.max(blue, green), red), _CHANGE, 1, cv2.THRESH_BINARY)[1]


def _unlike(earlier: Image, now: Image) -> bool:
    """Whether two patches differ by more than their light."""
    relit = earlier * (now.mean((0, 1)) / earlier.mean((0, 1)))
    return bool((abs(relit - now).max(2) > _CHANGE).mean() > 0.08)
