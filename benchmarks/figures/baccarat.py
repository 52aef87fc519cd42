"""Every coup that four decks can give, dealt by card value and weighted by its sequences."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import perm

from benchmarks.figures.dealing import STAKE, bet, cards, play
from benchmarks.figures.figure import Figure, exact, percent
from engine.cards import Dealt
from engine.game import Finish
from engine.games.baccarat import Coup
from engine.inputs import Shuffle
from engine.registry import make_game
from engine.table import Table

SHOE = {rank + "s": 16 for rank in "A23456789"} | {"Ks": 64}
"""The king stands for every card that counts nothing."""
LONGEST_COUP = 6
PUBLISHED = {
    "banker": (34_543_624_867_840, "1.0517"),
    "player": (33_608_344_225_792, "1.2421"),
    "tie": (7_145_601_996_928, "14.5916"),
}


def baccarat() -> Iterator[Figure]:
    coups = _Coups()
    for player, banker in product(combinations_with_replacement(SHOE, 2), repeat=2):
        orders = len(set(player)) * len(set(banker))
        coups.follow(coups.opening, (), (player[0], banker[0], player[1], banker[1]), orders)
    sequences = coups.won_by.total()
    yield exact("Six-card sequences", sequences, 75_297_571_090_560)
    for spot, (wins, edge) in PUBLISHED.items():
        yield exact(f"Sequences that {spot} wins", coups.won_by[spot], wins)
        net = sum(
            ways * _net(coups.table, spot, coups.example[winner])
            for winner, ways in coups.won_by.items()
        )
        yield percent(f"Edge on {spot}", Fraction(-net, STAKE * sequences), edge)


class _Coups:
    def __init__(self) -> None:
        self.table = Table(make_game("baccarat"))
        self.felt = self.table.start().line.now.felt
        self.opening = self.table.game.begin(self.felt)
        self.won_by: Counter[str] = Counter()
        self.example: dict[str, tuple[str, ...]] = {}

    def follow(self, coup: Coup, out: tuple[str, ...], to_deal: tuple[str, ...], ways: int) -> None:
        """Deal these cards, and then every card for as long as the game asks for one."""
        for face in to_deal:
            ways *= SHOE[face] - out.count(face)
            out += (face,)
            coup = self.table.game.deal(self.felt, coup, Dealt(len(out), face))
        if isinstance(coup, Finish):
            winner = coup.outcome["winner"]
            undealt = perm(sum(SHOE.values()) - len(out), LONGEST_COUP - len(out))
            self.won_by[winner] += ways * undealt
            self.example[winner] = out
        else:
            for face in SHOE:
                self.follow(coup, out, (face,), ways)


def _net(table: Table, spot: str, coup: tuple[str, ...]) -> int:
    """After the commission that the shuffle collects."""
    _, (settled, *commissions) = play(table, [bet(spot), *cards(coup), Shuffle()])
    return settled.nets[1] - sum(commission.amount for commission in commissions)
