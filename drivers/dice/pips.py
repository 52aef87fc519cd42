"""Geometry's second opinion on a face: its pips, found one by one, must form its pattern."""

import cv2
import numpy as np

from drivers.dice.network_inputs import CLOSE_UP, CLOSE_UP_EDGES, Image

_EDGE = CLOSE_UP / CLOSE_UP_EDGES
_LEAST_LOGIT = -1.0
_MOST_SKEW = 0.16
_MOST_OFF_CENTRE = 0.2


def find_pips(logits: Image) -> Image:
    """The x and y of each peak of the reader's pip map, in edges from its middle."""
    fine = cv2.resize(logits, (CLOSE_UP, CLOSE_UP), interpolation=cv2.INTER_CUBIC)
    peaks = (fine == cv2.dilate(fine, np.ones((5, 5), np.uint8))) & (fine > _LEAST_LOGIT)
    return (np.argwhere(peaks)[:, ::-1] - (CLOSE_UP - 1) / 2) / _EDGE


def form_face(pips: Image, face: int, middle: Image) -> bool:
    """From any angle, each of a face's pips has a twin straight across the face's middle."""
    if len(pips) != face or np.linalg.norm(pips.mean(0) - middle) > _MOST_OFF_CENTRE:
        return False
    centred = pips - pips.mean(0)
    misses = np.linalg.norm(centred[:, None] + centred, axis=2).min(1)
    return bool(misses.max() < _MOST_SKEW)
