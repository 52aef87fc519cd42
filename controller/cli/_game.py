"""The GAME argument and its --rule options."""

from typing import Any

import click
from pydantic import ValidationError

from controller.cli._shared import BadFile, key_values
from engine.game import AnyGame
from engine.problems import problems
from engine.refusal import Refused
from engine.registry import make_game

rule_option = click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="KEY=VALUE",
    callback=key_values,
    help="Change a rule.",
)


def game_from(name: str, rules: dict[str, Any]) -> AnyGame:
    try:
        return make_game(name, rules)
    except Refused as refusal:
        raise BadFile(str(refusal)) from None
    except ValidationError as error:
        raise BadFile("\n".join(f"--rule: {line}" for line in problems(error))) from None
