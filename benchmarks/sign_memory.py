"""Whether a sign grows over 5,000 rounds: `python -m benchmarks.sign_memory [GAME]`.

The engine plays at random, and the real sign server relays each round's result to a sign in
headless Chromium, animations on. The window is small, since painting in software would otherwise
take most of the time. Each round waits until the page holds it, so none is skipped. Readings follow
a garbage collection. The first, the yardstick, is taken once the lists of recent results are full
and the code is compiled. It takes a few minutes.
"""

import json
from collections.abc import Iterator

import click
import psutil
from playwright.sync_api import Browser, Page

from controller.web.relay import Relay
from engine.registry import GAMES
from tests.controller.signs.played_table import PlayedTable
from tests.controller.signs.scripted_relay import page_server
from tests.rigs.browser import chromium, watched_page

READINGS_AT = (500, 1000, 2000, 3000, 4000, 5000)
WINDOW = (384, 216)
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


def _readings(game: str) -> Iterator[tuple[int, float, int, float]]:
    relay, table = Relay(), PlayedTable(game)
    relay.publish("feltline/t1/status", '{"online":true}')
    with page_server(relay) as url, chromium() as browser, watched_page(browser, WINDOW) as page:
        page.goto(f"{url}/sign/t1")
        for number in range(1, READINGS_AT[-1] + 1):
            relay.publish("feltline/t1/health", "{}")
            relay.publish("feltline/t1/state", json.dumps(table.play(1).state()))
            page.evaluate(_AWAIT_ROUND, number)
            if number in READINGS_AT:
                yield number, *_reading(browser, page)


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)), default="blackjack")
def main(game: str) -> None:
    click.echo(f"| Rounds of {game} | Script heap, MiB | DOM nodes | Renderer, MiB | Growth |")
    click.echo("| --- | --- | --- | --- | --- |")
    first = None
    for number, heap, nodes, renderer in _readings(game):
        first = first or renderer
        click.echo(
            f"| {number:,} | {heap:.2f} | {nodes} | {renderer:.0f} | {renderer / first:.2f} |"
        )


if __name__ == "__main__":
    main()
