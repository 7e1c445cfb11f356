"""The application as the site's worker calls it. This runs in the visitor's browser."""

import gc
import json
from pathlib import Path

from flask.typing import ResponseReturnValue
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import create_environ, run_wsgi_app

from muster.text.language import t
from muster.ui.web.application import create_app
from muster.ui.web.session import Device, Session

_ORIGIN = "http://localhost"  # No request leaves the worker, but each needs a host.


class Bridge:
    def __init__(self, home: str, folder: str, site_club: str = "") -> None:
        """Start the app. `home` holds what the site ships, and `folder` the player's files."""
        gc.set_threshold(100_000)  # A page makes many objects and few cycles.
        self._app = create_app(Path(folder), site_club=site_club)
        self._session: Session = self._app.extensions["muster"]
        self._compiled = Path(home) / "templates"
        self._app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(self._compiled))
        self._app.jinja_env.auto_reload = False
        self._app.register_error_handler(ModuleNotFoundError, _ask_for_library)

    def answer(self, request: str, body: memoryview) -> tuple[str, bytes]:
        """Answer a request. It and its answer are each a head in JSON, and a body."""
        head = json.loads(request)
        self._session.device = Device(**head["device"])
        environ = create_environ(
            head["path"],
            _ORIGIN,
            method=head["method"],
            data=bytes(body),
            content_type=head["type"],
            headers={"Referer": _ORIGIN + head["from"], "Muster-Shown": head.get("shown") or ""},
        )
        chunks, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        return json.dumps({"status": int(status[:3]), "headers": list(headers)}), b"".join(chunks)

    def unsaved(self, why: str) -> str:
        """Return what to tell the player when the browser would not keep the last request's files."""
        self._session.take_notices()  # They tell of a success.
        return t(f"site.unsaved-{why}")

    def compile_templates(self) -> None:
        self._compiled.mkdir(exist_ok=True)
        for name in self._app.jinja_env.list_templates(["html"]):
            self._app.jinja_env.get_template(name)


def _ask_for_library(problem: ModuleNotFoundError) -> ResponseReturnValue:
    """Tell the worker to load the libraries that are fetched on demand, and to send the request again."""
    return str(problem), 503, {"Content-Type": "text/plain", "Muster-Lacks-Library": "yes"}
