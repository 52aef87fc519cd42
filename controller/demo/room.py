"""Sets up the demo's tables, and signs that hear of them only through the broker."""

import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from starlette.routing import BaseRoute, Mount

from controller.demo.dealer import Dealer
from controller.demo.visitor import visitor_routes, ways_in
from controller.errors import CannotStart
from controller.fittings import fit
from controller.journal.recovery import recover
from controller.listening import listen
from controller.mqtt.feed import feed
from controller.mqtt.settings import BrokerSettings
from controller.station import start_broker
from controller.table.controller import Controller
from controller.table.file import ServerKeys
from controller.table.setup import Setup, Wiring
from controller.web.app import web_app
from controller.web.relay import Relay
from controller.web.server import web_server
from drivers.registry import NoDriver, driver_type, make_driver
from drivers.simulation import Simulator
from engine.registry import make_game

_DRIVERS = {
    "shoe": "line_shoe",
    "roulette": "cammegh_roulette",
    "money_wheel": "encoder_wheel",
    "dice": "dice_camera",
}
_RULES = {"smallest_chip": 5, "min_bet": 10, "max_bet": 500}
_OWN_RULES = {"holdem": {"smallest_chip": 5}}


@dataclass(frozen=True)
class Plan:
    games: Sequence[str]
    data: Path | None
    pace: float
    seed: int


@dataclass(frozen=True)
class DemoTable:
    table: Controller
    dealer: Dealer
    routes: list[BaseRoute]


@dataclass(frozen=True)
class Room:
    tables: list[DemoTable]
    url: str
    broker: BrokerSettings
    data: Path


@contextmanager
def run_room(plan: Plan, server: ServerKeys) -> Iterator[Room]:
    """Raises CannotStart."""
    with ExitStack() as stack:
        http = stack.enter_context(listen(server.host, server.http_port, "--http-port"))
        broker = start_broker(stack, server)
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="feltline-")))
        data, relay = plan.data or scratch / "data", Relay()
        stack.enter_context(feed(relay, broker))
        tables = [_open_table(stack, game, plan, data, scratch, broker) for game in plan.games]
        url = stack.enter_context(web_server(web_app(relay, _routes(tables)), http))
        for each in tables:
            stack.enter_context(each.dealer)
        yield Room(tables, url, broker, data)


def _open_table(
    stack: ExitStack,
    name: str,
    plan: Plan,
    data: Path,
    scratch: Path,
    broker: BrokerSettings,
) -> DemoTable:
    game = make_game(name, _OWN_RULES.get(name, _RULES))
    table_id, driver = f"{name.replace('_', '-')}-1", _DRIVERS[game.sensor]
    seed = f"{plan.seed} {table_id}"
    own_data = data / table_id if plan.games[1:] else data
    recovered = stack.enter_context(recover(own_data, game))
    device = stack.enter_context(_simulator(driver, scratch / table_id, seed, plan.pace))
    wiring = Wiring(driver, driver, make_driver(driver, device.settings()))
    table = Controller(table_id, Setup(game.title, game), [wiring], recovered, broker)
    table.invitation.to_everyone = True
    dealer = Dealer(table, device, seed)
    routes = [*fit(table, own_data), *visitor_routes(table, dealer)]
    stack.enter_context(table.running())
    return DemoTable(table, dealer, routes)


def _simulator(driver: str, folder: Path, seed: str, pace: float) -> Simulator:
    try:
        kind = driver_type(driver).simulator_type()
    except NoDriver as error:
        raise CannotStart(str(error)) from None
    assert kind, "each of our own drivers has a simulator"
    folder.mkdir()
    return kind(folder, seed=zlib.crc32(seed.encode()), pace=pace)


def _routes(tables: Sequence[DemoTable]) -> list[BaseRoute]:
    mounts = [Mount(f"/tables/{each.table.id}", routes=each.routes) for each in tables]
    return [*mounts, *(tables[0].routes if len(tables) == 1 else []), *ways_in()]
