"""Serving the application on the loopback address."""

import errno
import logging
import os
import socket
import webbrowser
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from waitress.server import create_server

from muster.text.findings import refusal
from muster.ui.web.application import create_app

_HOST = "127.0.0.1"
_USUAL_PORTS = range(8750, 8760)  # The first that is free, so that bookmarks last.


def serve(
    folder: Path, port: int | None, language: str | None, announce: Callable[[str], None], *, browse: bool
) -> None:
    """Serve the folder until Ctrl-C. `announce` is given the address."""
    app = create_app(folder, language)
    with _listening(port) as listener:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        # One thread: the open lists and the catalogs' caches are not made to be shared.
        server = create_server(app, sockets=[listener], threads=1, ident="Muster")
        address = f"http://{_HOST}:{listener.getsockname()[1]}/"
        announce(address)
        if browse:  # Some browsers keep their caller waiting until they close.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()


def _listening(port: int | None) -> socket.socket:
    for candidate in [*_USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server((_HOST, candidate))
        except OSError as problem:
            reason = problem
    if reason.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
        raise refusal("web.port-busy", port=port)
    raise refusal("web.port-refused", port=port, reason=os.strerror(reason.errno or 0))
