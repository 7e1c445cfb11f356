"""Clubs that stay open between one request and the next, so that a change can be undone."""

from muster.app.club_desk import ClubDesk
from muster.app.preferences import preference
from muster.app.workspace import Workspace
from muster.core.files.reading import read_text
from muster.core.files.storing import version_of
from muster.core.model.findings import refusal


class OpenClubs:
    def __init__(self) -> None:
        self._open: dict[str, ClubDesk] = {}

    def desk(self, workspace: Workspace, file: str, seen: str | None = None) -> ClubDesk:
        """With `seen`, the version that a page showed: a club that has changed since is refused."""
        path, desk = workspace.path(file), self._open.get(file)
        if desk is None or (desk.editor.text, desk.editor.units) != (read_text(path), preference("units")):
            desk = self._open[file] = ClubDesk.open(path)
        if seen is not None and seen != version_of(desk.editor.text):
            raise refusal("workspace.stale")
        return desk
