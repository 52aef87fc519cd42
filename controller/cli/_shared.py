"""Options and errors that several subcommands share."""

import json
import tomllib
from collections.abc import Callable
from typing import Any

import click


class BadFile(click.ClickException):
    """A bad file or setting: a message without a traceback, and exit status 2."""

    exit_code = 2


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def print_json(message: object) -> None:
    click.echo(json.dumps(message, separators=(",", ":")))


def key_values_option(flag: str, name: str, help_text: str) -> Callable[[Any], Any]:
    return click.option(
        flag, name, multiple=True, metavar="KEY=VALUE", callback=key_values, help=help_text
    )


def key_values(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    """A click callback for KEY=VALUE options. A dotted key reaches into a table."""
    settings: dict[str, Any] = {}
    for pair in pairs:
        dotted, equals, text = pair.partition("=")
        *tables, key = dotted.strip().split(".")
        if not equals or not key:
            raise click.BadParameter(f'write "{pair}" as KEY=VALUE')
        within = settings
        for table in tables:
            within = within.setdefault(table, {})
            if not isinstance(within, dict):
                raise click.BadParameter(f'"{table}" is given both as a value and as a table')
        within[key] = _toml_or_text(text)
    return settings


def _toml_or_text(text: str) -> Any:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text
