"""What is fitted to every running table, in a station and in the demo alike."""

from pathlib import Path

from starlette.routing import BaseRoute

from controller.camera.routes import camera_routes
from controller.console.routes import console_routes
from controller.journal.alarm import fit_disk_alarm
from controller.keypad.routes import keypad_routes
from controller.support.routes import support_routes
from controller.table.controller import Controller
from controller.web.api import api_routes


def fit(table: Controller, data: Path) -> list[BaseRoute]:
    """Call before the table runs. Returns its pages and API."""
    fit_disk_alarm(table)
    return [
        *api_routes(table),
        *console_routes(table, data),
        *keypad_routes(table),
        *camera_routes(table, data),
        *support_routes(table),
    ]
