"""The GAME argument and its --rule options."""

from typing import Any

from pydantic import ValidationError

from controller.cli._shared import BadFile, key_values_option
from engine.game import AnyGame
from engine.problems import problems
from engine.refusal import Refused
from engine.registry import make_game

rule_option = key_values_option("--rule", "rules", "Change a rule.")


def game_from(name: str, rules: dict[str, Any]) -> AnyGame:
    try:
        return make_game(name, rules)
    except Refused as refusal:
        raise BadFile(str(refusal)) from None
    except ValidationError as error:
        raise BadFile("\n".join(f"--rule: {line}" for line in problems(error))) from None
