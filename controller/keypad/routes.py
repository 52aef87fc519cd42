"""Fits the number pad to a table, and serves its key card."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from controller.keypad.card import key_card
from controller.keypad.pad import Pad
from controller.table.controller import Controller


def keypad_routes(table: Controller) -> list[BaseRoute]:
    table.listeners.append(Pad(table).hear)

    def card(_: Request) -> Response:
        return HTMLResponse(key_card(table.live.play.game))

    return [Route("/key-card", card)]
