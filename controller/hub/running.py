"""Everything that `feltline hub` runs."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from pathlib import Path

from controller.errors import CannotStart
from controller.event.file import EventFile
from controller.hub.api import hub_routes
from controller.hub.broker import Broker
from controller.hub.edits import Edits
from controller.hub.recorder import Recorder
from controller.hub.room import Room
from controller.hub.roster import Roster
from controller.journal.directory import DataDirectory
from controller.listening import listen, room_addresses
from controller.mqtt.feed import feed
from controller.repeating import repeating
from controller.selftest.confirmations import pass_on_confirmations
from controller.table.file import ServerKeys
from controller.web.app import web_app
from controller.web.relay import Relay
from controller.web.server import web_server

_EDIT_SECONDS = 0.5
_ADDRESS_SECONDS = 3


@dataclass(frozen=True)
class Hub:
    room: Room
    url: str
    token: str


@contextmanager
def run_hub(event: EventFile, data: Path, server: ServerKeys) -> Iterator[Hub]:
    """Raises CannotStart."""
    with ExitStack() as stack:
        try:
            hub = _start(stack, event, data, server)
        except OSError as error:
            raise CannotStart(
                f"{data}: the hub cannot keep its files here ({error.strerror}): "
                "make it a writable folder with free space, or use another --data"
            ) from None
        yield hub


def _start(stack: ExitStack, event: EventFile, data: Path, server: ServerKeys) -> Hub:
    directory = stack.enter_context(closing(DataDirectory(data)))
    # Starting takes a little space, so on a full disk it has to come from the reserve.
    directory.spend_reserve_if_needed()
    directory.keep_reserve()
    token = directory.token()
    http = stack.enter_context(listen(server.host, server.http_port, "--http-port"))
    roster, relay = Roster(data), Relay()
    recorder = stack.enter_context(closing(Recorder(data)))
    broker = Broker(data, roster, server.host, server.mqtt_port, event.keys.hub)
    room = Room(data, roster, recorder, broker, feed(relay, broker.settings))
    pass_on_confirmations(relay, room.line)
    for part in (broker, room.writer):
        stack.enter_context(part)
    room.writer.call(partial(room.begin, event)).result()
    stack.enter_context(room.line)
    stack.enter_context(repeating(Edits(room, event).check, _EDIT_SECONDS))
    address = _advertise(stack, roster.hub_name, http)
    url = stack.enter_context(web_server(web_app(relay, hub_routes(room, token)), http))
    return Hub(room, address or url, token)


def _advertise(stack: ExitStack, name: str, http: socket.socket) -> str | None:
    """The hub's URL in the room, if it is open to one."""
    host, port = http.getsockname()[:2]
    if ip_address(host).is_loopback:
        return None
    # Imported here, so that a hub on loopback has no means to broadcast.
    from controller.hub.advert import Advert

    advert = stack.enter_context(closing(Advert(name, host, port)))
    stack.enter_context(repeating(advert.refresh, _ADDRESS_SECONDS))
    return next((f"http://{address}:{port}" for address in room_addresses(host)), None)
