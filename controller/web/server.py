"""Runs a web application on a thread of its own."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from controller.limits import LARGEST_INPUT
from controller.listening import url_of

MOST_CONNECTIONS = 900
_STOP_SECONDS = 1


@contextmanager
def web_server(app: ASGIApp, listener: socket.socket) -> Iterator[str]:
    """Gives the server's URL. The socket is listening already, so early requests wait there."""
    config = uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        ws="websockets-sansio",
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        ws_max_size=LARGEST_INPUT,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=_STOP_SECONDS,
    )
    config.load()
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    thread.start()
    try:
        yield url_of("http", listener)
    finally:
        server.should_exit = True
        thread.join(2 * _STOP_SECONDS)
