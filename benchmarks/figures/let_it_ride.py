"""Each class of five cards is dealt at a table, and best play is worked back from those nets."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb, perm

from benchmarks.figures.dealing import STAKE, bet, cards, play
from benchmarks.figures.figure import Figure, exact, percent
from benchmarks.figures.poker_hands import Faces, class_of, classes
from engine.cards import DECK
from engine.inputs import Act, Next
from engine.registry import make_game
from engine.table import Table

PULL_TWO_BETS = [Act(action="pull"), Next()] * 2


def let_it_ride() -> Iterator[Figure]:
    table = Table(make_game("let_it_ride"))
    nets = {class_of(faces): _net_of_one_bet(table, faces) for faces, _ in classes(5)}
    total = sum(ways * nets[class_of(faces)] for faces, ways in classes(5))
    yield exact("Net of one unit on every hand", Fraction(total, STAKE), -968_692)
    mean_net = Fraction(total, comb(len(DECK), 5))
    for seen in (4, 3):
        # From here on, a net is the sum over every order in which the unseen cards can come.
        nets = {
            class_of(faces): sum(
                nets[class_of((*faces, face))] for face in DECK if face not in faces
            )
            for faces, _ in classes(seen)
        }
        ridden = sum(ways * max(0, nets[class_of(faces)]) for faces, ways in classes(seen))
        mean_net += Fraction(ridden, comb(len(DECK), seen) * perm(len(DECK) - seen, 5 - seen))
    yield percent("Edge with best play", -mean_net / STAKE, "3.5057")


def _net_of_one_bet(table: Table, faces: Faces) -> int:
    _, (settled,) = play(table, [bet("main"), *cards(faces), *PULL_TWO_BETS])
    return settled.nets[1]
