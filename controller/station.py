"""Everything that one table's Pi runs: the table, its pages and, if it has no other, a broker."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from controller.fittings import fit
from controller.journal.recovery import recover
from controller.listening import listen
from controller.mqtt.settings import BrokerSettings
from controller.table.controller import Controller
from controller.table.file import ServerKeys, TableFile
from controller.web.app import web_app
from controller.web.relay import Relay
from controller.web.server import web_server


@dataclass(frozen=True)
class Station:
    table: Controller
    url: str
    broker: BrokerSettings


@contextmanager
def run_station(file: TableFile, data: Path, server: ServerKeys) -> Iterator[Station]:
    """Raises CannotStart."""
    with ExitStack() as stack:
        recovered = stack.enter_context(recover(data, file.setup.game))
        http = stack.enter_context(listen(server.host, server.http_port, "--http-port"))
        broker = file.keys.mqtt or start_broker(stack, server)
        table = Controller(file.id, file.setup, file.wiring, recovered, broker)
        relay = Relay()
        table.publisher.screens.append(relay.publish)
        app = web_app(relay, fit(table, data, relay))
        stack.enter_context(table.running())
        yield Station(table, stack.enter_context(web_server(app, http)), broker)


def start_broker(stack: ExitStack, server: ServerKeys) -> BrokerSettings:
    # Imported here, because a table that uses the hub's broker has no need of its memory.
    from controller.mqtt.broker import embedded_broker

    listener = stack.enter_context(listen(server.host, server.mqtt_port, "--mqtt-port"))
    return stack.enter_context(embedded_broker(listener))
