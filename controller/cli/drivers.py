"""`feltline drivers`: what can be plugged in, and what is."""

import json
from typing import Any

import click
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from controller.cli._shared import BadFile, json_option, print_json
from drivers.ports import ports_present
from drivers.registry import NoDriver, driver_names, driver_type
from engine.refusal import unknown


@click.command()
@click.argument("name", metavar="[DRIVER]", required=False)
@json_option
def command(name: str | None, as_json: bool) -> None:
    """List the installed drivers with their settings, and the ports present."""
    if name is not None and name not in driver_names():
        raise BadFile(unknown("driver", name, driver_names()))
    drivers = [_entry(each) for each in ([name] if name else driver_names())]
    ports = [{"type": "port", **port._asdict()} for port in ports_present()]
    if as_json:
        for line in drivers + ports:
            print_json(line)
        return
    console = Console(markup=False, highlight=False, emoji=False)
    for driver in drivers:
        _print_driver(console, driver)
    console.print("Ports present" if ports else "No ports are present.", style="bold")
    for port in ports:
        console.print(f"  {port['link']:<9} {port['path']}", soft_wrap=True)


def _entry(name: str) -> dict[str, Any]:
    entry = {"type": "driver", "name": name}
    try:
        driver = driver_type(name)
    except NoDriver as error:
        return entry | {"broken": str(error)}
    fields = driver.settings_type.model_fields
    settings = [_setting(key, field) for key, field in fields.items()]
    return entry | {"kind": driver.kind, "summary": driver.summary, "settings": settings}


def _setting(key: str, field: FieldInfo) -> dict[str, Any]:
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    return {
        "key": field.alias or key,
        "required": field.is_required(),
        "default": to_jsonable_python(default, fallback=str),
        "description": field.description or "",
    }


def _print_driver(console: Console, driver: dict[str, Any]) -> None:
    about = (driver["broken"], "red") if "broken" in driver else driver["summary"]
    console.print(Text.assemble((driver["name"], "bold"), "  ", about))
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", min_width=14, no_wrap=True)
    table.add_column(min_width=8, max_width=24, overflow="fold")
    for setting in driver.get("settings", ()):
        default = "" if setting["default"] is None else json.dumps(setting["default"])
        shown = "required" if setting["required"] else default
        table.add_row(setting["key"], shown, setting["description"])
    console.print(Padding(table, (0, 0, 1, 2), expand=False))
