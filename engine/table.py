"""The engine's one entrance: `state, results = table.apply(state, entry)`."""

from typing import NamedTuple

from engine.game import AnyGame
from engine.inputs import (
    Act,
    Bet,
    Button,
    Card,
    Correct,
    Discard,
    Input,
    Insert,
    Leave,
    Next,
    Open,
    Roll,
    Seats,
    Shuffle,
    Sit,
    Spin,
    Void,
)
from engine.position import Night, empty_table
from engine.refusal import Refused
from engine.repairs import repair
from engine.results import Commission, Notice, Results, Settled, taken_back
from engine.seating import Setup, check_limits, check_seats, set_up
from engine.timeline import REPAIRABLE_ROUNDS, Timeline, play, prepare, starting_at

MOST_UNDO_STEPS = 3000
_SENSED = {"shoe": "card", "roulette": "spin", "money_wheel": "spin", "dice": "roll"}
_EQUIPMENT = {"card": "cards", "spin": "wheel", "roll": "dice"}


class Step(NamedTuple):
    """An input that still stands, with all that it takes to undo it."""

    entry: Input
    before: Timeline
    withdrawn: Results
    added: Results


class State(NamedTuple):
    """Immutable, and full of face-down cards: show only `engine.view.public_view` of it."""

    line: Timeline
    steps: tuple[Step, ...] = ()

    @property
    def under_way(self) -> bool:
        return self.line.under_way


class Table:
    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def start(self) -> State:
        return State(starting_at(empty_table(self.game, Night())))

    def apply(self, state: State, entry: Input) -> tuple[State, Results]:
        """Raises `Refused` for an input that the table cannot take."""
        game, line = self.game, state.line
        withdrawn: Results = ()
        if type(entry) is Card or type(entry) is Roll or type(entry) is Spin:
            self._check_sensor(entry.type)
            line, added = play(game, line, entry)
        elif type(entry) is Next or (
            type(entry) is Act and entry.action not in game.between_round_actions
        ):
            line, added = play(game, line, entry)
        elif isinstance(entry, Bet | Sit | Leave | Button | Shuffle | Act):
            line, added = self._prepare(line, entry)
        elif isinstance(entry, Seats):
            check_seats(game, entry.dealt_in)
            if line.under_way:
                line, withdrawn, added = repair(game, line, entry)
            else:
                line, added = prepare(game, line, entry)
        elif isinstance(entry, Void | Correct | Discard | Insert):
            if isinstance(entry, Correct) and entry.card is None:
                self._check_sensor("roll" if entry.dice else "spin")
            line, withdrawn, added = repair(game, line, entry)
        elif isinstance(entry, Open):
            line = starting_at(empty_table(game, Night(line.now.night.round, entry.event)))
            added = ()
        else:
            return _undo(state)
        steps = _within_reach((*state.steps, Step(entry, state.line, withdrawn, added)), line)
        return State(line, steps), taken_back(withdrawn) + added if withdrawn else added

    def _check_sensor(self, kind: str) -> None:
        """Even while play waits, what belongs to another game is refused at once."""
        if kind != _SENSED[self.game.sensor]:
            raise Refused(f"{self.game.title} has no {_EQUIPMENT[kind]}")

    def _prepare(self, line: Timeline, entry: Setup) -> tuple[Timeline, Results]:
        if not isinstance(entry, Shuffle | Seats) and entry.seat is not None:
            check_seats(self.game, [entry.seat])
        if line.under_way:
            return self._defer(line, entry)
        if type(entry) is Bet:
            check_limits(self.game, line.now.felt, entry)
        return prepare(self.game, line, entry)

    def _defer(self, line: Timeline, entry: Setup) -> tuple[Timeline, Results]:
        if isinstance(entry, Bet | Act):
            raise Refused("betting is closed until this round ends")
        if isinstance(entry, Shuffle):
            raise Refused("shuffle between rounds: finish this one, or void it")
        if isinstance(entry, Sit) and entry.stack is not None:
            is_leaving = any(type(e) is Leave and e.seat == entry.seat for e in line.deferred)
            if entry.seat in line.now.felt.seats_in() and not is_leaving:
                raise Refused(f"seat {entry.seat} is in this round: set its stack afterwards")
        set_up(self.game, line.now, entry)  # Refuses now what could never take effect.
        line, _ = prepare(self.game, line, entry)
        return line, (Notice("That takes effect when this round ends."),)


def _undo(state: State) -> tuple[State, Results]:
    if not state.steps:
        raise Refused("there is nothing to undo")
    step = state.steps[-1]
    restored = tuple(each for each in step.withdrawn if isinstance(each, Settled | Commission))
    return State(step.before, state.steps[:-1]), taken_back(step.added) + restored


def _within_reach(steps: tuple[Step, ...], line: Timeline) -> tuple[Step, ...]:
    """Forgetting old steps keeps the cost of an input flat all night."""
    oldest_round = line.now.night.round - REPAIRABLE_ROUNDS
    first = max(0, len(steps) - MOST_UNDO_STEPS)
    while first < len(steps) - 1 and steps[first].before.now.night.round < oldest_round:
        first += 1
    return steps[first:]
