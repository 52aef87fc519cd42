"""The hub's HTTP routes: a few for anyone in the room, and the rest for the technician."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, StringConstraints, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from controller.console.tokens import same
from controller.hub.door import Knock
from controller.hub.room import Room
from controller.hub.show import Scene, View
from controller.hub.status import status
from controller.limits import limit_each_address
from controller.member.proof import Challenge, Claim, Proof
from controller.table.file import Name, TableId
from controller.table.play import Message
from controller.web.api import address_of, answer, bearer_token, json_body
from controller.web.app import json_response, page
from engine.problems import problems
from engine.strict import Strict

Body = TypeVar("Body", bound=BaseModel)
Admission = Callable[[Request], None]

REQUESTS_A_SECOND = 20
LOGINS_A_MINUTE = 6


class _Nothing(BaseModel):
    """The body of a GET."""


class _Login(BaseModel):
    password: Annotated[str, StringConstraints(strip_whitespace=True)]


class _ScreenName(BaseModel):
    name: Name


class _Screen(Strict):
    name: Name
    view: View | None


class _Admit(Strict):
    code: str
    table: TableId
    take_over: bool = False


class _ShowChange(Strict):
    scene: Scene = "play"
    announcement: Annotated[str, StringConstraints(strip_whitespace=True, max_length=140)] = ""


class _Identify(Strict):
    kind: Literal["table", "screen"] = "table"
    name: Name


def hub_routes(room: Room, token: str) -> list[BaseRoute]:
    anyone = _rationed(REQUESTS_A_SECOND, burst=5 * REQUESTS_A_SECOND)
    guessing = _rationed(LOGINS_A_MINUTE / 60, burst=LOGINS_A_MINUTE)

    def technician(request: Request) -> None:
        if not same(bearer_token(request), token):
            raise HTTPException(401, "log in first", {"www-authenticate": "Bearer"})

    def route(
        path: str, admit: Admission, shape: type[Body], job: Callable[[Body, Request], object]
    ) -> Route:
        method = "GET" if shape is _Nothing else "POST"
        return Route(f"/api/{path}", _endpoint(room, admit, shape, job), methods=[method])

    def log_in(login: _Login, _: Request) -> Message:
        password = room.event.keys.hub.password
        accepted = [token, password.get_secret_value().strip()] if password else [token]
        if any(same(login.password, each) for each in accepted):
            return {"token": token}
        raise HTTPException(401, "that is not the password in the event file")

    def knock(body: Knock, request: Request) -> Message:
        applicant = room.door.knock(body, address_of(request))
        return {"code": applicant.code, "grant": applicant.grant}

    def proof(challenge: Challenge, request: Request) -> Message:
        claim = Claim(
            address=request.scope["server"][0],
            mqtt_port=room.broker.port,
            tls=room.broker.uses_tls,
            is_member=room.roster.members.get(challenge.table) == challenge.number,
        )
        signature = claim.signed(room.roster.proof_key(challenge.number), challenge)
        return Proof(claim=claim, signature=signature).model_dump()

    def change_show(change: _ShowChange, _: Request) -> None:
        room.show.change(**change.model_dump(exclude_unset=True))

    return [
        page("/hub", "hub.html"),
        page("/screen", "screen.html"),
        route("join", anyone, Knock, knock),
        route("proof", anyone, Challenge, proof),
        route("screen", anyone, _ScreenName, lambda body, _: room.show.orders_for(body.name)),
        route("login", guessing, _Login, log_in),
        route("hub/status", technician, _Nothing, lambda *_: status(room)),
        route("hub/admit", technician, _Admit, lambda body, _: room.admit(**dict(body))),
        route("hub/show", technician, _ShowChange, change_show),
        route("hub/screen", technician, _Screen, lambda b, _: room.show.assign(b.name, b.view)),
        route("hub/identify", technician, _Identify, lambda b, _: room.show.identify(**dict(b))),
    ]


def _endpoint(
    room: Room, admit: Admission, shape: type[Body], job: Callable[[Body, Request], object]
) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        admit(request)
        try:
            body = shape.model_validate(
                await json_body(request) if request.method == "POST" else {}
            )
        except ValidationError as error:
            raise HTTPException(422, "; ".join(problems(error))) from None
        try:
            reply = await answer(room.writer.call(lambda: job(body, request)))
        except OSError as error:
            reason = f"the hub cannot use its disk ({error.strerror}): check it, and try again"
            raise HTTPException(503, reason) from None
        return json_response(reply or {}, headers={"cache-control": "no-store"})

    return serve


def _rationed(per_second: float, burst: int) -> Admission:
    allows = limit_each_address(per_second, burst)

    def admit(request: Request) -> None:
        if not allows(address_of(request)):
            raise HTTPException(429, "too many tries: wait a moment", {"retry-after": "10"})

    return admit
