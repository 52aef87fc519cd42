"""The journal's format, and how a file of it is made and opened."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from controller.errors import CannotStart

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"FELT")
_TABLES = """
CREATE TABLE journal (epoch TEXT NOT NULL);
CREATE TABLE inputs (
    number INTEGER PRIMARY KEY, id TEXT, source TEXT NOT NULL, clock REAL NOT NULL,
    input TEXT NOT NULL
);
CREATE UNIQUE INDEX input_ids ON inputs (id) WHERE id IS NOT NULL;
CREATE TABLE results (seq INTEGER PRIMARY KEY, input INTEGER NOT NULL, result TEXT NOT NULL);
CREATE TABLE rules (after_input INTEGER NOT NULL, game TEXT NOT NULL, rules TEXT NOT NULL);
CREATE TABLE snapshot (after_input INTEGER NOT NULL, snapshot TEXT NOT NULL);
"""


def create(path: Path, game: str, rules: str, snapshot: str) -> None:
    """The file appears whole or not at all, so a half-made one is never taken for damage."""
    draft = path.with_name("new-journal")
    for leftover in path.parent.glob(f"{draft.name}*"):
        leftover.unlink()
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(
            f"BEGIN; PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {VERSION};"
            + _TABLES
        )
        database.execute("INSERT INTO journal VALUES (?)", (secrets.token_hex(8),))
        database.execute("INSERT INTO rules VALUES (0, ?, ?)", (game, rules))
        database.execute("INSERT INTO snapshot VALUES (0, ?)", (snapshot,))
        database.commit()
        database.execute("PRAGMA journal_mode = WAL")
    draft.rename(path)


def open_to_write(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=1, check_same_thread=False)
    database.execute("PRAGMA synchronous = FULL")
    # Checkpoints are made with the snapshots, where they delay no result.
    database.execute("PRAGMA wal_autocheckpoint = 0")
    # Old pages are seldom read again, and the usual 2 MiB would take all night to fill.
    database.execute("PRAGMA cache_size = -256")
    return database


def open_to_read(path: Path) -> sqlite3.Connection:
    """Changes nothing in the journal. Raises sqlite3.DatabaseError if it is not one."""
    # SQLite would take an empty file for a new database, and delete the log beside it.
    if path.stat().st_size == 0:
        raise sqlite3.DatabaseError("the file is empty")
    database = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
    try:
        _check_format(database, path)
    except BaseException:
        database.close()
        raise
    return database


def _check_format(database: sqlite3.Connection, path: Path) -> None:
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise sqlite3.DatabaseError("it is not a Feltline journal")
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise CannotStart(
            f"{path}: this journal is version {version}, from a newer Feltline, and this one "
            f"reads up to version {VERSION}: upgrade Feltline, or use another --data"
        )
