from collections import Counter
from itertools import product
from random import Random

import pytest

from benchmarks.figures.dealing import play
from tests.engine.peers.holdem_hands import (
    BIG_BLIND,
    feltline_inputs,
    feltline_table,
    read_hands,
    seeded_hand,
    stacks_in,
)

HANDS_AT_EACH_SIZE = 25


def replay(hand):
    state, (settled,) = play(feltline_table(hand), feltline_inputs(hand))
    assert stacks_in(state) == hand["finishing_stacks"], hand
    return settled


@pytest.mark.shared("holdem")
def test_the_pluribus_hands_end_with_the_recorded_stacks(shared_data):
    hands = read_hands(shared_data / "holdem" / "pluribus.phhs")
    assert len(hands) == 800
    for hand in hands:
        replay(hand)


@pytest.mark.parametrize("ante", ["none", "each", "big_blind"])
def test_uneven_stacks_end_as_in_pokerkit(ante):
    random, met = Random(ante), Counter()
    for seats, _ in product(range(2, 10), range(HANDS_AT_EACH_SIZE)):
        hand = seeded_hand(random, seats, ante)
        pots = replay(hand).outcome["pots"]
        met["several side pots"] += len(pots) > 2
        met["pots with different winners"] += len({tuple(pot["winners"]) for pot in pots}) > 1
        met["a split pot"] += any(len(pot["winners"]) > 1 for pot in pots)
        met["a short big blind"] += hand["starting_stacks"][seats > 2] < BIG_BLIND
    assert min(met.values()) >= 5, met
