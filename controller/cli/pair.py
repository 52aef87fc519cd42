from pathlib import Path

import click

from controller.cli._shared import BadFile
from controller.console.card import lasting_name, pairing_qr, printable_card
from controller.console.tokens import card_code, spaced
from controller.listening import HTTP_PORT


@click.command()
@click.option(
    "--data", type=click.Path(path_type=Path), required=True, help="The table's data directory."
)
@click.option(
    "--url", help=f"How a tablet reaches the table. [default: http://NAME.local:{HTTP_PORT}]"
)
@click.option("--card", type=click.Path(path_type=Path), help="Write a card to print, as HTML.")
def command(data: Path, url: str | None, card: Path | None) -> None:
    """Show the code and QR that pair a tablet with a table."""
    console = f"{(url or f'http://{lasting_name()}:{HTTP_PORT}').rstrip('/')}/dealer"
    try:
        code = card_code((data / "token").read_text(encoding="utf-8-sig").strip())
    except (OSError, UnicodeError):
        raise BadFile(
            f"{data}: no token can be read here: check --data, or run the table once"
        ) from None
    if card:
        try:
            card.write_text(printable_card(console, code), encoding="utf-8")
        except OSError as error:
            raise BadFile(f"{card}: {error.strerror}: choose another with --card") from None
    pairing_qr(console, code).terminal(compact=True)
    click.echo(f"Console: {console}\nCode:    {spaced(code)}")
