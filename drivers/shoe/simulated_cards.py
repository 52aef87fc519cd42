"""The marked cards in a simulated shoe."""

from collections import defaultdict, deque
from collections.abc import Mapping

from drivers.simulation import Deed
from engine.inputs import Card

CARD_FAULTS = {
    "wrong_deck": "the cards are from a deck that was never taught",
    "double_read": "each card is read again after the driver has stopped expecting it",
}


class MarkedCards:
    def __init__(self, cards: Mapping[str, str]) -> None:
        self._codes: defaultdict[str, deque[str]] = defaultdict(deque)
        for code, face in cards.items():
            self._codes[face].append(code)

    def draw(self, deed: Deed) -> str | None:
        """The code on this card, from each deck in turn, or None if no deck has the card."""
        if not isinstance(deed, Card):
            raise ValueError("a shoe can only deal cards")
        codes = self._codes[deed.card]
        codes.rotate(-1)
        return codes[-1] if codes else None
