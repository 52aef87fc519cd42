"""Reads one night out of a table's journal or a hub's record, and says what it could not read."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from controller.errors import CannotStart
from controller.hub.record import RECORD, Gap, read_events, read_gaps, read_record
from controller.journal.directory import JOURNAL
from controller.journal.schema import open_to_read
from controller.report.results import RESULT, Result

_LAST_INPUT = 2**63 - 1


class Wanted(NamedTuple):
    """Every night, or else the last with one of these names or, with no names, the last of all."""

    names: Collection[str] = ()
    everything: bool = False


@dataclass
class Source:
    is_hub: bool
    night: str | None = None
    results: list[Result] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    unreadable: int = 0
    is_cut_short: bool = False
    follows_damage: bool = False

    def add(self, published: object) -> None:
        try:
            self.results.append(RESULT.validate_python(published))
        except ValidationError:
            self.unreadable += 1


def read_source(folder: Path, wanted: Wanted) -> Source:
    """Raises CannotStart."""
    if folder.name in (RECORD, JOURNAL):
        folder = folder.parent
    try:
        if (folder / RECORD).is_file():
            return _read_record(folder, wanted)
        if (folder / JOURNAL).is_file():
            return _read_journal(folder, wanted)
    except (OSError, sqlite3.Error, ValueError) as error:
        raise CannotStart(
            f"{folder}: cannot be read ({error}): run this as its owner, or on a copy of it"
        ) from None
    raise CannotStart(
        f"{folder}: no journal or record is here: name a table's or a hub's data directory"
    )


def _choose(nights: list[str], wanted: Wanted, folder: Path) -> int | None:
    """The night's index, or None for all that there is."""
    if wanted.everything or not nights:
        return None
    for index in reversed(range(len(nights))):
        if not wanted.names or nights[index] in wanted.names:
            return index
    asked, held = ('", "'.join(dict.fromkeys(names)) for names in (wanted.names, nights))
    raise CannotStart(f'{folder}: has no night "{asked}": choose from "{held}" with --night')


def _read_record(folder: Path, wanted: Wanted) -> Source:
    events = read_events(folder)
    index = _choose(events, wanted, folder)
    source = Source(is_hub=True, night=None if index is None else events[index])
    for published in read_record(folder, source.night):
        source.add(published)
    held = {(result.table, result.epoch, result.seq) for result in source.results}
    source.gaps = [
        gap
        for gap in read_gaps(folder)
        # A gap is filed under the night in which it ends, and may have begun in this one.
        if source.night in (None, gap.event) or (gap.table, gap.epoch, gap.first - 1) in held
    ]
    return source


def _read_journal(folder: Path, wanted: Wanted) -> Source:
    source = Source(is_hub=False)
    with closing(open_to_read(folder / JOURNAL)) as database:
        openings = _openings(database)
        first, last = 0, _LAST_INPUT
        if (index := _choose([name for _, name in openings], wanted, folder)) is None:
            source.follows_damage = any(folder.glob("damaged-*"))
        else:
            first, source.night = openings[index]
            last = min((number for number, _ in openings[index + 1 :]), default=last)
        query = "SELECT result FROM results WHERE input BETWEEN ? AND ? ORDER BY seq"
        try:
            for (text,) in database.execute(query, (first, last)):
                source.add(json.loads(text))
        except (sqlite3.DatabaseError, ValueError):
            source.is_cut_short = True
    return source


def _openings(database: sqlite3.Connection) -> list[tuple[int, str]]:
    """The number and name of each `open` input that was not undone."""
    standing: list[tuple[int, str, str]] = []
    query = (
        "SELECT number, json_extract(input, '$.type'), json_extract(input, '$.event') "
        "FROM inputs ORDER BY number"
    )
    for number, kind, event in database.execute(query):
        if kind == "undo":
            del standing[-1:]
        else:
            standing.append((number, kind, event or ""))
    return [(number, event) for number, kind, event in standing if kind == "open"]
