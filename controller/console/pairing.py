"""Trades a pairing code for a tablet's token."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from controller.console.tokens import card_code, new_tablet_token, same
from controller.limits import RateLimit, limit_each_address
from controller.mqtt.topics import RESULT, topic
from controller.table.controller import Controller
from controller.web.api import address_of, is_dealer, json_body
from controller.web.app import json_response

FIRST_INVITATION_SECONDS = 15 * 60
GUESSES_AT_ONCE = 5
SECONDS_A_GUESS = 20
_GUESSERS = 10
"""However many addresses a guesser takes, they get the guesses of this many."""


def pairing_routes(table: Controller, data: Path) -> list[BaseRoute]:
    ever_paired = data / "paired"
    may_guess = _guess_limit()
    if not ever_paired.exists() and not table.live.play.view()["recent"]:
        _invite_until_play_begins(table)

    async def standing(request: Request) -> Response:
        paired, needs_code = is_dealer(request, table), not table.invitation.to_everyone
        return json_response({"table": table.id, "paired": paired, "needs_code": needs_code})

    async def pair(request: Request) -> Response:
        code = re.sub("[^0-9]", "", str((await json_body(request)).get("code", "")))
        if not table.invitation.to_everyone:
            if not may_guess(address_of(request)):
                reason = f"too many tries: wait {SECONDS_A_GUESS} seconds"
                raise HTTPException(429, reason, {"retry-after": str(SECONDS_A_GUESS)})
            if not any(same(code, known) for known in _codes(table)):
                raise HTTPException(403, "that is not this table's code")
        table.invitation.close()
        with suppress(OSError):  # A full disk must not keep the dealer out.
            ever_paired.touch()
        return json_response({"token": new_tablet_token(table.token)})

    return [Route("/api/pairing", standing), Route("/api/pairing", pair, methods=["POST"])]


def _invite_until_play_begins(table: Controller) -> None:
    """A result means that guests have come, and they can read the screen."""
    table.invitation.open(FIRST_INVITATION_SECONDS)
    code = table.invitation.code

    def withdraw(published: str, _payload: str) -> None:
        if published == topic(table.id, RESULT) and table.invitation.code == code:
            table.invitation.close()

    table.publisher.screens.append(withdraw)


def _codes(table: Controller) -> list[str]:
    return list(filter(None, [card_code(table.token), table.invitation.code]))


def _guess_limit() -> Callable[[str], bool]:
    """Each address has a limit of its own, so that one guesser cannot shut the dealer out."""
    everyone = RateLimit(_GUESSERS / SECONDS_A_GUESS, burst=_GUESSERS * GUESSES_AT_ONCE)
    each = limit_each_address(1 / SECONDS_A_GUESS, burst=GUESSES_AT_ONCE)
    return lambda address: each(address) and everyone.allows()
