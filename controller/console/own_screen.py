"""Shows the invitation's code on the screen that is plugged into the table, and nowhere else."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from controller.console.card import lasting_name, pairing_qr
from controller.console.tokens import spaced
from controller.listening import room_addresses
from controller.table.controller import Controller
from controller.web.app import STATIC, json_response

_LOOPBACK = {"127.0.0.1", "::1", "localhost"}


def own_screen_routes(table: Controller) -> list[BaseRoute]:
    async def sign(request: Request) -> Response:
        scripts = ["own-screen.js"] if _is_own_screen(request) else []
        return page_with("sign.html", scripts)

    async def to_sign(_: Request) -> Response:
        return RedirectResponse(f"/sign/{table.id}")

    async def invitation(request: Request) -> Response:
        if not _is_own_screen(request):
            raise HTTPException(403, "only the table's own screen shows its code")
        if (code := table.invitation.code) is None:
            return json_response({})
        host = _host_for_tablets(request.app.state.host)
        console = f"http://{host}:{request.url.port or 80}/dealer"
        qr = pairing_qr(console, code).svg_data_uri(light="white")
        return json_response({"code": spaced(code), "console": console, "qr": qr})

    if table.invitation.to_everyone:
        return []
    return [
        Route("/sign", to_sign),
        Route(f"/sign/{table.id}", sign),
        Route("/api/pairing/invitation", invitation),
    ]


def page_with(file_name: str, scripts: list[str]) -> Response:
    """One of the pages that every server has, with some of the console's scripts added."""
    tags = "".join(f'<script type="module" src="/static/console/{s}"></script>' for s in scripts)
    html = (STATIC / file_name).read_text(encoding="utf-8")
    return HTMLResponse(html.replace("</head>", f"{tags}</head>"))


def _host_for_tablets(bound: str) -> str:
    return "localhost" if bound in _LOOPBACK else next(iter(room_addresses(bound)), lasting_name())


def _is_own_screen(request: Request) -> bool:
    """The name counts too, or a site that points its own name at loopback could read the code."""
    return {request.client and request.client.host, request.url.hostname} <= _LOOPBACK
