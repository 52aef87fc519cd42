"""The record of a round of blackjack or Spanish 21."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from engine.cards import Dealt
from engine.games.blackjack_hand import Box
from engine.money import Money


class Round(NamedTuple):
    boxes: tuple[Box, ...]
    to_deal: tuple[int, ...]
    """The boxes still owed a card of the deal. The dealer counts as the box after the last."""
    dealer: tuple[Dealt, ...] = ()
    stage: Literal["deal", "insurance", "peek", "seats", "dealer"] = "deal"
    turn: int = 0
    """The place in `boxes` of the hand that is being played."""
    insured: Mapping[int, Money] = MappingProxyType({})
    face_down: frozenset[int] = frozenset()
    """The numbers of the seats' face-down cards, in a hand-held game."""
    turn_passed: bool = False
    unread: int | None = None

    @property
    def box(self) -> Box:
        return self.boxes[self.turn]

    def may_insure(self, box: Box) -> bool:
        return box.seat not in self.insured and not box.ending

    def with_boxes(self, place: int, *boxes: Box) -> "Round":
        return self._replace(boxes=self.boxes[:place] + boxes + self.boxes[place + 1 :])
