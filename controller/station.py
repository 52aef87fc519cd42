"""Everything that one table's Pi runs: the table, its pages and, if it has no other, a broker."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from controller.fittings import fit
from controller.journal.recovery import recover
from controller.listening import listen
from controller.mqtt.settings import BrokerSettings
from controller.selftest.routes import selftest_routes
from controller.table.controller import Controller
from controller.table.file import ServerKeys, TableFile
from controller.web.app import web_app
from controller.web.relay import Relay
from controller.web.server import web_server

Fitting: TypeAlias = Callable[[Controller, Relay], None]


@dataclass
class Station:
    table: Controller
    """Replaced when a hub makes this Pi another table, so do not hold on to it."""
    url: str

    @property
    def broker(self) -> BrokerSettings:
        return self.table.publisher.connection.broker


@contextmanager
def run_station(file: TableFile, data: Path, server: ServerKeys) -> Iterator[Station]:
    """Raises CannotStart."""
    with ExitStack() as stack:
        if file.keys.hub:
            # Imported here, because a table with no hub has no need of it.
            from controller.member.station import MemberStation

            yield stack.enter_context(MemberStation(file, data, server).running())
        else:
            yield open_station(stack, file, data, server, file.keys.mqtt)


def open_station(
    stack: ExitStack,
    file: TableFile,
    data: Path,
    server: ServerKeys,
    broker: BrokerSettings | None,
    fitting: Fitting | None = None,
) -> Station:
    recovered = stack.enter_context(recover(data, file.setup.game))
    http = stack.enter_context(listen(server.host, server.http_port, "--http-port"))
    broker = broker or start_broker(stack, server)
    table = Controller(file.id, file.setup, file.wiring, recovered, broker)
    relay = Relay()
    table.publisher.screens.append(relay.publish)
    # The demo has no self-test, which would take its simulators for a real rig.
    app = web_app(relay, [*fit(table, data), *selftest_routes(table, data, relay)])
    if fitting:
        fitting(table, relay)
    stack.enter_context(table.running())
    return Station(table, stack.enter_context(web_server(app, http)))


def start_broker(stack: ExitStack, server: ServerKeys) -> BrokerSettings:
    # Imported here, because a table that uses the hub's broker has no need of its memory.
    from controller.mqtt.broker import embedded_broker

    listener = stack.enter_context(listen(server.host, server.mqtt_port, "--mqtt-port"))
    return stack.enter_context(embedded_broker(listener))
