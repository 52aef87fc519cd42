"""One table's HTTP API."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from decimal import Decimal
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from controller.console.tokens import opens
from controller.errors import Unavailable
from controller.limits import LARGEST_INPUT, BadJson, RateLimit, read_object
from controller.table.controller import Controller
from controller.web.app import json_response
from engine.inputs import read_input
from engine.refusal import Refused

T = TypeVar("T")

INPUTS_A_SECOND = 200
_BODY_SECONDS = 5
_ANSWER_SECONDS = 10


def api_routes(table: Controller) -> list[BaseRoute]:
    admit = input_gate(table, burst=5 * INPUTS_A_SECOND)

    async def state(_: Request) -> Response:
        return json_response(table.state)

    async def health(_: Request) -> Response:
        return json_response(table.health)

    async def inputs(request: Request) -> Response:
        admit(request)
        try:
            entry = read_input(await json_body(request))
        except Refused as refusal:
            raise HTTPException(422, str(refusal)) from None
        is_new = await answer(table.submit(entry))
        return json_response({"repeat": not is_new})

    return [
        Route("/api/state", state),
        Route("/api/health", health),
        Route("/api/inputs", inputs, methods=["POST"]),
    ]


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def bearer_token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def is_dealer(request: Request, table: Controller) -> bool:
    """Whether the request bears the data directory's token, or a paired tablet's."""
    return opens(table.token, bearer_token(request))


def require_dealer(request: Request, table: Controller) -> None:
    if not is_dealer(request, table):
        reason = 'send "Authorization: Bearer TOKEN", with the text of the data directory\'s token'
        raise HTTPException(401, reason, {"www-authenticate": "Bearer"})


def input_gate(table: Controller, burst: int) -> Callable[[Request], None]:
    """Refuses a request that is not the dealer's, or is one of a flood."""
    rate = RateLimit(INPUTS_A_SECOND, burst)

    def admit(request: Request) -> None:
        require_dealer(request, table)
        if not rate.allows():
            reason = f"send at most {INPUTS_A_SECOND} inputs a second"
            raise HTTPException(429, reason, {"retry-after": "1"})

    return admit


async def json_body(request: Request) -> dict[str, Any]:
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_INPUT:
                    raise HTTPException(413, f"a request is at most {LARGEST_INPUT} bytes")
        return read_object(body, parse_float=Decimal)
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "the request's body never came") from None
    except BadJson as error:
        raise HTTPException(400, str(error)) from None


async def answer(future: Future[T]) -> T:
    """Wait for the writer thread, and turn its refusals into HTTP's."""
    try:
        return await asyncio.wait_for(asyncio.wrap_future(future), _ANSWER_SECONDS)
    except Refused as refusal:
        raise HTTPException(409, str(refusal)) from None
    except Unavailable as reason:
        raise HTTPException(503, str(reason)) from None
    except TimeoutError:
        raise HTTPException(503, "the table is not answering: send it again with its id") from None
