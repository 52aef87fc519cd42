"""The rounds that can still be repaired, kept as the inputs that made them, and what waits."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.cards import UNREAD
from engine.game import AnyGame, Move
from engine.inputs import Card, Shuffle
from engine.position import ImpossibleCard, Position, advance, is_burning, unread_card
from engine.refusal import Refused
from engine.results import Notice, Results
from engine.seating import Setup, set_up

REPAIRABLE_ROUNDS = 3
MOST_WAITING = 500
MOST_SETUP = 2000
CARD_LEFT_OVER = Notice("A card was left over: set it aside.")
KEY_LEFT_OVER = Notice("A key no longer fits, and was dropped.")


class Round(NamedTuple):
    start: Position
    setup: tuple[Setup, ...] = ()
    moves: tuple[Move, ...] = ()
    results: Results = ()


class Timeline(NamedTuple):
    past: tuple[Round, ...]
    current: Round
    now: Position
    waiting: tuple[Move, ...] = ()
    """Cards and keys that cannot be played yet, in the order that they came."""
    deferred: tuple[Setup, ...] = ()
    """What takes effect when the round under way has ended."""

    @property
    def under_way(self) -> bool:
        return self.now.play is not None or bool(self.waiting)


def starting_at(position: Position, past: tuple[Round, ...] = ()) -> Timeline:
    return Timeline(past, Round(position), position)


def prepare(game: AnyGame, line: Timeline, entry: Setup) -> tuple[Timeline, Results]:
    """Take an input that sets a round up, or keep it for the next if one is under way."""
    if line.under_way:
        _check_room(line.deferred)
        return line._replace(deferred=(*line.deferred, entry)), ()
    now, results = set_up(game, line.now, entry)
    start, setup, moves, earlier = line.current
    if type(entry) is Shuffle:
        moves = ()  # They can only be the last shoe's burnt cards.
    if len(setup) >= MOST_SETUP:
        # Forgetting the past keeps the cost of an input flat on a table that never deals.
        return Timeline((), Round(now._replace(cards=()), (), moves), now), results
    current = Round(start, (*setup, entry), moves, earlier + results)
    return Timeline(line.past, current, now), results


def play(game: AnyGame, line: Timeline, move: Move) -> tuple[Timeline, Results]:
    """Play a card, spin, roll or key, or have it wait its turn."""
    if game.deck:
        if _must_wait(game, line, move):
            _check_room(line.waiting)
            return line._replace(waiting=(*line.waiting, move)), ()
        if line.now.play is not None and (skipped := game.implied(line.now.play, move)):
            return _play_after(game, line, skipped, move)
    now, settled = advance(game, line.now, move)
    start, setup, moves, results = line.current
    if settled is None:
        current = Round(start, setup, (*moves, move), results)
        return Timeline(line.past, current, now, line.waiting, line.deferred), ()
    ended = Round(start, setup, (*moves, move), (*results, settled))
    following = starting_at(now, (*line.past[1 - REPAIRABLE_ROUNDS :], ended))
    if not (line.waiting or line.deferred):
        return following, (settled,)
    following, prepared = prepare_again(game, following, line.deferred)
    following, played = play_waiting(game, following, line.waiting, settled.round)
    return following, (settled, *prepared, *played)


def prepare_again(
    game: AnyGame, line: Timeline, setup: Iterable[Setup]
) -> tuple[Timeline, Results]:
    """These were accepted once, so the dealer is told of any that the table now refuses."""
    results: Results = ()
    for entry in setup:
        try:
            line, more = prepare(game, line, entry)
        except Refused as refusal:
            more = (Notice(f"An earlier {entry.type} no longer fits: {refusal}."),)
        results += more
    return line, results


def play_waiting(
    game: AnyGame, line: Timeline, moves: Iterable[Move], came_in_round: int
) -> tuple[Timeline, Results]:
    """Moves that waited may run on into later rounds, for the dealer may have dealt on."""
    results: Results = ()
    for move in moves:
        if line.now.night.round > came_in_round and not game.enough_in(line.now.felt):
            more: Results = (left_over(move),)  # Waiting again would shut the next bets out.
        else:
            line, more = play_again(game, line, move)
        results += more
    return line, results


def play_again(game: AnyGame, line: Timeline, move: Move) -> tuple[Timeline, Results]:
    """As `play`, for a move that was accepted once: what would be a refusal is a notice."""
    try:
        return play(game, line, move)
    except ImpossibleCard:
        line, results = play_again(game, line, Card(card=UNREAD))
        return line, (Notice("A card that this deck cannot hold now counts as unread."), *results)
    except Refused:
        return line, (left_over(move),)


def left_over(move: Move) -> Notice:
    return CARD_LEFT_OVER if isinstance(move, Card) else KEY_LEFT_OVER


def cards_among(moves: Iterable[Move]) -> list[Card]:
    return [move for move in moves if move.type == "card"]


def _must_wait(game: AnyGame, line: Timeline, move: Move) -> bool:
    now = line.now
    if unread_card(game, now) is not None:
        return True
    if now.play is not None:
        return game.is_early(now.play, move, len(cards_among(line.waiting)))
    if line.waiting:
        return True
    return type(move) is Card and not game.enough_in(now.felt) and not is_burning(game, now)


def _play_after(
    game: AnyGame, line: Timeline, skipped: Move, move: Move
) -> tuple[Timeline, Results]:
    number, as_keyed = line.now.night.round, line.current
    line, results = play(game, line, skipped)
    if line.now.night.round == number:
        if not _must_wait(game, line, move):
            # On record, a repair would press it even where the new cards do not imply it.
            line = line._replace(current=as_keyed)
        line, more = play(game, line, move)
    elif isinstance(move, Card):  # The skipped key ended the round, so this card opens the next.
        line, more = play_waiting(game, line, [move], number)
    else:
        more = ()
    return line, results + more


def _check_room(queue: tuple[object, ...]) -> None:
    if len(queue) >= MOST_WAITING:
        raise Refused(f"{MOST_WAITING} inputs are waiting already: repair the round or void it")
