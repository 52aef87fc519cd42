"""`feltline firmware`: look after the bridge."""

import time
from contextlib import closing

import click

from drivers.edges.bridge_link import BridgeLink
from drivers.interface import DeviceError
from drivers.serial_link import SerialLink
from firmware_bridge.install import LEAVE_FIRMWARE, InstallFailed, install
from firmware_bridge.pico.frames import VERSION

_BAUD = 115_200
_RESTART_SECONDS = 15


@click.group()
def command() -> None:
    """Look after the Pico that times a wheel's edges."""


@command.command("install")
@click.argument("port")
def install_firmware(port: str) -> None:
    """Put the firmware on the Pico at PORT, in place of its main.py. Stop the table first."""
    try:
        with closing(SerialLink(port, _BAUD)) as link:
            link.write(LEAVE_FIRMWARE)
            link.read()
        click.echo("Copying the firmware...")
        install(port)
        _await_hello(port)
    except (DeviceError, InstallFailed) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The bridge on {port} runs firmware version {VERSION}.")


def _await_hello(port: str) -> None:
    """The port goes away for a moment while the board restarts."""
    give_up_at = time.monotonic() + _RESTART_SECONDS
    while True:
        time.sleep(0.5)
        try:
            return BridgeLink(port, _BAUD).close()
        except DeviceError:
            if time.monotonic() > give_up_at:
                raise
