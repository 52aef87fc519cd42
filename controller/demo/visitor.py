"""Lets a visitor find a simulated table's console, take over as its dealer, and hand back."""

import threading

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from controller.console.own_screen import page_with
from controller.demo.dealer import Dealer
from controller.table.controller import Controller
from controller.table.play import Message
from controller.web.api import answer, require_dealer
from controller.web.app import json_response, page

ABSENT_SECONDS = 120


def visitor_routes(table: Controller, dealer: Dealer) -> list[BaseRoute]:
    """Call before the table runs."""
    table.state_extras["demo"] = {"visitor": False}

    def work_device() -> None:
        # A spin takes longer than a request may.
        if not dealer.has_hands_full:
            threading.Thread(target=dealer.work_device, daemon=True).start()

    deeds = {"take-over": dealer.pause, "hand-back": dealer.resume, "device": work_device}

    def show() -> None:
        table.state_extras["demo"] = {"visitor": dealer.paused}
        table.show()

    last_seen: Message = {}

    def relieve_absent_visitor() -> None:
        nonlocal last_seen
        table.writer.within(ABSENT_SECONDS, relieve_absent_visitor)
        seen = table.state | {"blind_clock": None}  # It runs with nobody there.
        if dealer.paused and seen == last_seen:
            dealer.resume()
            show()
        last_seen = seen

    table.writer.post(relieve_absent_visitor)

    async def do(request: Request) -> Response:
        require_dealer(request, table)
        if request.path_params["deed"] not in deeds:
            raise HTTPException(404)
        deeds[request.path_params["deed"]]()
        await answer(table.writer.call(show))
        return json_response({})

    return [Route("/api/demo/{deed}", do, methods=["POST"])]


def ways_in() -> list[BaseRoute]:
    """The room and the signs with a link to the consoles, and a list of them at /dealer."""

    async def room(_: Request) -> Response:
        return page_with("room.html", ["demo-link.js"])

    async def sign(_: Request) -> Response:
        return page_with("sign.html", ["demo-link.js"])

    return [Route("/", room), Route("/sign/{table}", sign), page("/dealer", "console/tables.html")]
