"""Moves a night to other rules, or to another game."""

import math

from engine.felt import Felt
from engine.position import Night, Position, empty_table, is_burning
from engine.refusal import Refused
from engine.shoe import Shoe, has_shoe
from engine.table import State, Table
from engine.timeline import starting_at


def carry_over(old: Table, state: State, new: Table) -> State:
    """Earlier rounds become final. Raises `Refused` in the middle of a round or a burn."""
    night, felt, shoe, _, cards = now = state.line.now
    if state.under_way or (cards and is_burning(old.game, now)):
        raise Refused("the rules change between rounds")
    game = new.game
    if game.name != old.game.name:
        night, blank, shoe, _, _ = empty_table(game, Night(night.round, night.event))
        felt = felt._replace(stakes=blank.stakes, memory=blank.memory)
    last_seat = game.rules.seats or math.inf
    gone = old.game.spots.keys() - game.spots.keys()
    seated = frozenset(seat for seat in felt.seated if seat <= last_seat)
    stacks = {seat: stack for seat, stack in felt.stacks.items() if seat <= last_seat}
    stakes = {
        (seat, spot): stake
        for (seat, spot), stake in felt.stakes.items()
        if seat <= last_seat and spot not in gone
    }
    shoe = Shoe(shoe.shown, just_shuffled=has_shoe(game) and shoe.just_shuffled and not cards)
    return State(starting_at(Position(night, Felt(seated, stacks, stakes, felt.memory), shoe)))
