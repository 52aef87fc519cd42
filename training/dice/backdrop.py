"""Random surfaces, and the things other than dice that lie on them."""

import math
import string
from random import Random

import cv2
import numpy as np

from drivers.dice.simulator.cube import Colour, Floats, paste

_NOISE = np.random.default_rng(0).standard_normal((700, 700)).astype(np.float32)
_FELTS = [
    (0.25, 0.45, 0.05),
    (0.55, 0.7, 0.1),
    (0.6, 0.3, 0.15),
    (0.12, 0.1, 0.55),
    (0.2, 0.35, 0.6),
]


def any_colour(random: Random) -> Colour:
    grey, strength = random.uniform(0.03, 0.95), random.choice([0.05, 0.2, 0.6, 1])
    blue, green, red = (grey + strength * (random.random() - grey) for _ in range(3))
    return blue, green, red


def noise(random: Random, size: int, grain: float, stretch: float = 1) -> Floats:
    """Smooth noise in blobs `grain` pixels wide, drawn out in one direction by `stretch`."""
    angle = random.uniform(0, math.pi)
    cos, sin = math.cos(angle) / grain, math.sin(angle) / grain
    to_noise = np.array(
        [
            [cos / stretch, sin / stretch, random.uniform(230, 460)],
            [-sin, cos, random.uniform(230, 460)],
        ]
    )
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return cv2.warpAffine(_NOISE, to_noise, (size, size), flags=flags)


def surface(random: Random, size: int) -> Floats:
    picture = _material(random, size)
    for _ in range(random.choice([0, 0, 0, 1, 1, 2])):
        mask = np.zeros((size, size), np.uint8)
        radius = int(random.uniform(0.3, 1.5) * size)
        cv2.circle(mask, _point(random, size, 0.6), radius, 1, -1)
        cv2.copyTo(_material(random, size), mask, picture)
    for _ in range(random.choice([0, 0, 1, 3, 8])):
        _print_something(random, picture)
    return picture


def lettering(random: Random, letters: int, scale: float) -> Floats:
    """A square mask with text across it, `scale` of its height."""
    mask = np.zeros((64, 64), np.uint8)
    text = "".join(random.choices(string.ascii_uppercase + string.digits + "&@#%", k=letters))
    font, weight = random.randrange(8), random.randint(1, 3)
    (width, height), _ = cv2.getTextSize(text, font, scale * 2.5, weight)
    row = 32 if letters < 3 else random.choice([14, 32, 50])
    cv2.putText(mask, text, (32 - width // 2, row + height // 2), font, scale * 2.5, 255, weight)
    return mask.astype(np.float32) / 255


def lay_chip(random: Random, picture: Floats, x: float, y: float, radius: int) -> None:
    """A chip, puck, button or stud."""
    middle = radius + 3
    patch = np.zeros((2 * middle + 1, 2 * middle + 1, 4), np.uint8)
    body, trim = ((*(255 * part for part in any_colour(random)), 255) for _ in range(2))
    centre = (middle, middle)
    cv2.circle(patch, (middle + 2, middle + 1), radius, (0, 0, 0, random.randrange(150)), -1)
    cv2.circle(patch, centre, radius, body, -1, cv2.LINE_AA)
    if random.random() < 0.55:
        spots, rim = random.choice([3, 4, 6, 8]), (int(radius * 0.85),) * 2
        for spot in range(spots):
            start = 360 * spot / spots
            cv2.ellipse(patch, centre, rim, x, start, start + 110 / spots, trim, radius // 5 + 1)
    if random.random() < 0.5:
        inlay = int(radius * random.uniform(0.5, 0.75))
        cv2.circle(patch, centre, inlay, trim, random.choice([-1, 1]), cv2.LINE_AA)
    if random.random() < 0.5:
        text = random.choice(["ON", "OFF", "5", "25", "100", "$1"])
        ink = (*(255 * part for part in any_colour(random)), 255)
        cv2.putText(
            patch, text, (middle - radius // 2, middle + radius // 4), 0, radius / 45, ink, 2
        )
    paste(picture, patch.astype(np.float32) / 255, x, y)


def lay_rod(random: Random, picture: Floats, through: tuple[float, float], width: int) -> Floats:
    """A finger, pen or stick that ends near a point. Returns its mask."""
    angle, reach = random.uniform(0, math.tau), len(picture)
    along = np.array([math.cos(angle), math.sin(angle)])
    tip, end = (through + along * far for far in (-random.uniform(0, 2) * width, reach))
    drawn = np.zeros(picture.shape[:2], np.uint8)
    cv2.line(drawn, tip.astype(int), end.astype(int), 255, width, cv2.LINE_AA)
    mask = drawn.astype(np.float32) / 255
    colour = random.choice([any_colour(random), (0.5, 0.6, 0.8), (0.2, 0.3, 0.45)])
    roundness = cv2.blur(mask, (width, width)) * (1 + 0.15 * noise(random, reach, 4, 3))
    picture += (roundness[..., None] * np.float32(colour) - picture) * mask[..., None]
    return mask


def _point(random: Random, size: int, beyond: float = 0) -> tuple[int, int]:
    x, y = (int(random.uniform(-beyond, 1 + beyond) * size) for _ in range(2))
    return x, y


def _material(random: Random, size: int) -> Floats:
    colour = random.choice(_FELTS) if random.random() < 0.2 else any_colour(random)
    kind = random.choice([_plain, _plain, _plain, _pile, _grain, _weave, _blotches])
    pattern = kind(random, size)
    if random.random() < 0.7:
        shades = [part * (1 + pattern) for part in colour]
    else:
        shades = [a + (b - a) * pattern for a, b in zip(colour, any_colour(random), strict=True)]
    return np.clip(cv2.merge(shades), 0, 1)


def _plain(random: Random, size: int) -> Floats:
    return noise(random, size, random.uniform(1, 3)) * random.uniform(0, 0.05)


def _pile(random: Random, size: int) -> Floats:
    fine = noise(random, size, random.uniform(1, 5), random.uniform(1, 2))
    return (fine + 0.5 * noise(random, size, random.uniform(3, 14))) * random.uniform(0.05, 0.45)


def _grain(random: Random, size: int) -> Floats:
    streaks = noise(random, size, random.uniform(1, 6), random.uniform(4, 30))
    return streaks * random.uniform(0.05, 0.4)


def _weave(random: Random, size: int) -> Floats:
    """Stripes, checks, squared paper or polka dots."""
    steps = np.arange(size, dtype=np.float32) * (math.tau / random.uniform(3, 22))
    angle = random.uniform(0, math.pi)
    cos, sin = math.cos(angle), math.sin(angle)
    wobble = noise(random, size, random.uniform(5, 40)) * random.uniform(0, 1.2)
    warp = np.sin(steps * cos + steps[:, None] * sin + wobble)
    weft = np.sin(steps * sin - steps[:, None] * cos + wobble)
    threads = random.choice([warp, warp * weft, np.maximum(warp, weft), (warp + weft) / 2])
    return np.clip((threads - random.uniform(0, 0.8)) * 4, 0, 1) * random.uniform(-0.9, 1)


def _blotches(random: Random, size: int) -> Floats:
    blobs = noise(random, size, random.uniform(4, 18), random.uniform(1, 3))
    return np.clip((blobs - random.uniform(0, 1.2)) * 8, 0, 1) * random.uniform(-0.95, 1)


def _print_something(random: Random, picture: Floats) -> None:
    size, colour, weight = len(picture), any_colour(random), random.randint(1, 4)
    mask = np.zeros((size, size), np.uint8)
    x, y = at = _point(random, size)
    match random.randrange(6):
        case 0:
            cv2.line(mask, at, _point(random, size, 1), 255, weight * random.choice([1, 4]))
        case 1:
            corner = (x + random.randint(10, 70), y + random.randint(10, 70))
            cv2.rectangle(mask, at, corner, 255, random.choice([weight, -1]))
        case 2:
            cv2.circle(mask, at, random.randint(2, 30), 255, random.choice([weight, -1]))
        case 3:
            for _ in range(random.randint(1, 14)):
                dot = (int(random.gauss(x, 14)), int(random.gauss(y, 14)))
                cv2.circle(mask, dot, weight, 255, -1)
        case _:
            text = "".join(random.choices("PASLINECOMFDB0123456789.: ", k=random.randint(1, 9)))
            cv2.putText(
                mask, text, (x - 30, y), random.randrange(8), random.uniform(0.3, 2), 255, weight
            )
    turned = cv2.getRotationMatrix2D(at, random.uniform(0, 360), 1)
    ink = cv2.warpAffine(mask, turned, (size, size)).astype(np.float32) / 255
    picture[:] = cv2.blendLinear(np.full_like(picture, colour), picture, ink, 1 - ink)
