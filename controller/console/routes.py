"""The dealer's console: its page, and what the page asks of the table. See docs/console.md."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from controller.console.blind_clock import BlindClock, Setting
from controller.console.calculator import payouts
from controller.console.own_screen import own_screen_routes
from controller.console.pairing import pairing_routes
from controller.console.presses import Presses
from controller.console.showdown import Showdown, judge
from controller.table.controller import Controller
from controller.web.api import INPUTS_A_SECOND, answer, input_gate, json_body
from controller.web.app import json_response, page
from engine.inputs import read_input
from engine.money import Amount
from engine.problems import problems
from engine.refusal import Refused
from engine.strict import Strict

BodyT = TypeVar("BodyT", bound=Strict)


class _Press(Strict):
    id: Annotated[str, Field(min_length=1, max_length=100)]
    seen: dict[str, Any] = Field(default_factory=dict)


class _InputPress(_Press):
    input: dict[str, Any]


class _BlindsPress(_Press):
    clock: Setting


class _Stake(Strict):
    stake: Amount


def console_routes(table: Controller, data: Path) -> list[BaseRoute]:
    presses, clock = Presses(table), BlindClock(table, data / "blind-clock.json")
    route = partial(_route, input_gate(table, burst=INPUTS_A_SECOND))

    async def once(press: _Press, act: Callable[[], object]) -> object:
        is_new = await answer(table.writer.call(partial(presses.once, press.id, press.seen, act)))
        return {"repeat": not is_new}

    async def enter(press: _InputPress) -> object:
        return await once(press, partial(presses.enter, press.id, read_input(press.input)))

    async def resume(press: _Press) -> object:
        return await once(press, partial(presses.resume, press.id))

    async def same_again(press: _Press) -> object:
        return await once(press, partial(presses.same_again, press.id))

    async def blinds(press: _BlindsPress) -> object:
        return await once(press, partial(clock.set, press.clock))

    async def pays(asked: _Stake) -> object:
        return {"rows": payouts(table.live.play.game, asked.stake, table.state["chips"])}

    async def showdown(asked: Showdown) -> object:
        return {"hands": judge(asked)}

    return [
        page("/dealer", "dealer.html"),
        route("input", _InputPress, enter),
        route("resume", _Press, resume),
        route("same-again", _Press, same_again),
        route("blinds", _BlindsPress, blinds),
        route("payouts", _Stake, pays),
        route("showdown", Showdown, showdown),
        *pairing_routes(table, data),
        *own_screen_routes(table),
    ]


def _route(
    admit: Callable[[Request], None],
    name: str,
    body_type: type[BodyT],
    respond: Callable[[BodyT], Awaitable[object]],
) -> Route:
    async def endpoint(request: Request) -> Response:
        admit(request)
        try:
            return json_response(await respond(body_type.model_validate(await json_body(request))))
        except ValidationError as error:
            raise HTTPException(422, "; ".join(problems(error))) from None
        except Refused as refusal:
            raise HTTPException(422, str(refusal)) from None

    return Route(f"/api/console/{name}", endpoint, methods=["POST"])
