"""Busy surfaces, full of spots and corners that are not dice."""

import string
from random import Random

import cv2
import numpy as np

from drivers.dice.simulator.cube import Floats
from training.dice.backdrop import any_colour, lay_chip, lay_rod, noise


def add_clutter(random: Random, picture: Floats) -> None:
    kinds = [_speckles, _speckles, _tweed, _tweed, _mottle, _leaves, _studs, _studs, _pens, _chips]
    for kind in random.choices([*kinds, _words, _words], k=random.randint(1, 2)):
        kind(random, picture)
    np.clip(picture, 0, 1, out=picture)


def _anywhere(random: Random, picture: Floats) -> tuple[int, int]:
    return random.randrange(len(picture)), random.randrange(len(picture))


def _speckles(random: Random, picture: Floats) -> None:
    """Dust, glitter or the glints of a rough surface."""
    grains = noise(random, len(picture), random.uniform(1, 3.5), random.choice([1, 1, 2]))
    picture *= random.uniform(0.25, 1)
    strength = random.choice([1, 1, -1]) * random.uniform(0.1, 0.9)
    picture += (np.maximum(grains - random.uniform(0.3, 2.2), 0) * strength)[..., None]


def _tweed(random: Random, picture: Floats) -> None:
    """Rows of uneven stitches."""
    size, step = len(picture), random.randint(3, 10)
    stitches = np.zeros((size, size), np.float32)
    stitches[:: step + random.randrange(4), ::step] = 1
    stitches *= np.clip(noise(random, size, random.uniform(1, 5)) + 0.8, 0, 1.5)
    shape = (random.randint(1, step), random.randint(1, step - 1))
    stitches = cv2.dilate(stitches, np.ones(shape, np.uint8))
    turned = cv2.getRotationMatrix2D((size / 2, size / 2), random.uniform(0, 180), 1)
    stitches = cv2.warpAffine(stitches, turned, (size, size), borderMode=cv2.BORDER_REFLECT)
    picture *= random.uniform(0.15, 0.8)
    picture += stitches[..., None] * (np.float32(any_colour(random)) - picture)


def _mottle(random: Random, picture: Floats) -> None:
    """Tufts, cracks or foliage."""
    size, grain = len(picture), random.uniform(1, 3)
    octaves = [noise(random, size, grain * 2.2**n, random.uniform(1, 2)) for n in range(3)]
    if random.random() < 0.5:
        octaves = [np.minimum(abs(octave), 0.6) * 3 - 1.3 for octave in octaves]
    picture *= np.exp(sum(octave * random.uniform(0.05, 0.4) for octave in octaves))[..., None]


def _leaves(random: Random, picture: Floats) -> None:
    """Overlapping shapes of every size, which is what most pictures of anything come to."""
    palette = [any_colour(random) for _ in range(random.randint(2, 5))]
    for _ in range(random.choice([15, 60, 250])):
        width = min(60, 2.5 / random.uniform(0.02, 1))
        box = (
            _anywhere(random, picture),
            (width, width * random.uniform(0.3, 3)),
            random.random() * 180,
        )
        colour = np.multiply(random.choice(palette), random.uniform(0.6, 1.3)).tolist()
        if random.random() < 0.6:
            cv2.ellipse(picture, box, colour, -1)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), colour)


def _studs(random: Random, picture: Floats) -> None:
    """Lone discs on a plain ground, some of them on the rim of a tray."""
    picture[:] = ground = any_colour(random)
    for _ in range(random.randint(2, 7)):
        at, radius = _anywhere(random, picture), random.choice([2, 3, 4, 6, 9, 13, 18])
        if random.random() < 0.35:
            end = np.add(at, random.choice([(0, 200), (200, 0), (-200, 9), (140, 140)]))
            rim = np.multiply(ground, random.uniform(0.75, 1.25)).tolist()
            cv2.line(picture, at, end, rim, radius * random.randint(4, 7))
        darker = np.multiply(ground, random.uniform(0.2, 0.75)).tolist()
        cv2.circle(picture, at, radius, random.choice([darker, any_colour(random)]), -1)


def _pens(random: Random, picture: Floats) -> None:
    """Rods with glints and dimples."""
    for _ in range(random.randint(1, 3)):
        mask = lay_rod(random, picture, _anywhere(random, picture), random.randint(6, 28))
        glints = np.clip(noise(random, len(picture), 2.5, random.choice([1, 5])) - 1.1, 0, 1)
        picture += (mask * glints * random.uniform(-0.8, 1.5))[..., None]


def _words(random: Random, picture: Floats) -> None:
    """Lines of a printed layout, whose letters are often the size of dice."""
    size, height = len(picture), random.randint(11, 36)
    picture[:] = cv2.blur(picture, (size, size))
    mask, font = np.zeros((size, size), np.uint8), random.randrange(8)
    for row in range(height, size, int(height * random.uniform(1.3, 3))):
        text = "".join(random.choices(string.ascii_uppercase + string.digits + "EEE    .:", k=14))
        cv2.putText(mask, text, (0, row), font, height / 24, 255, random.randint(1, 3), cv2.LINE_AA)
    angle = random.choice([0, random.uniform(0, 360)])
    turned = cv2.getRotationMatrix2D((size / 2, size / 2), angle, 1)
    ink = cv2.warpAffine(mask, turned, (size, size))[..., None] / np.float32(255)
    colour = random.choice([(0.8, 0.9, 0.92), (0.05, 0.05, 0.05), any_colour(random)])
    picture += ink * (np.float32(colour) - picture)


def _chips(random: Random, picture: Floats) -> None:
    radius = random.randint(7, 30)
    for _ in range(random.randint(3, 8)):
        lay_chip(random, picture, *_anywhere(random, picture), radius)
