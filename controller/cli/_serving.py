"""What the subcommands that run until stopped have in common."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from controller.cli._shared import BadFile
from controller.errors import CannotStart
from controller.listening import HTTP_PORT, LOOPBACK, MQTT_PORT

_PORT = click.IntRange(0, 65535)

host_option = click.option(
    "--host", help=f"The address to listen on; 0.0.0.0 opens it to the room. [default: {LOOPBACK}]"
)
http_port_option = click.option(
    "--http-port", type=_PORT, help=f"The pages' port; 0 takes a free one. [default: {HTTP_PORT}]"
)
mqtt_port_option = click.option(
    "--mqtt-port", type=_PORT, help=f"The embedded broker's port. [default: {MQTT_PORT}]"
)


def given(**options: object) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}


@contextmanager
def serving(log_level: int = logging.INFO) -> Iterator[threading.Event]:
    """Gives an event that Ctrl-C and SIGTERM set, and words a failed start for a person."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("controller").setLevel(log_level)
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    try:
        yield stopping
    except CannotStart as problem:
        raise BadFile(str(problem)) from None
