"""The hands of one deck: in weighted classes, or every one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy as np

from benchmarks.figures.figure import Figure, exact
from engine.cards import DECK, RANKS, SUITS
from engine.poker import Rank, kind_in_words, rank

Faces = tuple[str, ...]
PUBLISHED = {
    "royal_flush": 4,
    "straight_flush": 36,
    "four_of_a_kind": 624,
    "full_house": 3_744,
    "flush": 5_108,
    "straight": 10_200,
    "three_of_a_kind": 54_912,
    "two_pair": 123_552,
    "pair": 1_098_240,
}


def hand_classes() -> Iterator[Figure]:
    return _census(ranks_of_classes(5, rank))


def every_hand() -> Iterator[Figure]:
    return _census({each: len(hands) for each, hands in hands_by_rank(5, rank).items()})


def _census(hands: Mapping[Rank, int]) -> Iterator[Figure]:
    for kind, published in PUBLISHED.items():
        count = sum(ways for each, ways in hands.items() if each.kind == kind)
        yield exact(kind_in_words(kind).capitalize(), count, published)
    yield exact("All hands", sum(hands.values()), 2_598_960)
    yield exact("Distinct ranks", len(hands), 7_462)


def classes(size: int) -> Iterator[tuple[Faces, int]]:
    """One hand for each set of ranks, in one suit and in several, and how many it stands for."""
    for ranks in combinations_with_replacement(RANKS, size):
        ways = prod(comb(len(SUITS), held) for held in Counter(ranks).values())
        if len(set(ranks)) == size:
            yield tuple(each + SUITS[0] for each in ranks), len(SUITS)
            ways -= len(SUITS)
        if ways:
            yield tuple(each + SUITS[place % 4] for place, each in enumerate(ranks)), ways


def class_of(faces: Faces) -> tuple[str, bool]:
    return "".join(sorted(face[0] for face in faces)), len({face[1] for face in faces}) == 1


def ranks_of_classes(size: int, ranking: Callable[[Sequence[str]], Rank]) -> Counter[Rank]:
    hands: Counter[Rank] = Counter()
    for faces, ways in classes(size):
        hands[ranking(faces)] += ways
    return hands


@cache
def hands_by_rank(size: int, ranking: Callable[[Sequence[str]], Rank]) -> dict[Rank, np.ndarray]:
    """Every hand, worst rank first. A hand is a row of places in `DECK`, in rising order."""
    hands: defaultdict[Rank, bytearray] = defaultdict(bytearray)
    every_place = combinations(range(len(DECK)), size)
    for faces, places in zip(combinations(DECK, size), every_place, strict=True):
        hands[ranking(faces)].extend(places)
    return {each: np.frombuffer(hands[each], np.uint8).reshape(-1, size) for each in sorted(hands)}
