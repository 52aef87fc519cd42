"""What a running table remembers for a support bundle: its last log lines and raw signals."""

import logging
from collections import deque

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from controller.selftest.trace import Trace
from controller.table.controller import Controller
from controller.web.api import require_dealer
from controller.web.app import json_response

PUBLIC_KINDS = ("roulette", "money_wheel", "dice", "buttons")
"""A shoe's signal names face-down cards, and so may the keys pressed on a number pad."""

_TRACE_BYTES = 2**20
_LOG_LINES = 300


class _RecentLog(logging.Handler):
    """Keeps no traceback, because an exception's text can quote anything."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=_LOG_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append(f"{logging.Formatter().formatTime(record)} {record.getMessage():.500}")


_LOG = _RecentLog()


def support_routes(table: Controller) -> list[BaseRoute]:
    for package in ("controller", "drivers"):
        logging.getLogger(package).addHandler(_LOG)
    traces: dict[str, Trace] = {}
    for number, device in enumerate(table.devices, 1):
        # Packing a camera's every frame would cost too much. A failed self-test keeps those.
        if device.wiring.driver.kind in PUBLIC_KINDS and device.wiring.driver.kind != "dice":
            trace = Trace(device.wiring, _TRACE_BYTES)
            traces[f"{number}-{device.wiring.driver_name}"] = trace
            device.runner.tap = trace.tap

    def recent(request: Request) -> Response:
        require_dealer(request, table)
        signals = {name: trace.recording().decode() for name, trace in traces.items()}
        return json_response({"log": list(_LOG.lines), "signals": signals})

    return [Route("/api/support", recent)]
