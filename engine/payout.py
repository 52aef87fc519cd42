"""Settles one stake, with a reason that a dealer can say aloud."""

from typing import NamedTuple

from engine.money import Money, Odds, half, winnings
from engine.results import Item


class Wager(NamedTuple):
    seat: int
    spot: str
    stake: Money
    label: str
    """How the dealer names this bet: "raise" gives "flush, raise pays 5 to 1"."""
    hand: int = 1

    def wins(self, odds: Odds, chip: Money, because: str) -> Item:
        net = winnings(self.stake, odds, chip)
        reason = f"{because}, {self.label} pays {odds}"
        return Item(self.seat, self.hand, self.spot, self.stake, net, "win", odds, reason)

    def loses(self, because: str) -> Item:
        reason = f"{because}, {self.label} loses"
        return Item(self.seat, self.hand, self.spot, self.stake, -self.stake, "lose", None, reason)

    def loses_half(self, chip: Money, because: str) -> Item:
        net = -half(self.stake, chip)
        reason = f"{because}, {self.label} loses half"
        return Item(self.seat, self.hand, self.spot, self.stake, net, "lose", None, reason)

    def pushes(self, because: str) -> Item:
        reason = f"{because}, {self.label} pushes"
        return Item(self.seat, self.hand, self.spot, self.stake, 0, "push", None, reason)
