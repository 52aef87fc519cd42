"""From a device's last byte to the result at a subscriber, beside a bare loop.

Each game runs as `feltline run`, with its real driver on a pseudo-terminal and Mosquitto on
loopback. The bare loop is a process that only reads a line, syncs one SQLite row and publishes it,
all on one thread. The two take turns, round by round, with their journals on the same disk. All but
the last byte of a round is sent first; the clock runs from that byte to the subscriber's callback.
Memory is the table's peak resident size.
"""

import multiprocessing
import socket
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import click
import serial
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from drivers.simulated_port import SimulatedPort
from tests.rigs.feltline import Api, run_table, table_file
from tests.rigs.mosquitto import Mosquitto
from tests.rigs.subscriber import Subscriber
from tests.rigs.waiting import PATIENCE, until

QUIET_SECONDS = 0.015
"""Each timing starts this long after the last activity, as a real table rests between cards."""
WARM_UP_ROUNDS = 10


class Scene(NamedTuple):
    title: str
    game: str
    device: dict[str, Any]
    lines: Callable[[int], list[str]]
    seats: int = 0


def spin(number: int) -> list[str]:
    before, now, count = (number - 1) % 37, number % 37, number % 256 + 1
    flight = [f"*X;{state};{count:03};{before:2};0;150;0" for state in (2, 3, 4)]
    return [*flight, f"{now:2}", f"*X;5;{count:03};{now:2};0;150;0"]


SHOE = {"driver": "line_shoe", "repeat_ms": 0}
DEALER_BLACKJACK = ["5h"] * 7 + ["Kd"] + ["9c"] * 7 + ["As"]
SCENES = [
    Scene("Roulette", "roulette", {"driver": "cammegh_roulette"}, spin),
    Scene("Baccarat", "baccarat", SHOE, lambda _: ["9h", "2c", "Kd", "3s"]),
    Scene("Blackjack, 7 seats", "blackjack", SHOE, lambda _: DEALER_BLACKJACK, seats=7),
]


def bare_loop(device: Path, journal: Path, broker_port: int) -> None:
    database = sqlite3.connect(journal, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (line BLOB)"
    )
    client = Client(CallbackAPIVersion.VERSION2)
    client.connect("127.0.0.1", broker_port, keepalive=0)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.loop()
    with serial.Serial(str(device)) as port:
        while line := port.readline():
            database.execute("INSERT INTO lines VALUES (?)", (line,))
            client.publish("feltline/bare/result", line, qos=1)
            client.loop()


def has_all_but_the_last(api: Api, lines: list[str]) -> bool:
    state = api.state()
    cards_are_in = state["under_way"] and len(state["cards"]) == len(lines) - 1
    return cards_are_in or state["motion"] == "closing"


def time_round(
    port: SimulatedPort, lines: list[str], subscriber: Subscriber, api: Api | None = None
) -> float:
    subscriber.arrived.clear()
    port.write("\n".join(lines).encode())
    if api:
        until(lambda: has_all_but_the_last(api, lines))
    time.sleep(QUIET_SECONDS)
    if subscriber.arrived.is_set():
        raise RuntimeError("a result came before the last byte of its round")
    began = time.perf_counter()
    port.write(b"\n")
    if not subscriber.arrived.wait(PATIENCE):
        raise TimeoutError("no result came")
    time.sleep(QUIET_SECONDS)
    return subscriber.heard[-1].at - began


def plugged(stack: ExitStack, path: Path) -> SimulatedPort:
    port = SimulatedPort(path)
    port.plug()
    stack.callback(port.unplug)
    return port


def peak_mebibytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def measure(scene: Scene, rounds: int, embedded: bool) -> tuple[list[float], list[float], float]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/var/tmp")))
        mosquitto = stack.enter_context(Mosquitto(folder))
        port, bare_port = plugged(stack, folder / "port"), plugged(stack, folder / "bare")
        bare = multiprocessing.get_context("spawn").Process(
            target=bare_loop, args=(bare_port.path, folder / "bare.sqlite", mosquitto.port)
        )
        bare.start()
        stack.callback(bare.kill)
        bare_port.await_host(PATIENCE)
        devices = [scene.device | {"port": str(port.path)}]
        url = None if embedded else mosquitto.url
        file = table_file(folder, scene.game, mqtt=url, devices=devices)
        table = stack.enter_context(run_table(file, folder / "data"))
        api = Api(table.url, folder / "data")
        for seat in range(1, scene.seats + 1):
            api.enter(type="sit", seat=seat)
        hears_table = stack.enter_context(Subscriber(table.mqtt_port, "feltline/t1/result"))
        hears_bare = stack.enter_context(Subscriber(mosquitto.port, "feltline/bare/result"))
        ours, theirs = [], []
        for number in range(WARM_UP_ROUNDS + rounds):
            ours.append(time_round(port, scene.lines(number), hears_table, api))
            theirs.append(time_round(bare_port, scene.lines(number)[-1:], hears_bare))
        return ours[WARM_UP_ROUNDS:], theirs[WARM_UP_ROUNDS:], peak_mebibytes(table.process.pid)


def figures(ours: list[float], theirs: list[float], percentile: int) -> str:
    table, bare = (statistics.quantiles(each, n=100)[percentile - 1] for each in (ours, theirs))
    return f"{table * 1000:.2f} | {bare * 1000:.2f} | {table / bare:.2f}"


@click.command(help=__doc__)
@click.option("--rounds", default=200, show_default=True, type=click.IntRange(100))
def main(rounds: int) -> None:
    print("| Table | Broker | p50 ms | Bare | Ratio | p99 ms | Bare | Ratio | Peak MiB |")
    print("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |")
    for scene, embedded in [*((scene, False) for scene in SCENES), (SCENES[0], True)]:
        ours, theirs, memory = measure(scene, rounds, embedded)
        cells = [scene.title, "embedded" if embedded else "Mosquitto"]
        cells += [figures(ours, theirs, 50), figures(ours, theirs, 99), f"{memory:.0f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
