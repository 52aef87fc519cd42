"""Hold'em hands in the PHH format, for Feltline and for pokerkit. Player `pN` has seat N."""

import tomllib
from decimal import Decimal

from pokerkit import Automation, Mode, NoLimitTexasHoldem

from engine.cards import DECK
from engine.inputs import Act, Button, Card, Sit
from engine.money import ONE
from engine.registry import make_game
from engine.table import Table

UNIT = 2520
"""Splits evenly up to ten ways: pokerkit gives odd chips out by another rule."""
SMALL_BLIND, BIG_BLIND = 2 * UNIT, 4 * UNIT
_DEALT_BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
_AUTOMATIONS = tuple(each for each in Automation if each not in _DEALT_BY_HAND)
_ACTIONS = {"f": "fold", "cc": "call", "cbr": "raise"}


class RulesDiffer(Exception):
    """The seat has no choice that means the same at both tables."""


def read_hands(file):
    return list(tomllib.loads(file.read_text(encoding="utf-8"), parse_float=Decimal).values())


def feltline_table(hand):
    small_blind, big_blind = hand["blinds_or_straddles"][:2]
    ante = "ante" if hand["ante_trimming_status"] else "big_blind_ante"
    rules = {"small_blind": small_blind, "big_blind": big_blind, "min_bet": hand["min_bet"]}
    rules |= {ante: max(hand["antes"]), "burn": False, "deal": "packets"}
    return Table(make_game("holdem", rules))


def feltline_inputs(hand):
    stacks = hand["starting_stacks"]
    inputs = [Sit(seat=seat, stack=stack) for seat, stack in enumerate(stacks, start=1)]
    inputs.append(Button(seat=len(stacks)))
    for who, verb, *rest in map(str.split, hand["actions"]):
        if who == "d":
            faces = rest[-1]
            inputs += [Card(card=faces[at : at + 2]) for at in range(0, len(faces), 2)]
        elif verb in _ACTIONS:
            amount = rest[0] if rest else None
            inputs.append(Act(action=_ACTIONS[verb], seat=int(who[1:]), amount=amount))
    if sum(action.endswith(" f") for action in hand["actions"]) < len(stacks) - 1:
        inputs.append(Act(action="reveal"))
    return inputs


def stacks_in(state):
    return [Decimal(stack) / ONE for _, stack in sorted(state.line.now.felt.stacks.items())]


def pokerkit_game(hand):
    return NoLimitTexasHoldem(
        _AUTOMATIONS,
        hand["ante_trimming_status"],
        hand["antes"],
        hand["blinds_or_straddles"],
        hand["min_bet"],
        mode=Mode.TOURNAMENT,
    )


def seeded_hand(random, seats, ante="none"):
    """A hand that pokerkit has played. Some stacks cover neither the ante nor a blind."""
    antes = {
        "none": [0] * seats,
        "each": [2 * UNIT] * seats,
        "big_blind": [0, BIG_BLIND] + [0] * (seats - 2),
    }
    hand = {
        "ante_trimming_status": ante != "big_blind",
        "antes": antes[ante],
        "blinds_or_straddles": [SMALL_BLIND, BIG_BLIND] + [0] * (seats - 2),
        "min_bet": BIG_BLIND,
        "starting_stacks": [
            UNIT * random.randint(1, random.choice((8, 40, 120))) for _ in range(seats)
        ],
    }
    state = pokerkit_game(hand)(hand["starting_stacks"], seats)
    try:
        actions = list(_play(state, random))
    except RulesDiffer:
        return seeded_hand(random, seats, ante)
    return hand | {"actions": actions, "finishing_stacks": state.stacks}


def _play(state, random):
    deck = iter(random.sample(DECK, len(DECK)))
    for player in state.player_indices:
        faces = next(deck) + next(deck)
        state.deal_hole(faces, player)
        yield f"d dh p{player + 1} {faces}"
    acted = set()
    while state.status:
        if (player := state.actor_index) is not None:
            yield f"p{player + 1} {_bet(state, random, has_acted=player in acted)}"
            acted.add(player)
        else:
            state.burn_card("??")
            faces = "".join(next(deck) for _ in range(state.board_dealing_count))
            state.deal_board(faces)
            yield f"d db {faces}"
            acted.clear()


def _bet(state, random, *, has_acted):
    """Keeps to the choices on which pokerkit's rules and the house rules are the same."""
    player, highest = state.actor_index, max(state.bets)
    bet, most = state.bets[player], state.bets[player] + state.stacks[player]
    # The house rules ask for the full big blind, and pokerkit for as much of it as was posted.
    is_blind_short = state.street_index == 0 and highest < BIG_BLIND
    # pokerkit lets an opening all-in under the least bet reopen the betting.
    may_raise = state.can_complete_bet_or_raise_to() and (
        not has_acted or highest - bet >= BIG_BLIND
    )
    if is_blind_short:
        may_raise = may_raise and most > BIG_BLIND
    rivals = (state.bets[other] + state.stacks[other] for other in _rivals(state))
    may_call = not is_blind_short or min(most, max(rivals)) <= highest
    if may_raise and (random.random() < 0.3 or not may_call):
        least = max(
            state.min_completion_betting_or_raising_to_amount, 2 * BIG_BLIND * is_blind_short
        )
        total = min(most, least + UNIT * random.choice((0, 0, 1, 5, 200)))
        state.complete_bet_or_raise_to(total)
        return f"cbr {total}"
    if bet < highest and (random.random() < 0.25 or not may_call):
        state.fold()
        return "f"
    if not may_call:
        raise RulesDiffer
    state.check_or_call()
    return "cc"


def _rivals(state):
    return [
        each for each in state.player_indices if state.statuses[each] and each != state.actor_index
    ]
