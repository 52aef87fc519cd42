"""Counts the dealer's hands that can meet a seat's hand, which holds some of the cards."""

from itertools import combinations
from math import comb

import numpy as np

from engine.cards import DECK


class HandTally:
    """Hands are rows of places in `DECK`, in rising order."""

    def __init__(self, size: int) -> None:
        self._parts = [part for held in range(size) for part in combinations(range(size), held)]
        self._signs = np.array([(-1) ** len(part) for part in self._parts])
        self._comb = np.array([[comb(n, k) for n in range(len(DECK) + 1)] for k in range(size)])
        self._first_rows = np.cumsum([0, *self._comb[:, -1]])
        # For every set of fewer than `size` cards and each card: the hands added that hold both.
        self._holding = np.zeros((self._first_rows[-1], len(DECK)), np.int32)

    def add(self, hands: np.ndarray) -> None:
        cells = self._rows(hands)[:, :, None] * len(DECK) + hands[:, None, :]
        np.add.at(self._holding.reshape(-1), cells.ravel(), np.int32(1))

    def apart_from(self, hands: np.ndarray) -> np.ndarray:
        """For each hand and each card outside it: the hands added with that card and none of its.

        By inclusion and exclusion over the hand's parts. Its own cards' columns mean nothing.
        """
        return self._signs @ self._holding[self._rows(hands)]

    def _rows(self, hands: np.ndarray) -> np.ndarray:
        """The row of each part of each hand, by the combinatorial number system."""
        rows = np.empty((len(hands), len(self._parts)), np.int64)
        for column, part in enumerate(self._parts):
            rows[:, column] = self._first_rows[len(part)] + sum(
                self._comb[order, hands[:, place]] for order, place in enumerate(part, start=1)
            )
        return rows
