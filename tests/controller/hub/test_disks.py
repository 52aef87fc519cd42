"""A hub and its tables on disks that fill up, or that spoil a file."""

import subprocess
from pathlib import Path

import pytest

from tests.controller.journal.test_disks import fill
from tests.rigs.feltline import Server
from tests.rigs.hub import Technician, event_text
from tests.rigs.namespaces import unshared
from tests.rigs.waiting import PATIENCE, until

pytestmark = pytest.mark.needs("mosquitto")


@pytest.fixture
def small_disk(tmp_path):
    """What goes before a command so that it has a disk at `disk`, and the way into it from here."""
    disk = tmp_path / "disk"
    disk.mkdir()
    script = 'mount -t tmpfs -o size=24m tmpfs "$0" && echo && read _'
    command = [*unshared("--mount"), "sh", "-c", script, disk]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        prefix = ["nsenter", f"--target={holder.pid}", "-U", "-m", "--preserve-credentials"]
        yield prefix, Path(f"/proc/{holder.pid}/root{disk}")


@pytest.mark.needs("nsenter")
def test_a_hub_on_a_full_disk_still_announces_and_starts_again(keep, tmp_path, small_disk):
    (prefix, disk), event = small_disk, tmp_path / "event.toml"
    event.write_text(event_text({"r1": "roulette"}))
    command = ("hub", event, "--data", tmp_path / "disk/hub", "--mqtt-port", 0)
    server = keep(Server(*command, prefix=prefix))
    hub = Technician(server.url, disk / "hub")

    fill(disk / "hog")
    hub.order("show", announcement="Supper is served")
    assert hub.status()["show"]["announcement"] == "Supper is served"
    assert "cannot be saved (No space left on device)" in " ".join(hub.status()["problems"])

    server.process.kill()
    server.process.wait(PATIENCE)
    hub = Technician(keep(Server(*command, prefix=prefix)).url, disk / "hub")
    hub.order("show", scene="hold")
    assert "cannot be saved" not in " ".join(hub.status()["problems"])


def test_a_damaged_show_is_set_aside_and_the_hub_starts(hub):
    hub.stop()
    (hub.data / "show.json").write_text('{"ver')
    assert "show.json was damaged" in " ".join(hub.start().status()["problems"])
    assert (hub.data / "damaged-1/show.json").read_text() == '{"ver'


@pytest.mark.parametrize("name", ["part.json", "membership.json"])
def test_a_table_with_a_damaged_file_from_its_hub_plays_on_and_keeps_its_night(hub, name):
    table = hub.joined("r1", "roulette")
    table.enter(type="spin", stop="17")
    table.stop()
    until(lambda: not hub.row("r1")["live"])
    # A later night, so that the event's opening is not known for a repeat.
    hub.file.write_text(event_text({"r1": "roulette"}, title="Summer ball"))
    table = hub.member("r1", "roulette")
    until(lambda: table.state()["event"] == "Summer ball")
    table.enter(type="spin", stop="18")
    until(lambda: hub.record("Summer ball"))
    table.stop()
    (table.data / name).write_text('{"ver')

    until(lambda: not hub.row("r1")["live"])
    table = hub.member("r1", "roulette")
    table.enter(type="spin", stop="19")
    if name == "membership.json":
        hub.order("admit", code=hub.code_of("r1"), table="r1")
    until(lambda: table.health()["room"]["event"] == "Summer ball")
    until(lambda: [each["mark"] for each in hub.record("Summer ball")] == ["18", "19"])
    assert len(table.state()["recent"]) == 2
    assert (table.data / "damaged-1" / name).read_text() == '{"ver'
