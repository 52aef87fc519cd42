"""Whether a sign grows over 5,000 rounds: `python -m benchmarks.sign_memory [GAME]`.

The engine plays at random, and the real sign server relays each round's result to a 720p sign in
headless Chromium, animations on. Each round waits until the page holds it, so none is skipped.
Readings follow a garbage collection. The first, the yardstick, is taken once the lists of recent
results are full and the code is compiled. It takes a few minutes.
"""

import json

import click
import psutil
from playwright.sync_api import Browser, Page

from controller.web.relay import Relay
from engine.registry import GAMES
from tests.controller.signs.played_table import PlayedTable
from tests.controller.signs.scripted_relay import page_server
from tests.rigs.browser import chromium, watched_page

READINGS_AT = (500, 1000, 2000, 3000, 4000, 5000)
MIB = 2**20

_AWAIT_ROUND = """(round) => new Promise(function look(done) {
  if (document.querySelector(".recent-list")?.dataset.key === String(round)) done();
  else setTimeout(look, 1, done);
})"""


def _reading(browser: Browser, page: Page) -> tuple[float, int, float]:
    """The script heap in MiB, the DOM nodes, and the renderer's own memory in MiB."""
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"]
    nodes = tools.send("Memory.getDOMCounters")["nodes"]
    tools.detach()
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    return heap / MIB, nodes, max(each.memory_full_info().uss for each in renderers) / MIB


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)), default="blackjack")
def main(game: str) -> None:
    relay, table, readings = Relay(), PlayedTable(game), {}
    relay.publish("feltline/t1/status", '{"online":true}')
    with page_server(relay) as url, chromium() as browser, watched_page(browser) as page:
        page.goto(f"{url}/sign/t1")
        for number in range(1, READINGS_AT[-1] + 1):
            relay.publish("feltline/t1/health", "{}")
            relay.publish("feltline/t1/state", json.dumps(table.play(1).state()))
            page.evaluate(_AWAIT_ROUND, number)
            if number in READINGS_AT:
                readings[number] = _reading(browser, page)

    print(f"| Rounds of {game} | Script heap, MiB | DOM nodes | Renderer, MiB | Over the first |")
    print("| --- | --- | --- | --- | --- |")
    for number, (heap, nodes, renderer) in readings.items():
        growth = renderer / readings[READINGS_AT[0]][2]
        print(f"| {number:,} | {heap:.2f} | {nodes} | {renderer:.0f} | {growth:.2f} |")


if __name__ == "__main__":
    main()
