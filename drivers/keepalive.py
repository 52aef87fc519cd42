"""Ends TCP connections whose far end has lost its power or its Wi-Fi, and so never said goodbye."""

import socket

DEAD_SECONDS = 20


def drop_when_dead(line: socket.socket) -> None:
    """Have the kernel fail a connection that stops answering, or stops reading, for this long."""
    line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    options = {
        "TCP_KEEPIDLE": DEAD_SECONDS // 2,
        "TCP_KEEPINTVL": 1,
        "TCP_USER_TIMEOUT": DEAD_SECONDS * 1000,
    }
    for name, value in options.items():
        if hasattr(socket, name):  # macOS lacks some, and then takes longer.
            line.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
