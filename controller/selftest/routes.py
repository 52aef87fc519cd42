"""The self-test's page and API on a running table."""

from functools import partial
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from controller.selftest import formats
from controller.selftest.progress import Followed
from controller.selftest.report import LONGEST_SOAK_MINUTES, SOAK_MINUTES, Profile
from controller.selftest.service import Service
from controller.table.controller import Controller
from controller.web.api import answer, json_body, require_dealer
from controller.web.app import json_response, page
from controller.web.relay import Relay
from engine.problems import problems
from engine.refusal import Refused

# The printable page is one file, so that it can be mailed. It has a style sheet and no script.
_PRINTABLE = {"content-security-policy": "default-src 'none'; style-src 'unsafe-inline'"}


class _Start(BaseModel, extra="forbid", defer_build=True):
    profile: Profile = "quick"
    minutes: float = Field(default=SOAK_MINUTES, gt=0, le=LONGEST_SOAK_MINUTES)


def selftest_routes(table: Controller, data: Path, relay: Relay) -> list[BaseRoute]:
    api = _Api(table, Service(table, data, relay))
    return [
        page("/selftest", "selftest.html"),
        Route("/selftest/report.{format}", api.report),
        Route("/api/selftest", api.progress),
        Route("/api/selftest", api.start, methods=["POST"]),
        Route("/api/selftest/answer", api.answer, methods=["POST"]),
        Route("/api/selftest/stop", api.stop, methods=["POST"]),
        Route("/api/selftest/recordings", api.recordings),
    ]


class _Api:
    def __init__(self, table: Controller, service: Service) -> None:
        self._table = table
        self._service = service

    async def report(self, request: Request) -> Response:
        """Open to all, as health is."""
        if (report := self._service.last) is None:
            raise HTTPException(404, "this table has had no self-test yet")
        match request.path_params["format"]:
            case "html":
                return Response(formats.printable(report), 200, _PRINTABLE, "text/html")
            case "xml":
                return Response(formats.junit(report), media_type="application/xml")
            case "json":
                return json_response(report.model_dump())
        raise HTTPException(404, "ask for report.html, report.xml or report.json")

    async def progress(self, request: Request) -> Response:
        require_dealer(request, self._table)
        progress = self._service.progress()
        return json_response({"run": progress and progress.model_dump()})

    async def start(self, request: Request) -> Response:
        require_dealer(request, self._table)
        try:
            wanted = _Start.model_validate(await json_body(request))
        except ValidationError as error:
            raise HTTPException(422, "; ".join(problems(error))) from None
        start = partial(self._service.start, wanted.profile, wanted.minutes * 60)
        await answer(self._table.writer.call(start))
        return await self.progress(request)

    async def answer(self, request: Request) -> Response:
        run, body = self._run(request), await json_body(request)
        try:
            run.answer(str(body.get("id")), str(body.get("answer")))
        except Refused as refusal:
            raise HTTPException(409, str(refusal)) from None
        return await self.progress(request)

    async def stop(self, request: Request) -> Response:
        self._run(request).stop()
        return await self.progress(request)

    async def recordings(self, request: Request) -> Response:
        recordings = self._run(request).recordings()
        return json_response({name: signal.decode() for name, signal in recordings.items()})

    def _run(self, request: Request) -> Followed:
        require_dealer(request, self._table)
        if self._service.run is None:
            raise HTTPException(409, "no self-test has been started")
        return self._service.run
