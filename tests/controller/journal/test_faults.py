import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from controller.errors import CannotStart
from controller.journal.history import published_results
from tests.rigs.waiting import until

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def spin(table, times):
    for number in range(times):
        table.enter(type="spin", stop=number % 37)
    until(lambda: table.table.journal.delivered.seq == table.state()["seq"])


def change(journal, script):
    with closing(sqlite3.connect(journal)) as database:
        database.executescript(script)


def pragma(table, setting):
    """Makes SQLite itself answer as it does on a bad disk."""
    journal = table.table.journal
    table.table.writer.call(
        lambda: journal._database.execute(f"PRAGMA {setting}").fetchall()
    ).result()


def overwrite_a_page(data):
    return data[:-4096] + b"\xa5" * 4096


@pytest.mark.parametrize(
    "damage",
    [overwrite_a_page, lambda data: data[:-6000], lambda _: b"", lambda _: b"not a journal" * 99],
    ids=["page", "cut short", "emptied", "replaced"],
)
def test_a_damaged_journal_is_set_aside_and_never_overwritten(start_table, data, damage):
    journal, kept, epochs = data / "journal.sqlite", {}, set()
    for folder in ("damaged-1", "damaged-2"):
        table = start_table("roulette")
        spin(table, 12)
        epochs.add(table.state()["epoch"])
        table.stop()
        kept[folder] = damage(journal.read_bytes())
        journal.write_bytes(kept[folder])

    table = start_table("roulette")
    assert "damaged-2" in table.notices()
    assert "damaged-2" in table.health()["problems"][0]
    assert len(epochs | {table.state()["epoch"]}) == 3
    spin(table, 1)
    assert {folder: (data / folder / journal.name).read_bytes() for folder in kept} == kept


def test_a_log_that_has_lost_published_results_starts_a_new_epoch(start_table, data, tmp_path):
    table = start_table("roulette")
    spin(table, 10)
    torn = table.table.writer.call(lambda: shutil.copytree(data, tmp_path / "torn")).result()
    log = torn / "journal.sqlite-wal"
    log.write_bytes(half := log.read_bytes()[: log.stat().st_size // 2 + 7])

    after = start_table("roulette", data="torn")
    assert "last results are missing" in after.notices()
    assert after.state()["epoch"] != table.state()["epoch"]
    assert 1 < after.state()["round"] < 11
    assert (torn / "damaged-1" / log.name).read_bytes() == half


def test_a_write_torn_by_a_power_cut_loses_nothing_acknowledged(start_table, data, tmp_path):
    table = start_table("roulette")
    spin(table, 3)
    torn = table.table.writer.call(lambda: shutil.copytree(data, tmp_path / "torn")).result()
    with (torn / "journal.sqlite-wal").open("ab") as log:
        log.write(b"\x07" * 5000)
    assert start_table("roulette", data="torn").state() == table.state()


def test_a_full_disk_spends_the_reserve_then_refuses_until_there_is_room(start_table, data):
    table = start_table("roulette")
    pragma(table, "max_page_count = 1")
    answers = [table.post(type="spin", stop="17") for _ in range(20)]
    taken = sum(answer.status_code == 200 for answer in answers)
    assert answers[-1].status_code == 503
    assert "free some space" in answers[-1].json()["reason"]
    assert not (data / "reserve").exists()
    assert table.state()["round"] == taken + 1

    pragma(table, "max_page_count = 100000")
    table.enter(type="spin", stop="17")
    seqs = [json.loads(result)["seq"] for result in published_results(data)]
    assert seqs == list(range(1, taken + 2))


def test_a_disk_that_turns_read_only_is_named_to_the_dealer_and_in_health(start_table):
    table = start_table("roulette")
    pragma(table, "query_only = ON")
    answer = table.post(type="spin", stop="17")
    assert (answer.status_code, table.state()["last"]) == (503, None)
    assert "read-only" in answer.json()["reason"]
    until(lambda: "read-only" in "".join(table.health()["problems"]))


def test_a_data_directory_that_cannot_be_made_is_refused(start_table, data):
    data.write_text("a file")
    with pytest.raises(CannotStart, match="cannot keep a journal here"):
        start_table("roulette")


@pytest.mark.parametrize(
    "script",
    [
        "PRAGMA user_version = 99",
        "UPDATE snapshot SET snapshot = json_set(snapshot, '$.engine.version', 99)",
    ],
)
def test_a_newer_journal_is_refused_by_name_and_left_alone(start_table, data, script):
    start_table("roulette").stop()
    journal = data / "journal.sqlite"
    change(journal, script)
    before = journal.read_bytes()
    with pytest.raises(CannotStart, match=r"journal\.sqlite: .* version 99, from a newer Feltline"):
        start_table("roulette")
    assert journal.read_bytes() == before


def test_a_version_1_journal_opens_in_mid_round(start_table, data):
    data.mkdir()
    change(data / "journal.sqlite", (SAMPLES / "version-1.sql").read_text())
    table = start_table("baccarat")
    assert table.post(type="bet", seat=1, spot="banker", amount=20, id="tap-1").json()["repeat"]
    for card in ("3d", "Qs"):
        table.enter(type="card", card=card)
    results = [json.loads(result) for result in published_results(data)]
    assert [(r["seq"], r["nets"]) for r in results] == [(1, {}), (2, {"1": 20})]
