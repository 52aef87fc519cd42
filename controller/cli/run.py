from pathlib import Path

import click

from controller.cli._serving import given, host_option, http_port_option, mqtt_port_option, serving
from controller.station import run_station
from controller.table.file import read_table_file

_DATA_HOME = Path("~/.local/state/feltline")


@click.command()
@click.argument("table_file", metavar="TABLE.toml", type=click.Path(path_type=Path))
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    help=f"Where the journal and the token are kept. [default: {_DATA_HOME}/ID]",
)
@host_option
@http_port_option
@mqtt_port_option
def command(table_file: Path, data: Path | None, **server_options: object) -> None:
    """Run one table until stopped."""
    with serving() as stopping:
        file = read_table_file(table_file)
        server = file.keys.server.model_copy(update=given(**server_options))
        data = data or _DATA_HOME.expanduser() / file.id
        with run_station(file, data, server) as station:
            click.echo(f"Sign:   {station.url}/sign/{file.id}")
            click.echo(f"Broker: {station.broker.address}")
            click.echo(f"Data:   {data}")
            stopping.wait()
