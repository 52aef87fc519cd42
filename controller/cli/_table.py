"""How the subcommands that look at an installed table find it."""

from pathlib import Path

import click

DATA_HOME = Path("~/.local/state/feltline")

table_argument = click.argument("table_file", metavar="TABLE.toml", type=click.Path(path_type=Path))
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    help=f"The table's data directory, as given to `feltline run`. [default: {DATA_HOME}/ID]",
)


def data_directory(given: Path | None, table_id: str) -> Path:
    return given or DATA_HOME.expanduser() / table_id
