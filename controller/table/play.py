"""A game in progress: the engine's state, and what the controller knows about its results."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from controller.limits import write_json
from controller.table.marks import UNMARKED, Marks
from engine.carry_over import carry_over
from engine.game import AnyGame
from engine.inputs import Input, Next
from engine.refusal import Refused
from engine.results import Notice, Retracted, Settled
from engine.snapshot import dump, load
from engine.table import State, Table
from engine.view import public_view

Source: TypeAlias = Literal["device", "hand"]
Message: TypeAlias = dict[str, Any]


class Step(NamedTuple):
    play: "Play"
    results: list[Message]
    notices: list[str]


@dataclass(frozen=True)
class Play:
    """Immutable and pure, like the engine: it changes only when the journal has the input."""

    table: Table
    state: State
    marks: Marks = UNMARKED

    @classmethod
    def start(cls, game: AnyGame) -> Self:
        table = Table(game)
        return cls(table, table.start())

    @classmethod
    def restore(cls, game: AnyGame, snapshot: str) -> Self:
        table, saved = Table(game), json.loads(snapshot)
        return cls(table, load(table, saved["engine"]), Marks(**saved["marks"]))

    @property
    def game(self) -> AnyGame:
        return self.table.game

    def snapshot(self) -> str:
        return write_json({"engine": dump(self.table, self.state), "marks": self.marks._asdict()})

    def written_rules(self) -> str:
        return write_json(self.game.rules.model_dump(mode="json"))

    def plays(self, game: AnyGame) -> bool:
        return (game.name, game.rules) == (self.game.name, self.game.rules)

    def switched_to(self, game: AnyGame) -> "Play":
        """Raises Refused, unless it is between rounds."""
        table = Table(game)
        marks = self.marks if game.name == self.game.name else UNMARKED
        return Play(table, carry_over(self.table, self.state, table), marks)

    def apply(self, entry: Input, source: Source) -> Step:
        """Raises Refused."""
        if entry.type == "next" and entry.id is None:
            return self._after_next
        return self._step(entry, by_hand=source == "hand")

    def look_ahead(self) -> None:
        """Work out NEXT while the dealer reaches for it, since a showdown is the slowest step."""
        if self.view()["next"]:
            with suppress(Refused):
                self.apply(Next(), "device")

    def view(self) -> Message:
        """Shared between callers, so treat it as read-only."""
        return self._view

    @cached_property
    def _after_next(self) -> Step:
        return self._step(Next(), by_hand=False)

    def _step(self, entry: Input, by_hand: bool) -> Step:
        state, outcomes = self.table.apply(self.state, entry)
        marks = self.marks.before(entry, by_hand)
        results, notices = [], []
        for outcome in outcomes:
            if isinstance(outcome, Notice):
                notices.append(outcome.text)
                continue
            result = outcome.to_json()
            if isinstance(outcome, Retracted):
                marks = marks.retracting(outcome.round)
            elif isinstance(outcome, Settled):
                marks = marks.settling(outcome.round, is_restored=entry.type == "undo")
                result |= marks.of(outcome.round)
            results.append(result)
        return Step(Play(self.table, state, marks.after(entry)), results, notices)

    @cached_property
    def _view(self) -> Message:
        view = public_view(self.table, self.state)
        last = view["last"] and view["last"] | self.marks.of(view["last"]["round"])
        return view | {"last": last, "retracted": min(self.marks.retracted, default=None)}
