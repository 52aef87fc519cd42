"""A game in progress: the engine's state, and what the controller knows about its results."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from controller.limits import write_json
from engine.game import AnyGame
from engine.inputs import Card, Correct, Input, Insert, Open, Roll, Spin, Undo, Void
from engine.results import Notice
from engine.snapshot import carry_over, dump, load
from engine.table import State, Table
from engine.view import public_view

Source: TypeAlias = Literal["device", "hand"]
Message: TypeAlias = dict[str, Any]

_UNMARKED = {"corrected": False, "by_hand": False}
_ROUNDS_MARKED = 20


@dataclass(frozen=True)
class Marks:
    """Which results were corrected, and which were entered by hand."""

    by_hand: bool = False
    """Of the round under way."""
    retracted: list[int] = field(default_factory=list)
    rounds: dict[str, dict[str, bool]] = field(default_factory=dict)

    def before(self, entry: Input, source: Source) -> Self:
        match entry:
            case Spin() | Roll():
                return replace(self, by_hand=source == "hand")
            case Card() | Correct() | Insert() if source == "hand":
                return replace(self, by_hand=True)
        return self

    def retracting(self, number: int) -> Self:
        by_hand = self.by_hand or self.of(number)["by_hand"]
        return replace(self, by_hand=by_hand, retracted=[*self.retracted, number])

    def settling(self, number: int, is_restored: bool) -> Self:
        by_hand = self.by_hand or (is_restored and self.of(number)["by_hand"])
        marks = {"corrected": number in self.retracted, "by_hand": by_hand}
        rounds = dict([*self.rounds.items(), (str(number), marks)][-_ROUNDS_MARKED:])
        retracted = [other for other in self.retracted if other != number]
        return replace(self, by_hand=False, retracted=retracted, rounds=rounds)

    def after(self, entry: Input) -> "Marks":
        if isinstance(entry, Open):
            return Marks()
        return replace(self, by_hand=False) if isinstance(entry, Void) else self

    def of(self, number: int) -> dict[str, bool]:
        return self.rounds.get(str(number), _UNMARKED)


class Step(NamedTuple):
    play: "Play"
    results: list[Message]
    notices: list[str]


@dataclass(frozen=True)
class Play:
    """Immutable and pure, like the engine: it changes only when the journal has the input."""

    table: Table
    state: State
    marks: Marks = field(default_factory=Marks)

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
        return write_json({"engine": dump(self.table, self.state), "marks": vars(self.marks)})

    def written_rules(self) -> str:
        return write_json(self.game.rules.model_dump(mode="json"))

    def plays(self, game: AnyGame) -> bool:
        return (game.name, game.rules) == (self.game.name, self.game.rules)

    def switched_to(self, game: AnyGame) -> "Play":
        table = Table(game)
        marks = self.marks if game.name == self.game.name else Marks()
        return Play(table, carry_over(self.table, self.state, table), marks)

    def apply(self, entry: Input, source: Source) -> Step:
        """Raises Refused."""
        state, outcomes = self.table.apply(self.state, entry)
        marks = self.marks.before(entry, source)
        results = [each.to_json() for each in outcomes if not isinstance(each, Notice)]
        for result in results:
            if result["type"] == "retracted":
                marks = marks.retracting(result["round"])
            elif result["type"] == "settled":
                marks = marks.settling(result["round"], is_restored=isinstance(entry, Undo))
                result |= marks.of(result["round"])
        notices = [each.text for each in outcomes if isinstance(each, Notice)]
        return Step(Play(self.table, state, marks.after(entry)), results, notices)

    def view(self) -> Message:
        view = public_view(self.table, self.state)
        last = view["last"] and view["last"] | self.marks.of(view["last"]["round"])
        return view | {"last": last, "retracted": min(self.marks.retracted, default=None)}
