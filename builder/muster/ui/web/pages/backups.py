"""Saving a backup, and taking in Muster's own files: a backup, or uploaded lists, clubs and campaigns."""

from collections.abc import Sequence

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from muster.text.findings import refusal
from muster.text.language import Words, t
from muster.ui.web.session import download, go_to, session
from muster.workspace import backups
from muster.workspace.headings import title_of
from muster.workspace.receiving import add_uploads

blueprint = Blueprint("backups", __name__, url_prefix="/backup")
_MOST_NOTES = 10
_PAGE_OF_KIND = {
    "list": "list.build",
    "club": "club_pages.club",
    "campaign": "campaigns.campaign",
    "play": "playing.play",
    "result": "results.of_file",
}


@blueprint.get("")
def save() -> ResponseReturnValue:
    return download(backups.backup(session().workspace), backups.backup_name())


@blueprint.post("")
def restore() -> ResponseReturnValue:
    upload = request.files.get("backup")
    if not upload or not upload.filename:
        raise refusal("backup.none-chosen")
    return _restore(upload.filename, upload.read())


def receive_own_files(uploads: Sequence[tuple[str, bytes]]) -> ResponseReturnValue | None:
    """Take in a backup or Muster's TOML files, and return the next page. Other uploads give None."""
    if len(uploads) == 1 and backups.is_backup(uploads[0][1]):
        return _restore(*uploads[0])
    if not uploads or not all(name.lower().endswith(".toml") for name, _ in uploads):
        return None
    workspace = session().workspace
    arrivals = add_uploads(workspace, uploads)
    paths = {"web.files-added": arrivals.added, "web.files-already-here": arrivals.already_there}
    session().tell(
        *(t(key, files=[*map(title_of, each)]) for key, each in paths.items() if each), *arrivals.notes
    )
    path, *others = arrivals.added + arrivals.updated + arrivals.already_there
    # The home page is where a list that lacks its club is given one.
    if (
        others
        or path.parent != workspace.folder
        or any(each.lacks_club for each in workspace.lists() if each.file == path.name)
    ):
        return go_to("home.lists")
    return go_to(_PAGE_OF_KIND[workspace.heading(path.name).kind], file=path.name)


def _restore(name: str, data: bytes) -> ResponseReturnValue:
    arrivals = backups.restore(session().workspace, data, name)
    notes: list[Words] = [*arrivals.notes[:_MOST_NOTES]]
    if more := arrivals.notes[_MOST_NOTES:]:
        notes.append(t("backup.more-notes", n=len(more)))
    if arrivals.already_there:
        notes.insert(0, t("backup.some-already-here", n=len(arrivals.already_there)))
    session().tell(t("backup.restored", n=len(arrivals.added)), *notes)
    return go_to("home.lists")
