"""Serving the app with waitress."""

import logging
import socket
import sys
from contextlib import suppress

from flask import Flask
from waitress.server import TcpWSGIServer

from companion.formats.reading import LARGEST_FILE
from companion.web import LARGEST_REQUEST

MOST_CONNECTIONS = 500
_FILES_FOR_THE_APP = 64
_LARGEST_BODY = 2 * (LARGEST_FILE + LARGEST_REQUEST)  # so that the app explains its own limit


class _Server(TcpWSGIServer):
    def handle_accept(self) -> None:
        """Near the limit, close the connection that has been idle longest. Its phone reconnects."""
        super().handle_accept()
        channels = self.active_channels.values()  # type: ignore[attr-defined]
        if len(channels) > self.adj.connection_limit - 10:
            idle = (c for c in channels if not (c.requests or c.total_outbufs_len or c.will_close))
            if oldest := min(idle, key=lambda channel: channel.last_activity, default=None):
                oldest.will_close = True


def serve(app: Flask, listener: socket.socket) -> None:
    logging.basicConfig()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    _Server(
        app,
        _sock=listener,
        bind_socket=False,
        sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
        threads=4,
        connection_limit=_connection_limit(),
        asyncore_use_poll=sys.platform != "win32",  # select() fails past 1,024 open files
        max_request_body_size=_LARGEST_BODY,
        # In memory, since waitress drops the connection when a full disk refuses its buffer.
        inbuf_overflow=_LARGEST_BODY,
        outbuf_overflow=_LARGEST_BODY,
        # `access` must see these headers, or a visitor behind a proxy would look local.
        clear_untrusted_proxy_headers=False,
        ident="",
    ).run()


def _connection_limit() -> int:
    """Each connection is an open file, and macOS allows only 256 of those unless asked."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + _FILES_FOR_THE_APP
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if not 0 < allowed < wanted:
        return MOST_CONNECTIONS
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
        return MOST_CONNECTIONS
    return allowed - _FILES_FOR_THE_APP
