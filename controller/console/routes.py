"""The dealer's console: its page, and what the page asks of the table."""

from pathlib import Path

from starlette.routing import BaseRoute

from controller.console.pairing import pairing_routes
from controller.table.controller import Controller


def console_routes(table: Controller, data: Path) -> list[BaseRoute]:
    return [*pairing_routes(table, data)]
