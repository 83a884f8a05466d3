"""Serving the app with waitress."""

import gc
import logging
import os
import socket

import waitress
from flask import Flask

from companion.formats.reading import LARGEST_FILE
from companion.web import LARGEST_REQUEST


def serve(app: Flask, listener: socket.socket) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal
    gc.set_threshold(20_000)  # or a long import stops every table for full collections
    waitress.serve(
        app,
        sockets=[listener],
        threads=4,
        connection_limit=500,
        asyncore_use_poll=os.name == "posix",  # select() fails past 1,024 open files
        max_request_body_size=2 * (LARGEST_FILE + LARGEST_REQUEST),  # the app explains its limit
        # `access` must see these headers, or a visitor behind a proxy would look local.
        clear_untrusted_proxy_headers=False,
        ident="",
        _quiet=True,
    )
