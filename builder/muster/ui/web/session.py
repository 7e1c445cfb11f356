"""What the pages share: the folder, what is open in it, messages, and the answers that are not pages."""

from dataclasses import dataclass, field
from io import BytesIO
from typing import Literal, TypeVar
from urllib.parse import quote, urlsplit

from flask import current_app, redirect, request, send_file, url_for
from werkzeug.wrappers import Response

from muster.text.findings import MusterError
from muster.text.names import one_line
from muster.workspace.editors import Editors
from muster.workspace.folder import Workspace
from muster.workspace.plays import Plays

T = TypeVar("T")


@dataclass(frozen=True)
class Notice:
    tone: Literal["done", "error"]
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Device:
    """What a site's page knows of the browser that keeps the files."""

    lasting: bool  # It has agreed not to clear them.
    nearly_full: bool
    offline: bool  # It has a whole copy of the site.
    installs_apart: bool  # As on an iPhone: the app on the home screen has another storage than the browser.
    installed: bool  # This is that app.


@dataclass
class Session:
    """One player uses one application, a request at a time, so this lives in memory."""

    workspace: Workspace
    language: str | None = None  # Given on the command line. It holds until the player picks another.
    device: Device | None = None  # None unless this runs as a site.
    notices: list[Notice] = field(default_factory=list)
    _parts: dict[type, object] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.editors = Editors(self.workspace)
        self.plays = Plays(self.workspace)

    def part(self, kind: type[T]) -> T:
        """What one group of pages remembers, made on first use."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        found = self._parts[kind]
        assert isinstance(found, kind)
        return found

    def tell(self, *lines: object) -> None:
        if lines:
            self.notices.append(Notice("done", tuple(map(self.shortened, lines))))

    def refuse(self, problem: MusterError) -> None:
        self.notices.append(Notice("error", tuple(map(self.shortened, problem.findings))))

    def take_notices(self) -> list[Notice]:
        notices, self.notices = self.notices, []
        return notices

    def shortened(self, words: object) -> str:
        """Return the words without the folder's own path, which tells the player nothing."""
        return str(words).replace(str(self.workspace.folder / "_")[:-1], "")


def session() -> Session:
    found: Session = current_app.extensions["muster"]
    return found


def go_to(endpoint: str, **values: str | None) -> Response:
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def go_back() -> Response:
    """Redirect to the page that the form was on."""
    page = urlsplit(request.referrer or "")
    if not page.path.startswith("/") or page.path[1:2] in ("/", "\\"):
        return go_to("home.lists")
    return redirect(f"{page.path}?{page.query}" if page.query else page.path, 303)


def download(data: bytes, name: str) -> Response:
    """Return a file for the browser to save."""
    kind = "application/pdf" if name.endswith(".pdf") else "application/octet-stream"
    response = send_file(BytesIO(data), kind, as_attachment=True, download_name=one_line(name))
    # For the pages' script: Content-Disposition writes a name in one of three ways, and this header in one.
    response.headers["Muster-File-Name"] = quote(one_line(name), errors="replace")
    return response
