"""Plays inputs at a real table."""

from collections.abc import Iterable
from decimal import Decimal

from engine.cards import DECK
from engine.inputs import Bet, Card, Input
from engine.money import money
from engine.results import Results
from engine.table import State, Table

AMOUNT = Decimal(3000)
"""Meets every default limit, and is paid at every default odds with no rounding."""
STAKE = money(AMOUNT)
CARDS = {face: Card(card=face) for face in DECK}


def bet(spot: str, seat: int = 1) -> Bet:
    return Bet(seat=seat, spot=spot, amount=AMOUNT)


def cards(faces: Iterable[str]) -> list[Card]:
    return [CARDS[face] for face in faces]


def play(table: Table, entries: Iterable[Input]) -> tuple[State, Results]:
    state, results = table.start(), ()
    for entry in entries:
        state, more = table.apply(state, entry)
        results += more
    return state, results
