"""A repair edits the inputs of a round, and replays it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from engine.game import AnyGame, Move
from engine.inputs import Card, Correct, Discard, Insert, Roll, Seats, Spin, Void
from engine.position import is_burning, public_hands, unread_card
from engine.refusal import Refused
from engine.results import Commission, Notice, Results
from engine.seating import Setup
from engine.shoe import why_impossible
from engine.timeline import (
    CARD_LEFT_OVER,
    KEY_LEFT_OVER,
    Round,
    Timeline,
    cards_among,
    left_over,
    play,
    play_again,
    play_waiting,
    prepare_again,
    starting_at,
)

Repair = Void | Correct | Discard | Insert | Seats


class Repaired(NamedTuple):
    line: Timeline
    withdrawn: Results
    added: Results


class _Script(NamedTuple):
    """One round as it will be replayed, with all that came after it."""

    past: tuple[Round, ...]
    round: Round
    later_setup: tuple[Setup, ...]
    waiting: tuple[Move, ...]
    published: Results

    def with_moves(self, moves: tuple[Move, ...]) -> "_Script":
        return self._replace(round=self.round._replace(moves=moves))


def repair(game: AnyGame, line: Timeline, entry: Repair) -> Repaired:
    if isinstance(entry, Correct) and entry.card is None:
        return _land_again(game, line, entry)
    script = _script(line)
    if line.now.play is not None and unread_card(game, line.now) is None:
        script = _keys_after_spare_cards(script)
    match entry:
        case Void():
            script = _voided(game, script)
        case Seats():
            setup = (*script.round.setup, entry)
            script = script._replace(round=script.round._replace(setup=setup))
        case Discard():
            script = _edit_card(script, entry.index, lambda _: ())
        case Insert():
            script = _inserted(game, script, entry)
        case Correct(index=int(index), card=str(face)):
            script = _edit_card(script, index, lambda _: (Card(card=face),))
    line, results = _replay_round(game, script)
    if isinstance(entry, Correct | Insert) and entry.index and entry.card:
        _check_named_card(game, line, script, entry.index, entry.card)
    line, prepared = prepare_again(game, line, script.later_setup)
    line, played = play_waiting(game, line, script.waiting, script.round.start.night.round)
    return _what_changed(line, script.published, results + prepared + played)


def has_round_to_repair(line: Timeline) -> bool:
    return bool(line.current.moves or line.waiting or line.past)


def _script(line: Timeline) -> _Script:
    """The round under way, or else the last."""
    current = line.current
    if not has_round_to_repair(line):
        raise Refused("there is no round to repair")
    if current.moves or line.waiting:
        return _Script(line.past, current, line.deferred, line.waiting, current.results)
    last = line.past[-1]
    return _Script(line.past[:-1], last, current.setup, (), last.results + current.results)


def _keys_after_spare_cards(script: _Script) -> _Script:
    """Keys overtake the spare cards after a complete deal, but a repair may need those first."""
    moves, spare = script.round.moves, script.waiting
    if not 0 < len(spare) < len(cards_among(moves)):
        return script  # A whole deal's worth may be the next round, which the keys came before.
    dealt = 1 + max(place for place, move in enumerate(moves) if move.type == "card")
    return script.with_moves(moves[:dealt])._replace(waiting=spare + moves[dealt:])


def _voided(game: AnyGame, script: _Script) -> _Script:
    """The burn is not dealt again after a misdeal, unless it is all there is to abandon."""
    dealt, script = script.round.moves + script.waiting, script._replace(waiting=())
    line, _ = prepare_again(game, starting_at(script.round.start), script.round.setup)
    for move in dealt:
        if not is_burning(game, line.now) and unread_card(game, line.now) is None:
            return script.with_moves(line.current.moves)
        line, _ = play_again(game, line, move)
    return script.with_moves(())


def _edit_card(script: _Script, index: int, edit: Callable[[Move], tuple[Move, ...]]) -> _Script:
    """Put what `edit` returns in the place of the round's card with this number."""
    played = len(script.round.moves)
    moves = script.round.moves + script.waiting
    places = [place for place, move in enumerate(moves) if isinstance(move, Card)]
    if index > len(places):
        raise Refused(f"there is no card {index}: the round has {len(places)}")
    place = places[index - 1]
    replacement = edit(moves[place])
    moves = moves[:place] + replacement + moves[place + 1 :]
    if place < played:
        played += len(replacement) - 1
    return script.with_moves(moves[:played])._replace(waiting=moves[played:])


def _inserted(game: AnyGame, script: _Script, entry: Insert) -> _Script:
    if not game.deck:
        raise Refused(f"{game.title} has no cards")
    card = Card(card=entry.card)
    if entry.index != len(cards_among(script.round.moves + script.waiting)) + 1:
        return _edit_card(script, entry.index, lambda following: (card, following))
    if script.waiting:
        return script._replace(waiting=(*script.waiting, card))
    return script.with_moves((*script.round.moves, card))


def _land_again(game: AnyGame, line: Timeline, entry: Correct) -> Repaired:
    """Correct the last spin or roll, even when betting has closed for the next."""
    if not line.past:
        raise Refused("there is no spin or roll to correct")
    *past, last = line.past
    redone, prepared = prepare_again(game, starting_at(last.start, tuple(past)), last.setup)
    landing = Roll(dice=entry.dice) if entry.dice else Spin(stop=entry.stop or "")
    redone, settled = play(game, redone, landing)
    redone, kept = prepare_again(game, redone, line.current.setup)
    for key in line.current.moves:
        redone, _ = play(game, redone, key)
    published = last.results + line.current.results
    return _what_changed(
        redone._replace(deferred=line.deferred), published, prepared + settled + kept
    )


def _replay_round(game: AnyGame, script: _Script) -> tuple[Timeline, Results]:
    """Cards that were dealt in this round never run over into the next."""
    start = script.round.start
    line, results = prepare_again(game, starting_at(start, script.past), script.round.setup)
    for move in script.round.moves:
        line, ended = _end_by_implied_key(game, line, move)
        if line.now.night.round > start.night.round or _is_surplus(game, line, move):
            more: Results = (left_over(move),)
        else:
            line, more = play_again(game, line, move)
        results += ended + more
    return line, results


def _end_by_implied_key(game: AnyGame, line: Timeline, move: Move) -> tuple[Timeline, Results]:
    """Press the key that this move implies, if that ends the round."""
    with suppress(Refused):
        if _is_in_play(line) and (skipped := game.implied(line.now.play, move)):
            ended, results = play(game, line, skipped)
            if ended.now.night.round > line.now.night.round:
                return ended, results
    return line, ()


def _is_surplus(game: AnyGame, line: Timeline, move: Move) -> bool:
    return _is_in_play(line) and game.is_early(line.now.play, move, 0)


def _is_in_play(line: Timeline) -> bool:
    return line.now.play is not None and not line.waiting


def _check_named_card(
    game: AnyGame, line: Timeline, script: _Script, index: int, face: str
) -> None:
    """The card that a repair names is refused if it is impossible and lies face up."""
    faces = [move.card for move in cards_among(script.round.moves)]
    reason = why_impossible(game, face, faces[: index - 1] + faces[index:])
    last = line.now.night.last
    is_over = last is not None and last.round == script.round.start.night.round
    hands = last.hands if last and is_over else public_hands(game, line.now)
    if reason and any(number == index and shown for hand in hands for number, shown in hand.cards):
        raise Refused(reason)


def _what_changed(line: Timeline, published: Results, replayed: Results) -> Repaired:
    """Leave out the commission and notices that the replay merely repeats."""
    withdrawn, added = list(published), list(replayed)
    for result in published:
        if isinstance(result, Commission | Notice) and result in added:
            withdrawn.remove(result)
            added.remove(result)
    for notice, plural in (
        (CARD_LEFT_OVER, "{} cards were left over: set them aside."),
        (KEY_LEFT_OVER, "{} keys no longer fit, and were dropped."),
    ):
        if (count := added.count(notice)) > 1:
            added = [result for result in added if result != notice]
            added.append(Notice(plural.format(count)))
    return Repaired(line, tuple(withdrawn), tuple(added))
