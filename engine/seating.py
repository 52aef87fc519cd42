"""The inputs that set a round up: stakes, seats, the button and the shuffle."""

from collections.abc import Sequence
from typing import Any

from engine.felt import Felt, credited
from engine.game import AnyGame
from engine.inputs import Act, Bet, Button, Leave, Seats, Shuffle, Sit
from engine.money import money, say
from engine.position import Position
from engine.refusal import Refused
from engine.results import Notice, Results
from engine.shoe import Shoe, has_shoe

Setup = Bet | Sit | Seats | Leave | Button | Shuffle | Act


def check_seats(game: AnyGame, seats: Sequence[int]) -> None:
    most = game.rules.seats
    for seat in seats:
        if most is not None and seat > most:
            raise Refused(f"there is no seat {seat}: this table has seats 1 to {most}")


def check_limits(game: AnyGame, felt: Felt[Any], bet: Bet) -> None:
    """Limits bind when a stake is entered, and never when a repair replays it."""
    least, most = game.rules.min_bet, game.rules.max_bet
    if (least or most) and game.has_limits(spot := game.spot_named(bet.spot)):
        total = felt.stake(bet.seat, spot) + money(bet.amount)
        if least and total < money(least):
            raise Refused(f"{say(total)} is under the minimum bet of {say(money(least))}")
        if most and total > money(most):
            raise Refused(f"{say(total)} is over the maximum bet of {say(money(most))}")


def set_up(game: AnyGame, position: Position, entry: Setup) -> tuple[Position, Results]:
    night, felt, shoe, _, cards = position
    results: Results = ()
    match entry:
        case Bet():
            spot = game.spot_named(entry.spot)
            felt = game.bet(felt, entry.seat, spot, game.chips(entry.amount))
        case Sit():
            stack = {} if entry.stack is None else {entry.seat: game.chips(entry.stack)}
            felt = felt._replace(seated=felt.seated | {entry.seat}, stacks={**felt.stacks, **stack})
        case Seats():
            felt, results = _reseat(game, felt, frozenset(entry.dealt_in))
        case Leave():
            felt, results = _leave(game, felt, entry.seat)
        case Button():
            felt = felt._replace(memory=game.move_button(felt, entry.seat))
        case Shuffle():
            if not game.deck:
                raise Refused(f"{game.title} has no cards")
            felt, results = _collect(game, felt, None)
            shoe, cards = Shoe(just_shuffled=has_shoe(game)), ()
        case Act():
            felt = game.arrange(felt, entry)
    return Position(night, felt, shoe, None, cards), results


def _reseat(game: AnyGame, felt: Felt[Any], seated: frozenset[int]) -> tuple[Felt[Any], Results]:
    """A seat that sits out keeps its stack and its commission, for the guest may come back."""
    notices = []
    for seat in sorted(set(felt.seats_in()) - seated):
        before, felt = felt, game.sit_out(felt, seat)
        if felt.stakes != before.stakes:
            notices.append(Notice(f"Seat {seat} is out: give its stake back."))
    return felt._replace(seated=seated), tuple(notices)


def _leave(game: AnyGame, felt: Felt[Any], seat: int) -> tuple[Felt[Any], Results]:
    felt, results = _collect(game, game.sit_out(felt, seat), [seat])
    stacks = {owner: stack for owner, stack in felt.stacks.items() if owner != seat}
    return felt._replace(seated=felt.seated - {seat}, stacks=stacks), results


def _collect(
    game: AnyGame, felt: Felt[Any], seats: Sequence[int] | None
) -> tuple[Felt[Any], Results]:
    memory, commissions = game.collect(felt, seats)
    stacks = credited(felt.stacks, {seat: -amount for seat, amount in commissions})
    return felt._replace(stacks=stacks, memory=memory), commissions
