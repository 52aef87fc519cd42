"""Simulated guests. Like real ones, they decide from what is public."""

import random
import re
from collections.abc import Iterator
from decimal import Decimal

from controller.table.play import Message
from engine.inputs import Act, Bet, Input, Sit

_STAKES = (10, 10, 20, 20, 50, 100)
_BUY_IN = 5000
_SHORT_STACK = 500
_MOST_GUESTS = 5
_STANDS_ON = 16
_LIKING = {"check": 8, "call": 8, "play": 4, "fold": 3, "raise": 1}
_SPEAKS_UP = 0.3
"""How often, with nobody's turn to act, some guest makes a choice before the dealer goes on."""


class Guests:
    def __init__(self, luck: random.Random, dealt_hands: bool) -> None:
        """With `dealt_hands`, each guest needs a stake on the game's first spot."""
        self._luck = luck
        self._dealt_hands = dealt_hands
        self._seats: list[int] = []

    def before_round(self, view: Message) -> Iterator[Input]:
        if not self._seats:
            numbers = [seat["seat"] for seat in view["seats"]]
            self._seats = self._luck.sample(numbers, self._luck.randint(3, _MOST_GUESTS))
        spots = [spot["spot"] for spot in view["guide"]["spots"]]
        for seat in view["seats"]:
            if seat["seat"] not in self._seats or seat["stakes"]:
                continue
            if spots:
                spot = spots[0] if self._dealt_hands else self._luck.choice(spots)
                yield Bet(seat=seat["seat"], spot=spot, amount=Decimal(self._luck.choice(_STAKES)))
            elif Decimal(seat["stack"] or 0) < _SHORT_STACK:
                yield Sit(seat=seat["seat"], stack=Decimal(_BUY_IN))

    def decision(self, view: Message) -> Act | None:
        """What a guest does now, or None to let the dealer carry on."""
        offers = view["actions"] if view["under_way"] else []
        by_action = {offer["action"]: offer for offer in offers}
        if "stand" in by_action:
            return self._play_hand(view, by_action)
        liked = [offer for offer in offers if offer["action"] in _LIKING]
        if not liked or (view["turn"] is None and self._luck.random() > _SPEAKS_UP):
            return None
        if "check" in by_action:
            liked = [offer for offer in liked if offer["action"] != "fold"]
        (offer,) = self._luck.choices(liked, [_LIKING[offer["action"]] for offer in liked])
        return Act(action=offer["action"], seat=offer["seat"], amount=offer["min"])

    def _play_hand(self, view: Message, offers: Message) -> Act | None:
        """A hit needs no word: the dealer just draws."""
        says = "".join(hand["says"] for hand in view["hands"] if hand["active"])
        total = int(found[0]) if (found := re.search(r"\d+", says)) else _STANDS_ON
        if "split" in offers and total in (12, 16):
            return Act(action="split")
        if "double" in offers and total in (10, 11):
            return Act(action="double")
        return Act(action="stand") if total >= _STANDS_ON or not view["expects"] else None
