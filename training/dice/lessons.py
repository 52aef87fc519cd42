"""Batches and losses: what each network is shown, and what it should answer."""

import itertools
import math
from collections import deque
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from drivers.dice.network_inputs import (
    CELL,
    CLOSE_UP,
    CLOSE_UP_EDGES,
    USUAL_EDGE,
    Image,
    close_up,
    finder_input,
    reader_input,
)
from training.dice.scenes import SIZE, UNREADABLE, Label, Scene

_CROP = 128
_SMALLEST_READ_EDGE = 14.5
"""A little under the least that the camera trusts."""
_SHARE_AT_BORDER = 0.2
"""Scenes are so small that far more dice touch their border than would a camera's."""
_CELLS = (np.arange(_CROP // CELL, dtype=np.float32) + 0.5) * CELL - 0.5
_PIP_MAP = np.arange(CLOSE_UP // 2, dtype=np.float32) * 2 + 0.5 - (CLOSE_UP - 1) / 2


class FinderLesson:
    def __init__(self, scenes: list[Scene], random: Random) -> None:
        self._scenes, self._random = scenes, random

    def loss(self, finder: nn.Module) -> Tensor:
        pictures, targets = zip(*(self._example() for _ in range(16)), strict=True)
        answer, target = finder(_tensor(np.stack(pictures))), torch.from_numpy(np.stack(targets))
        heat, logits = target[:, 0], answer[:, 0]
        entropy = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
        focal = entropy * (logits.sigmoid() - heat) ** 2
        place = (answer[:, 1:] - target[:, 1:]).abs() * torch.tensor([1, 1, 2.5])[:, None, None]
        return (4 * focal.sum() + 0.3 * (place.sum(1) * heat * (heat > 0.25)).sum()) / heat.sum()

    def _example(self) -> tuple[np.ndarray, np.ndarray]:
        scene = self._random.choice(self._scenes)
        left, top = (self._random.randint(0, SIZE - _CROP) for _ in range(2))
        picture = _recoloured(self._random, scene.picture[top : top + _CROP, left : left + _CROP])
        planes, target = finder_input(picture), np.zeros((4, len(_CELLS), len(_CELLS)), np.float32)
        for die in scene.dice:
            across, down = np.meshgrid(die.x - left - _CELLS, die.y - top - _CELLS)
            distance = across**2 + down**2
            heat = np.exp((min(distance.min(), 32) - distance) / (2 * (2 + die.edge * 0.13) ** 2))
            size = np.full_like(heat, math.log(die.edge / USUAL_EDGE))
            np.copyto(target, [heat, across / CELL, down / CELL, size], where=heat > target[0])
        for axis in (1, 2):
            if self._random.random() < 0.5:
                planes, target = np.flip(planes, -axis), np.flip(target, -axis)
                target[axis] *= -1
        return planes, target


class ReaderLesson:
    def __init__(self, scenes: list[Scene], random: Random) -> None:
        self._random = random
        self._dice = [
            (scene, die)
            for scene in scenes
            for die in scene.dice
            if die.edge >= _SMALLEST_READ_EDGE
            and (_is_inside(die) or random.random() < _SHARE_AT_BORDER)
        ]
        self._decoys = [
            (scene, Label(x, y, edge, 0, np.zeros((0, 2)), np.zeros(2)))
            for scene in scenes
            for x, y, edge in scene.decoys
            if all(math.hypot(die.x - x, die.y - y) > 0.65 * die.edge for die in scene.dice)
        ]
        self._mistaken = deque(self._decoys[:1], maxlen=2000)

    def loss(self, reader: nn.Module) -> Tensor:
        pools = ((self._decoys, 12), (self._mistaken, 5), (self._dice, 47))
        chosen = [one for pool, count in pools for one in self._random.choices(pool, k=count)]
        pictures, places, pip_maps = zip(*(self._example(*one) for one in chosen), strict=True)
        faces = torch.tensor([die.face for _, die in chosen])
        verdict, pips = reader(_tensor(reader_input(list(pictures))))
        # A decoy that fools the reader is shown again.
        fooled = (verdict[:12, :8].argmax(1) > 0).tolist()
        self._mistaken.extend(itertools.compress(chosen, fooled))
        misplaced = (verdict[:, 8:] - torch.tensor(places, dtype=torch.float32)).abs().sum(1)
        pip_errors = functional.binary_cross_entropy_with_logits(
            pips[:, 0], torch.from_numpy(np.stack(pip_maps)), reduction="none"
        ).mean((1, 2))
        return (
            functional.cross_entropy(verdict[:, :8], faces, label_smoothing=0.005)
            + 0.5 * (misplaced * (faces > 0)).mean()
            + 30 * (pip_errors * (faces != UNREADABLE)).mean()
        )

    def _example(self, scene: Scene, die: Label) -> tuple[Image, list[float], np.ndarray]:
        random = self._random
        shift = np.array([random.gauss(0, 0.08), random.gauss(0, 0.08)]) * die.edge
        edge = die.edge * math.exp(random.gauss(0, 0.13))
        upright = math.hypot(*die.tip) > 0.5
        angle = random.gauss(0, 6) if upright else random.uniform(0, 360)
        picture = close_up(scene.picture, die.x + shift[0], die.y + shift[1], edge, angle)
        turn = cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2]
        if random.random() < 0.5:
            picture, turn = cv2.flip(picture, 1), turn * [[-1], [1]]
        die = replace(die, pips=(die.pips - (die.x, die.y) - shift) @ turn.T, tip=turn @ die.tip)
        place = [*(turn @ -shift / edge), math.log(die.edge / edge), *die.tip]
        pips = die.pips * (CLOSE_UP / CLOSE_UP_EDGES / edge)
        across, down = (np.exp(-((_PIP_MAP - pips[:, [axis]]) ** 2) / 4) for axis in (0, 1))
        return _recoloured(random, picture), place, np.minimum(down.T @ across, 1, dtype=np.float32)


def add_decoys(finder: nn.Module, scene: Scene) -> None:
    """Whatever the finder takes for a die in this scene becomes a lesson for the reader."""
    with torch.no_grad():
        answer = finder(_tensor(finder_input(scene.picture)[None]))[0].numpy()
    heat = answer[0]
    for row, column in np.argwhere((heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > -2)):
        _, across, down, size = answer[:, row, column].tolist()
        x, y = (column + 0.5 + across) * CELL - 0.5, (row + 0.5 + down) * CELL - 0.5
        scene.decoys.append((float(x), float(y), USUAL_EDGE * math.exp(size)))


def _is_inside(die: Label) -> bool:
    return min(die.x, die.y, SIZE - die.x, SIZE - die.y) > 0.7 * die.edge


def _tensor(batch: np.ndarray) -> Tensor:
    return torch.from_numpy(batch).contiguous(memory_format=torch.channels_last)


def _recoloured(random: Random, picture: Image) -> Image:
    """Shuffles or greys the colours and bends the tones, so that no scene is seen twice."""
    chance = random.random()
    if chance < 0.25:
        picture = cv2.transform(picture, np.tile([0.15, 0.55, 0.3], (3, 1)))
    elif chance < 0.6:
        picture = cv2.transform(picture, np.eye(3)[random.sample(range(3), 3)])
    tones = (np.arange(256) / 255) ** math.exp(random.gauss(0, 0.25)) * random.uniform(170, 330)
    return cv2.LUT(picture, np.minimum(tones, 255).astype(np.uint8))
