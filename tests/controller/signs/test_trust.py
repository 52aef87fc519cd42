"""A sign says when it cannot be believed, and believes nothing that it is sent."""

import json

import pytest
from playwright.sync_api import expect

from tests.controller.signs.measures import orientations, spills
from tests.controller.signs.played_table import PlayedTable
from tests.controller.signs.scripted_relay import ScriptedRelay
from tests.rigs.browser import serious_findings

pytestmark = pytest.mark.needs("chromium")

MARKUP = '<img src="x" id="planted"> & <b>co</b>'


@pytest.fixture
def table():
    return PlayedTable("roulette").enter(type="spin", stop="17")


def expect_trouble(page, words):
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_role("banner")).not_to_contain_text("Place your bets")


def expect_live(page):
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("banner")).to_contain_text("Place your bets")


def test_a_sign_marks_each_way_of_losing_its_table(sign, page, table):
    expect(page.get_by_role("alert")).to_contain_text("Waiting for the table")
    sign.show(table.state())
    expect_live(page)

    sign.send("feltline/t1/status", {"online": False})
    expect_trouble(page, "Table offline")
    assert serious_findings(page) == []
    sign.show(table.state())
    expect_live(page)

    sign.show(table.state(disk_failed=True))
    expect_trouble(page, "Dealt by hand")

    sign.send("link", {"up": False})
    expect_trouble(page, "Sign offline")


def test_a_sign_reconnects_by_itself(sign, page, table):
    sign.show(table.state())
    sign.sockets[0].close()
    sign.wait_until(lambda: len(sign.sockets) > 1)
    sign.show(table.enter(type="spin", stop="4").state())
    expect(page.locator(".result-word")).to_have_text("4")
    expect_live(page)


def test_a_hung_table_stays_marked_until_it_really_speaks(page, site, table):
    page.clock.install()
    sign = ScriptedRelay(page, f"{site}/sign/t1")
    sign.show(table.state())
    page.clock.fast_forward(11_000)
    expect_trouble(page, "Table not responding")

    page.clock.fast_forward(11_000)
    sign.wait_until(lambda: len(sign.sockets) > 1)
    sign.show(table.state())  # What the broker has retained, to a server that has linked again.
    expect_trouble(page, "Table not responding")

    sign.send("feltline/t1/health", {})
    expect_live(page)


@pytest.mark.parametrize("order", [("status", "health"), ("health", "status")])
def test_a_fresh_page_knows_at_once_that_its_table_has_hung(page, site, table, order):
    page.clock.install()
    sign = ScriptedRelay(page, f"{site}/sign/t1")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    retained = {"state": table.state(), "status": {"online": True}, "health": {}}
    for leaf in ("state", *order):
        sign.send(f"feltline/t1/{leaf}", retained[leaf], age=60)
    expect_trouble(page, "Table not responding")


@pytest.mark.parametrize(("age", "holds"), [(0, 1), (60, 0)])
def test_a_hub_that_went_long_ago_holds_up_no_fresh_page(page, site, age, holds):
    show = {"beat": 1, "scene": "hold", "title": "Gala"}
    frame = json.dumps({"topic": "feltline/_room/show", "payload": show, "age": age})
    page.route_web_socket("**/show?*", lambda socket: socket.send(frame))
    page.goto(site)
    expect(page.get_by_role("heading", level=1)).to_have_text("Gala")
    assert page.locator(".hold").count() == holds


def test_a_changed_result_says_so(sign, page, table):
    table.enter(type="spin", stop="5").enter(type="correct", stop="6")
    sign.show(table.state(last=table.view["last"] | {"corrected": True}))
    expect(page.locator(".result")).to_have_text("Corrected6black")
    expect(page.get_by_role("status")).to_have_text("Corrected result: 6 black")

    sign.show(table.enter(type="void").state(retracted=2))
    expect(page.locator(".result")).to_have_text("Round 2 withdrawnNo result")


def test_a_self_test_is_marked_and_answered_once(sign, page, table):
    for nonce in ("a", "a", "b"):
        sign.show(table.state(test={"nonce": nonce}))
    expect(page.get_by_role("heading", name="TEST", exact=True)).to_be_visible()
    sign.wait_until(lambda: len(sign.heard) >= 2)
    assert sign.heard == [{"type": "drawn", "table": "t1", "nonce": nonce} for nonce in "ab"]


def test_markup_stays_text_and_long_words_stay_in_place(sign, page, table):
    words = MARKUP * 5
    sign.show(
        table.state(
            name=words,
            event=words,
            question={"reason": words},
            notices=[{"id": "1", "text": "older"}, {"id": "2", "text": words}],
            keypad={"typed": "17", "hint": words},
        )
    )
    for place in ("h1", ".titles .label", ".prompt", ".notice", ".keypad"):
        expect(page.locator(place)).to_contain_text(words)
    expect(page.locator("#planted")).to_have_count(0)
    assert [spills(page) for _ in orientations(page)] == [[], []]


def test_malformed_messages_break_nothing(sign, page, table):
    good = table.state()
    for junk in ("", "{", "null", "[]", '{"topic":7}', '{"topic":"link","payload":null}'):
        sign.sockets[-1].send(junk)
    for key in good:
        for junk in (None, 7, "text", [None], {"toString": 0}):
            sign.send("feltline/t1/state", good | {key: junk})

    sign.show(good | {"board": None})
    expect(page.get_by_role("alert")).to_contain_text("Cannot show this table")
    sign.show(good)
    expect(page.locator(".result-word")).to_have_text("17")
    expect_live(page)
