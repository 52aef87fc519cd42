"""Three Card Poker and Caribbean Stud: every hand of a seat against every hand of the dealer.

The game orders the hands and says which qualify. For each rank of the seat, it then settles four
hands of the dealer: the best that does not qualify, the next worse, an equal and the next better.
Each of the four counts for all the dealer's hands of its sort that the seat's cards leave possible.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np

from benchmarks.figures.dealing import STAKE, bet, cards, play
from benchmarks.figures.figure import Figure, exact, percent
from benchmarks.figures.hand_tally import HandTally
from benchmarks.figures.poker_hands import Faces, classes, hands_by_rank, ranks_of_classes
from engine.cards import DECK, RANKS, SUITS, Dealt
from engine.games.stud import Deal
from engine.inputs import Next
from engine.poker import Rank, rank, rank_three
from engine.registry import make_game
from engine.table import Table

Ranking = Callable[[Sequence[str]], Rank]


class Choices(NamedTuple):
    """A rank's nets, for each hand and each card of the dealer's, summed over the dealer's rest."""

    own: Rank
    deals: np.ndarray
    """How many pairs of a hand and a card each entry stands for."""
    played: np.ndarray
    folded: int


def three_card_poker() -> Iterator[Figure]:
    table = Table(make_game("three_card_poker", {"deal": "packets"}))
    net = sum(ways * _pairplus_net(table, faces) for faces, ways in classes(3))
    yield exact("PairPlus, net of one unit on every hand", Fraction(net, STAKE), -512)
    yield exact("Hands that qualify", _qualifying(table, rank_three), 15_380)
    least = rank_three(["Qc", "6d", "4h"])
    edge = _edge(table, rank_three, lambda net: net.played if net.own >= least else net.folded)
    yield percent("Ante edge, playing Q-6-4 or better", edge, "3.3730")


def caribbean_stud() -> Iterator[Figure]:
    table = Table(make_game("caribbean_stud"))
    yield exact("Hands that qualify", _qualifying(table, rank), 1_463_700)


def caribbean_stud_edge() -> Iterator[Figure]:
    table = Table(make_game("caribbean_stud"))
    edge = _edge(table, rank, lambda net: np.maximum(net.played, net.folded))
    yield percent("Edge with best play", edge, "5.2243")


def _pairplus_net(table: Table, faces: Faces) -> int:
    dealer = [face for face in DECK if face not in faces][:3]
    _, (settled,) = play(table, [bet("pairplus"), *cards([*faces, *dealer]), Next()])
    return settled.nets[1]


def _qualifying(table: Table, ranking: Ranking) -> int:
    hands = ranks_of_classes(table.game.cards_each, ranking)
    return sum(ways for each, ways in hands.items() if table.game.qualifies(each))


def _edge(
    table: Table, ranking: Ranking, choose: Callable[[Choices], np.ndarray | int]
) -> Fraction:
    size = table.game.cards_each
    net = sum(int((each.deals * choose(each)).sum()) for each in _choices(table, ranking))
    return Fraction(-net, comb(len(DECK), size) * comb(len(DECK) - size, size) * size)


def _choices(table: Table, ranking: Ranking) -> Iterator[Choices]:
    size = table.game.cards_each
    by_rank = hands_by_rank(size, ranking)
    ranks = list(by_rank)
    failing = [each for each in ranks if not table.game.qualifies(each)]
    net = _Settlement(table, by_rank).net
    rests = comb(len(DECK) - size - 1, size - 1)
    unqualified, qualified_so_far = HandTally(size), HandTally(size)
    for each in failing:
        unqualified.add(by_rank[each])
    for place, own in enumerate(ranks):
        hands, deals = _up_to_suits(by_rank[own])
        no_hand, worse = unqualified.apart_from(hands), qualified_so_far.apart_from(hands)
        if table.game.qualifies(own):
            qualified_so_far.add(by_rank[own])
        equal = qualified_so_far.apart_from(hands) - worse
        next_better = ranks[min(max(place + 1, len(failing)), len(ranks) - 1)]
        played = (
            no_hand * net(own, failing[-1])
            + worse * net(own, ranks[place - 1])
            + equal * net(own, own)
            + (rests - no_hand - worse - equal) * net(own, next_better)
        )
        yield Choices(own, deals, played, rests * net(None, own))


def _up_to_suits(hands: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One of all the hands that differ only in their suits' names, and the deals it stands for."""
    held = np.zeros((len(hands), len(DECK)), bool)
    np.put_along_axis(held, hands, True, axis=1)
    suits = held.reshape(-1, len(SUITS), len(RANKS)) @ (1 << np.arange(len(RANKS)))
    _, firsts, ways = np.unique(np.sort(suits), axis=0, return_index=True, return_counts=True)
    return hands[firsts], ways[:, None] * ~held[firsts]


class _Settlement:
    def __init__(self, table: Table, by_rank: dict[Rank, np.ndarray]) -> None:
        self._game, self._by_rank = table.game, by_rank
        self._felt = play(table, [bet("ante")])[0].line.now.felt

    def net(self, own: Rank | None, dealer: Rank) -> int:
        """In antes. `own` is None for a fold."""
        house = tuple(Dealt(0, DECK[place]) for place in self._by_rank[dealer][0])
        items = self._game.settle(self._felt, Deal((1,), (), ((), house)), 1, own)
        antes, part_of_one = divmod(sum(item.net for item in items), STAKE)
        assert not part_of_one, "the count is in whole antes"
        return antes
