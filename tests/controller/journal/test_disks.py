"""`feltline run` on disks that really fill up, or really refuse to be written."""

import resource
from contextlib import suppress
from pathlib import Path

import pytest

from tests.rigs.feltline import Api, run_table, table_file
from tests.rigs.namespaces import unshared
from tests.rigs.subscriber import Subscriber
from tests.rigs.waiting import PATIENCE, until

BY_HAND = "so nothing counts here: deal and pay by hand, and call the technician."


@pytest.fixture
def run_on_tmpfs(keep, tmp_path):
    """Gives the server, and the way from here into the disk that only it has mounted."""

    def run(options):
        disk = tmp_path / "disk"
        disk.mkdir()
        script = f'mount -t tmpfs -o {options} tmpfs "$0" && exec "$@"'
        prefix = [*unshared("--mount"), "sh", "-c", script, disk]
        server = keep(run_table(table_file(tmp_path, "roulette"), disk / "data", prefix=prefix))
        return server, Path(f"/proc/{server.process.pid}/root{disk}")

    return run


def fill(file):
    with suppress(OSError), file.open("ab", buffering=0) as hog:
        while True:
            hog.write(bytes(2**20))


def spin_until(table, condition):
    return until(lambda: condition(answer := table.post(type="spin", stop="17")) and [answer])[0]


def problems(table):
    return " ".join(table.health()["problems"])


def test_a_full_disk_warns_then_refuses_then_recovers_with_nothing_lost(keep, run_on_tmpfs):
    server, disk = run_on_tmpfs("size=32m")
    table = Api(server.url, disk / "data")
    subscriber = keep(Subscriber(server.mqtt_port))
    until(lambda: subscriber.payloads("/status"))

    fill(disk / "hog")
    for _ in range(20):
        table.enter(type="spin", stop="17")
    assert table.notices() == "The disk is nearly full: deal on, and tell the technician."

    fill(disk / "hog")
    refusal = spin_until(table, lambda answer: answer.status_code == 503)
    assert refusal.json()["reason"] == f"the disk is full, {BY_HAND}"
    until(lambda: table.notices() == f"The disk is full, {BY_HAND}")
    until(lambda: "free some space" in problems(table))
    assert table.state()["disk_failed"]

    (disk / "hog").unlink()
    table.enter(type="spin", stop="17")
    until(lambda: table.notices() == "")
    assert not table.state()["disk_failed"]
    assert (disk / "data" / "reserve").exists()
    taken = table.state()["round"] - 1
    assert [result["seq"] for result in subscriber.results(taken)] == list(range(1, taken + 1))


def test_a_table_does_not_start_on_a_read_only_disk_and_says_why(run_on_tmpfs):
    server, _ = run_on_tmpfs("ro")
    assert server.process.wait(PATIENCE) == 2
    assert "cannot keep a journal here (Read-only file system)" in server.output


def test_nor_does_it_start_there_with_a_journal_that_could_be_read(keep, tmp_path):
    file, data = table_file(tmp_path, "roulette"), tmp_path / "data"
    with run_table(file, data) as killed:
        Api(killed.url, data).enter(type="spin", stop="17")
    (data / "reserve").unlink()
    script = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"'
    server = keep(run_table(file, data, prefix=[*unshared("--mount"), "sh", "-c", script, data]))
    assert server.process.wait(PATIENCE) == 2
    assert "cannot keep a journal here (Read-only file system)" in server.output


def test_a_disk_that_stops_taking_writes_shows_no_card_that_it_cannot_keep(keep, tmp_path, port):
    shoe = {"driver": "line_shoe", "port": str(port.path)}
    server = keep(run_table(table_file(tmp_path, "baccarat", devices=[shoe]), tmp_path / "data"))
    table = Api(server.url, tmp_path / "data")
    table.enter(type="card", card="9h")

    # A disk cannot be made read-only under open files, but this fails every write just the same.
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    port.write(b"2c\r\n")
    until(lambda: table.notices().endswith(f"The disk is read-only or failing, {BY_HAND}"))
    until(lambda: "use a spare Pi" in problems(table))
    assert len(table.state()["cards"]) == 1

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    table.enter(type="card", card="2c")
    until(lambda: table.notices().endswith("were not seen: enter them by hand."))
    assert "The disk is read-only" not in table.notices()
