"""From a sensor's last byte to the painted sign: `python -m benchmarks.sign_latency`.

A Cammegh wheel's lines go down a pty to `feltline run`, then through Mosquitto and `feltline sign`
to a 720p sign in headless Chromium, which paints in software. The clock starts just before the line
that gives the number is written. The page reads the same clock twice: as the state message arrives,
which is the yardstick, and in the first task after the frame that holds the number. A TV's own
delay comes on top. The target is 300 ms.
"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.paint_report import print_report
from drivers.simulated_port import SimulatedPort
from tests.rigs.browser import chromium, watched_page
from tests.rigs.feltline import Server, run_table, table_file
from tests.rigs.mosquitto import Mosquitto
from tests.rigs.waiting import PATIENCE

SPINS = 60
TARGET_MS = 300

_STOPWATCH = """
const clock = () => performance.timeOrigin + performance.now();
let arrived, drawn;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", () => (arrived = clock()));
  }
};
window.timings = [];
new MutationObserver(() => {
  const round = document.querySelector(".recent-list")?.dataset.key;
  if (!round || round === drawn) return;
  drawn = round;
  const at = arrived;
  requestAnimationFrame(() => setTimeout(() => timings.push([at, clock()])));
}).observe(document, { subtree: true, childList: true });
"""


def _time_spin(page: Page, port: SimulatedPort, spin: int) -> list[float]:
    """Milliseconds to the message, and to the paint."""

    def send(state: int, number: int) -> None:
        port.write(f"*X;{state};{spin + 1:03};{number:>2};0;150;0\r\n".encode())

    for state in (2, 3, 4):
        send(state, spin % 37)
    page.locator(".result[data-phase=closed]").wait_for()
    time.sleep(0.3)  # The ball runs, and the wheel on the sign turns.
    started = time.time() * 1000
    send(5, (spin + 1) % 37)
    # Asked only once it should be over, so that the asking does not slow the page.
    time.sleep(TARGET_MS / 1000)
    while not (moments := page.evaluate("timings.shift()")):
        assert time.time() - started / 1000 < PATIENCE, "the sign never showed the number"
    return [moment - started for moment in moments]


def _measure(stack: ExitStack) -> list[list[float]]:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    broker = stack.enter_context(Mosquitto(folder))
    port = SimulatedPort(folder / "wheel")
    port.plug()
    stack.callback(port.unplug)
    wheel = {"driver": "cammegh_roulette", "port": str(port.path)}
    file = table_file(folder, "roulette", mqtt=broker.url, devices=[wheel])
    stack.enter_context(run_table(file, folder / "data"))
    signs = stack.enter_context(Server("sign", "--mqtt", broker.url))
    page = stack.enter_context(watched_page(stack.enter_context(chromium())))
    page.add_init_script(_STOPWATCH)
    page.goto(f"{signs.url}/sign/t1")
    page.locator(".sign[data-condition=live]").wait_for()
    port.await_host(PATIENCE)
    return [_time_spin(page, port, spin) for spin in range(SPINS)]


def main() -> None:
    with ExitStack() as stack:
        timings = _measure(stack)
    print_report(timings, "sensor", "sign", TARGET_MS)


if __name__ == "__main__":
    main()
