"""How subcommands name a driver and its settings."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from controller.cli._shared import BadFile, key_values_option
from drivers.interface import AnyDriver
from drivers.registry import NoDriver, make_driver
from engine.problems import problems

settings_option = key_values_option(
    "--set",
    "settings",
    "A setting of the driver, as in a table file. `feltline drivers` lists them.",
)


def named_driver(name: str, settings: Mapping[str, Any]) -> AnyDriver:
    try:
        return make_driver(name, settings)
    except ValidationError as error:
        lines = [f"{name}: {problem}" for problem in problems(error)]
        advice = f"Give settings as --set KEY=VALUE; `feltline drivers {name}` lists them."
        raise BadFile("\n".join([*lines, advice])) from None
    except (NoDriver, ValueError) as error:
        raise BadFile(str(error)) from None
