"""A table that tests can deal at, so that a test reads like a round."""

from collections import Counter
from decimal import Decimal

import pytest

from engine.inputs import read_input
from engine.money import ONE
from engine.refusal import Refused
from engine.registry import make_game
from engine.results import Commission, Notice, Retracted, Settled
from engine.table import Table
from engine.view import public_view


def amounts(nets):
    return {seat: Decimal(net) / ONE for seat, net in nets.items()}


class Dealer:
    def __init__(self, game, **rules):
        self.table = Table(make_game(game, rules))
        self.state = self.table.start()
        self.results = []
        self.latest = ()

    def send(self, kind, **fields):
        self.state, self.latest = self.table.apply(self.state, read_input({"type": kind, **fields}))
        self.results += self.latest
        return self

    def bet(self, spot, amount, seat=1):
        return self.send("bet", seat=seat, spot=spot, amount=amount)

    def seats(self, *seats):
        return self.send("seats", **{"in": seats})

    def deal(self, cards):
        for card in cards.split():
            self.send("card", card=card)
        return self

    def act(self, action, **fields):
        return self.send("act", action=action, **fields)

    def next(self, times=1):
        for _ in range(times):
            self.send("next")
        return self

    def spin(self, stop):
        return self.send("spin", stop=stop)

    def roll(self, *throws):
        """Each throw is two digits: 34 is a three and a four."""
        for throw in throws:
            self.send("roll", dice=divmod(throw, 10))
        return self

    def undo(self):
        return self.send("undo")

    def void(self):
        return self.send("void")

    def correct(self, index, card):
        return self.send("correct", index=index, card=card)

    def refuses(self, reason):
        return pytest.raises(Refused, match=reason)

    @property
    def view(self):
        return public_view(self.table, self.state)

    @property
    def settled(self):
        """The rounds that stand, as a reader of the results would know them."""
        standing = []
        for result in self.results:
            if isinstance(result, Settled):
                assert result.round == len(standing) + 1
                standing.append(result)
            elif isinstance(result, Retracted):
                assert standing.pop().round == result.round
        return standing

    @property
    def last(self):
        return self.settled[-1]

    @property
    def nets(self):
        return amounts(self.last.nets)

    @property
    def totals(self):
        totals = Counter()
        for settled in self.settled:
            totals.update(settled.nets)
        for result in self.results:
            if isinstance(result, Commission):
                totals[result.seat] -= result.amount
        return amounts(totals)

    @property
    def reasons(self):
        return [item.reason for item in self.last.items]

    @property
    def notices(self):
        return [result.text for result in self.latest if isinstance(result, Notice)]

    @property
    def offers(self):
        """Each legal action in a few words, such as "double 1 0.01 100"."""
        fields = ("action", "seat", "spot", "min", "max")
        return [
            " ".join(str(offer[field]) for field in fields if offer[field] is not None)
            for offer in self.view["actions"]
        ]

    @property
    def active(self):
        return [hand["name"] for hand in self.view["hands"] if hand["active"]]

    def prompts(self, cards):
        """Deal these cards, and return the prompt after each."""
        return [self.deal(card).view["prompt"] for card in cards.split()]

    def stakes(self, seat=1):
        return next(each["stakes"] for each in self.view["seats"] if each["seat"] == seat)

    def cards(self, name):
        """The faces in each hand of this name, with None for one that is face down."""
        hands = (hand for hand in self.view["hands"] if hand["name"] == name)
        return [card["card"] for hand in hands for card in hand["cards"]]
