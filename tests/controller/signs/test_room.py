import pytest
from playwright.sync_api import expect

from engine.registry import GAMES
from tests.controller.signs.measures import orientations, spills
from tests.controller.signs.played_table import PlayedTable
from tests.controller.signs.scripted_relay import ScriptedRelay
from tests.rigs.browser import serious_findings

pytestmark = pytest.mark.needs("chromium")


def test_the_room_shows_every_table_and_links_to_its_sign(room, page):
    expect(page.get_by_role("main")).to_have_text("The tables open shortly")
    states = {game: PlayedTable(game).play(2).state() for game in GAMES}
    for game, state in states.items():
        room.show(state, game)

    expect(page.get_by_role("heading", level=1)).to_have_text("Winter Gala")
    for game, state in states.items():
        expect(page.locator(f'a[href="/sign/{game}"]')).to_contain_text(state["last"]["headline"])
    assert [spills(page) for _ in orientations(page)] == [[], []]
    assert serious_findings(page) == []


def test_one_table_in_trouble_leaves_the_others_alone(room, page):
    state = PlayedTable("roulette").play(1).state(name="<i>Salon</i>", event="<i>Gala</i>")
    room.show(state, "a")
    room.show(state, "b")
    room.show({"game": "roulette", "name": {"toString": 0}, "event": []}, "c")
    room.send("feltline/b/status", {"online": False})

    calls = ["Place your bets", "Table offline", "Cannot show this table"]
    expect(page.locator(".call")).to_have_text(calls)
    expect(page.get_by_role("heading")).to_have_text(["<i>Gala</i>", *["<i>Salon</i>"] * 2, "c"])

    room.send("link", {"up": False})
    expect(page.get_by_role("alert")).to_contain_text("Sign offline")


def test_a_large_room_takes_turns(page, site):
    page.clock.install()
    room = ScriptedRelay(page, f"{site}/")
    state = PlayedTable("craps").play(1).state()
    for number in range(1, 21):
        room.send(f"feltline/t{number}/state", state | {"name": f"Table {number}"})

    names = page.get_by_role("heading", level=2)
    expect(names).to_have_text([f"Table {number}" for number in range(1, 11)])
    page.clock.fast_forward(12_000)
    expect(names).to_have_text([f"Table {number}" for number in range(11, 21)])
