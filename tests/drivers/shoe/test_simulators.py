"""Each shoe's simulator, through its real driver."""

import random
import string

import pytest

from drivers.bench import Bench
from drivers.readings import Fault
from drivers.shoe.deck_map import write_deck_map
from engine.cards import DECK
from engine.inputs import Card
from tests.drivers.feeding import cards, faults

SHOES = ["line_shoe", "hid_shoe", "pn532_shoe"]


def deal(bench, faces):
    for face in faces:
        bench.simulator.perform(Card(card=face))


@pytest.mark.parametrize("name", SHOES)
def test_a_fast_deal_gives_each_card_once(tmp_path, name):
    faces = random.Random(0).choices([*DECK[:4], "??"], k=100)
    with Bench(name, tmp_path, pace=100) as bench:
        deal(bench, faces)
        assert cards(bench.wait_for(Card, 100)) == faces


def test_at_life_speed_cards_linger_and_count_once(tmp_path):
    chunks, faces = [], ["Ah", "Ah", "Kd", "2c"]
    with Bench("line_shoe", tmp_path, seed=1) as bench:
        bench.runner.tap = lambda chunk, _: chunks.append(chunk)
        deal(bench, faces)
        bench.wait_until(lambda: "2c" in cards(bench.readings))
    assert len(b"".join(chunks).split()) > len(faces)
    assert cards(bench.readings) == faces


@pytest.mark.parametrize("name", ["line_shoe", "hid_shoe"])
def test_scanners_follow_the_table_files_map_and_prefix(tmp_path, name):
    every_character = f"{string.punctuation} {string.ascii_letters}{string.digits}"
    write_deck_map(tmp_path / "map.csv", {every_character: "Ah", "007": "Kd"})
    wanted = {"deck_map": str(tmp_path / "map.csv"), "prefix": "\x1d]C"}
    with Bench(name, tmp_path, wanted, pace=100) as bench:
        deal(bench, ["Ah", "Kd"])
        assert cards(bench.wait_for(Card, 2)) == ["Ah", "Kd"]


@pytest.mark.parametrize(
    ("name", "fault", "code"),
    [
        *((name, "unplugged", "offline") for name in SHOES),
        *((name, "wrong_deck", "unknown_card") for name in SHOES),
        ("line_shoe", "wrong_baud", "noise"),
        ("line_shoe", "noisy_line", "noise"),
        ("hid_shoe", "no_line_end", "no_line_end"),
        ("pn532_shoe", "wrong_baud", "noise"),
        ("pn532_shoe", "noisy_line", "noise"),
        ("pn532_shoe", "torn_frames", "noise"),
        ("pn532_shoe", "silent", "silent"),
    ],
)
def test_each_built_in_fault_shows_and_gives_no_wrong_card(tmp_path, name, fault, code):
    with Bench(name, tmp_path, pace=100, fault=fault) as bench:
        deal(bench, ["Ah"])
        assert faults(bench.wait_for(Fault))[0] == code
    assert set(cards(bench.readings)) <= {"Ah", "??"}


@pytest.mark.parametrize("name", ["line_shoe", "hid_shoe"])
def test_a_double_read_gives_the_card_twice(tmp_path, name):
    with Bench(name, tmp_path, pace=100, fault="double_read") as bench:
        deal(bench, ["Ah"])
        assert cards(bench.wait_for(Card, 2)) == ["Ah", "Ah"]
