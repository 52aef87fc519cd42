import subprocess
import sys
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from controller.cli import main
from drivers.shoe.deck_map import read_deck_map, write_deck_map
from drivers.simulated_port import SimulatedPort
from engine.cards import spoken

ORDER = [rank + suit for suit in "shdc" for rank in "A23456789TJQK"]
CODES = {f"{place:04}": face for place, face in enumerate(ORDER)}


class Technician:
    def __init__(self, process, port):
        self.process, self.port = process, port

    def reads(self, words):
        assert any(words in line for line in self.process.stdout), f"never told: {words}"

    def scans(self, code, asked_for=None):
        if asked_for:
            self.reads(f"Scan the {spoken(asked_for)}")
        self.port.write(f"{code}\r".encode())

    def types(self, key):
        print(key, file=self.process.stdin, flush=True)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "decks.csv"


@contextmanager
def teach(path, *options, status):
    port = SimulatedPort(path.with_name("shoe"))
    port.plug()
    command = ["teach", "line_shoe", path, "--set", f"port={port.path}", "--set", "repeat_ms=0"]
    with subprocess.Popen(
        [sys.executable, "-m", "controller", *command, *options],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Technician(process, port)
            assert process.wait(60) == status
        finally:
            process.kill()
            port.unplug()


def test_a_deck_is_taught_through_slips_and_resumed(path):
    with teach(path, status=1) as technician:
        technician.scans("0000", asked_for="As")
        technician.scans("0000", asked_for="2s")
        technician.reads("Doubled: that is the ace of spades")
        technician.scans("joker", asked_for="2s")
        technician.reads("three of spades")
        technician.types("u")
        technician.reads("two of spades")
        technician.types("s")
        technician.scans("0002", asked_for="3s")
        technician.reads("four of spades")
        technician.types("q")
        technician.reads("Missing: 2c")
    assert read_deck_map(path) == {"0000": "As", "0002": "3s"}
    with teach(path, status=0) as technician:
        for code, face in CODES.items():
            if face not in ("As", "3s"):
                technician.scans(code, asked_for=face)
    assert read_deck_map(path) == CODES


def test_another_deck_is_added(path):
    write_deck_map(path, CODES)
    blue = {f"B{code}": face for code, face in CODES.items()}
    with teach(path, "--add", status=0) as technician:
        for code, face in blue.items():
            technician.scans(code, asked_for=face)
    assert read_deck_map(path) == CODES | blue


def test_a_check_finds_missing_doubled_and_strange_cards(path):
    write_deck_map(path, CODES)
    with teach(path, "--check", "1", status=1) as technician:
        technician.reads("Scan every card")
        for code in [*list(CODES)[1:], "0001", "strange"]:
            technician.scans(code)
        technician.reads("not in the map")
        technician.types("q")
        for finding in ("Missing: As", "Doubled: 2s", "Not in the map: 1"):
            technician.reads(finding)


def test_a_file_that_is_no_deck_map_is_left_alone(path):
    path.write_text("guest list")
    result = CliRunner().invoke(main, ["teach", "line_shoe", str(path), "--set", "port=none"])
    assert (result.exit_code, path.read_text()) == (2, "guest list")


def test_only_shoes_can_be_taught(path):
    result = CliRunner().invoke(main, ["teach", "lamps", str(path)])
    assert result.exit_code == 2
    assert "lamps has no deck map" in result.output
