"""`feltline dice`: the dice camera's eye, on files."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from controller.cli._shared import BadFile, json_option, print_json

if TYPE_CHECKING:
    from drivers.dice.sight import Sight


@click.group("dice")
def command() -> None:
    """Try the dice camera's reading on photos and videos."""


@command.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def read(files: tuple[str, ...], as_json: bool) -> None:
    """Read the dice in each photo, and in each throw of a video.

    It needs no calibration, and takes any number of dice. A bad file is reported, the others are
    still read, and the exit status is then 2.
    """
    # Imported here, so that `feltline --help` does not load OpenCV.
    from drivers.dice.files import Unreadable, sights_in
    from drivers.dice.reader import DiceReader

    reader, refused = DiceReader(), False
    for name in files:
        try:
            _show(name, sights_in(Path(name), reader), as_json)
        except Unreadable as error:
            BadFile(str(error)).show()
            refused = True
    if refused:
        raise click.exceptions.Exit(BadFile.exit_code)


def _show(name: str, sights: "Iterable[Sight]", as_json: bool) -> None:
    label, sight = click.format_filename(name), None
    for sight in sights:
        doubt = sight.doubt()
        if as_json:
            print_json({"file": name, "dice": sight.faces, "sure": doubt is None})
        else:
            faces = " ".join(map(str, sight.faces)) or "no dice"
            click.echo(f"{label}: {faces} (unsure: {doubt})" if doubt else f"{label}: {faces}")
    if sight is None:
        click.echo(f"{label}: no throw", err=as_json)
