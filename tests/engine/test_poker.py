from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import DECK
from engine.poker import rank, rank_three

WORST_TO_BEST = [
    ("Qs Kd Ah 2c 3d", "ace high"),
    ("6s 6d 4h 3c 2d", "pair of sixes"),
    ("6s 6d 5h 3c 2d", "pair of sixes"),
    ("Ks Kd 4h 4c 2d 2h 3s", "two pair, kings and fours"),
    ("Ks Kd 5h 5c 4d 4h 3s", "two pair, kings and fives"),
    ("2s 2d 2h 4c 5d", "three twos"),
    ("As 2d 3h 4c 5d", "straight to the five"),
    ("As 2d 3h 4c 5d 6s", "straight to the six"),
    ("2s 3s 4s 5s 7s 6d", "flush, seven high"),
    ("2s 2d 2h 3c 3d 3h Ad", "full house, threes over twos"),
    ("2s 2d 2h 2c Kd Kh 3d", "four twos"),
    ("2s 2d 2h 2c 3s 3h Ad", "four twos"),
    ("As 2s 3s 4s 5s 6d", "straight flush to the five"),
    ("As Ks Qs Js Ts", "royal flush"),
]


def test_hands_rank_in_order_and_have_their_names():
    ranks = [rank(cards.split()) for cards, _ in WORST_TO_BEST]
    assert [str(each) for each in ranks] == [name for _, name in WORST_TO_BEST]
    assert all(worse < better for worse, better in pairwise(ranks))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("As Ad Kh Qc Jd 3s 2s", "As Ad Kh Qc Jd 9s 8s"),
        ("Ks Kd Qh Qc 2d 2h As", "Ks Kd Qh Qc Jd Jh As"),
    ],
)
def test_no_kicker_counts_beyond_five_cards(one, other):
    assert rank(one.split()) == rank(other.split())


@given(
    st.lists(
        st.sampled_from(DECK[:7] + DECK[12:19] + DECK[26:31] + DECK[39:42]),
        min_size=7,
        max_size=7,
        unique=True,
    )
)
def test_seven_cards_rank_as_their_best_five(cards):
    assert rank(cards) == max(map(rank, combinations(cards, 5)))


def test_three_card_order():
    hands = [
        "Ks Ad 2h",
        "2s 2d 3h",
        "2s 3s 5s",
        "As 2d 3h",
        "2s 3d 4h",
        "Qs Kd Ah",
        "2s 2d 2h",
        "As 2s 3s",
    ]
    assert all(worse < better for worse, better in pairwise(rank_three(h.split()) for h in hands))


def test_a_sixth_card_breaks_no_tie():
    board = ["As", "Kd", "Jh", "9c", "7d"]
    assert rank([*board, "5s", "2c"]) == rank([*board, "4s", "2d"])
