"""What a seat may do with its hand, and when the hand ends by itself."""

from typing import ClassVar

from engine.cards import PIPS
from engine.game import Offer
from engine.games.blackjack_hand import Box, could_be_blackjack, total
from engine.games.blackjack_rules import DOUBLE_TOTALS, BlackjackRules
from engine.money import money


class BlackjackDecisions:
    actions: ClassVar[tuple[str, ...]] = ("stand", "double", "split")
    before_the_peek: ClassVar[tuple[str, ...]] = ("insure", "even_money")

    def __init__(self, rules: BlackjackRules) -> None:
        self.rules = rules

    def offers(self, box: Box, boxes: tuple[Box, ...]) -> tuple[Offer, ...]:
        chip = money(self.rules.smallest_chip)
        return tuple(
            Offer(action, "Double", box.seat, None, chip, box.stake)
            if action == "double" and box.stake
            else Offer(action, action.capitalize(), box.seat)
            for action in self.actions
            if not self.why_not(action, box, boxes, peeking=not self.rules.face_down)
        )

    def why_not(
        self, action: str, box: Box, boxes: tuple[Box, ...], *, peeking: bool
    ) -> str | None:
        """Without `peeking`, or past an unread card, the faces get the benefit of the doubt."""
        if box.is_owed_a_card:
            return f"seat {box.seat} is owed a card first"
        faces_count = peeking and box.is_read
        if action == "double":
            if reason := self._why_too_late_to_double(box):
                return reason
            if faces_count and total(box.cards) not in DOUBLE_TOTALS[self.rules.double_on]:
                return f"this table doubles on {self.rules.double_on} only"
        if action == "split":
            if len(box.cards) > 2 or (faces_count and not self._is_pair(box)):
                return f"only two cards of equal {self.rules.split_by} can be split"
            if sum(other.seat == box.seat for other in boxes) >= self.rules.max_hands:
                return f"a seat has {self.rules.max_hands} hands at most"
        return None

    def is_over(self, box: Box) -> bool | None:
        """Whether the hand has ended by itself, or None when an unread card decides that."""
        if box.is_owed_a_card:
            return False
        if (ended := self._ends_whatever_it_counts(box)) is not False:
            return ended
        if box.is_read:
            return box.is_bust or (total(box.cards) == 21 and not self.rules.face_down)
        could_be_21 = could_be_blackjack(box.cards) and not self.rules.face_down
        return None if could_be_21 or len(box.cards) > 2 else False

    def _ends_whatever_it_counts(self, box: Box) -> bool | None:
        if box.doubled_on:
            return True
        if not box.is_split:
            return False
        return {"A": True, "?": None}.get(box.cards[0].face[0], False)

    def _why_too_late_to_double(self, box: Box) -> str | None:
        return "a hand doubles on its first two cards" if len(box.cards) > 2 else None

    def _is_pair(self, box: Box) -> bool:
        first, second = (card.face[0] for card in box.cards)
        return first == second or (self.rules.split_by == "value" and PIPS[first] == PIPS[second])
