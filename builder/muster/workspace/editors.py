"""The folder's lists, clubs and campaign armies that are being edited, each with its undo history."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from muster import limits
from muster.campaign.armies.refit_editor import ArmyEditor
from muster.clubs.open_club import OpenClub
from muster.files.preferences import preference
from muster.files.reading import read_bytes, read_text
from muster.files.storing import version_of
from muster.lists.document import Document
from muster.lists.drafts import Draft, LeftDraft, left_drafts
from muster.lists.editor import ListEditor
from muster.text.findings import MusterError, refusal
from muster.workspace.folder import Workspace

T = TypeVar("T")
_MOST_OPEN = 20


class OpenFiles(Generic[T]):
    """Keeps what was read from files of one kind between requests, until the file changes.

    A `part` tells apart several things that one file holds. `other_inputs` returns whatever else a thing was
    read from, such as a list's club.
    """

    def __init__(self, other_inputs: Callable[[T], object] = lambda opened: None) -> None:
        self._other_inputs = other_inputs
        self._open: dict[tuple[Path, str], tuple[T, object]] = {}  # The least recently used comes first.

    def get(self, path: Path, read: Callable[[T | None], T], part: str = "") -> T:
        """Return the open thing, or else call `read` with the one that is out of date, if there is one."""
        opened, inputs = self._open.get((path, part), (None, None))
        if opened is None or inputs != self._inputs(path, opened):
            opened = read(opened)
        return self.keep(path, opened, part)

    def keep(self, path: Path, opened: T, part: str = "") -> T:
        """Note that `opened` is what the file holds now, as it does after a save."""
        self.close(path, part)
        self._open[path, part] = opened, self._inputs(path, opened)
        if len(self._open) > _MOST_OPEN:
            del self._open[next(iter(self._open))]
        return opened

    def has(self, path: Path, part: str = "") -> bool:
        return (path, part) in self._open

    def close(self, path: Path, part: str = "") -> None:
        self._open.pop((path, part), None)

    def _inputs(self, path: Path, opened: T) -> object:
        return hash(read_bytes(path, limits.CAMPAIGN_BYTES)), self._other_inputs(opened)


def shown_version(document: Document) -> str:
    """Return a short word that changes with the list's choices, for a page's forms to post back."""
    return version_of(json.dumps(document.choices.changed(last_priced=None).stored()))


def require_version(editor: ListEditor, seen: str) -> None:
    """Refuse a form that was posted from a page that showed another state of the list."""
    if seen != shown_version(editor.document):
        raise refusal("workspace.stale")


class Editors:
    """Opens editors on the folder's files. One keeps its history until something else changes its file."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lists = OpenFiles[ListEditor](_club_text)
        self._clubs = OpenFiles[OpenClub](lambda club: preference("units"))
        self._armies = OpenFiles[ArmyEditor]()

    def list(self, file: str) -> ListEditor:
        return self._lists.get(
            self._workspace.path(file), lambda old: ListEditor(self._workspace.open_list(file), saved=True)
        )

    def change_list(self, file: str, seen: str, action: Callable[[ListEditor], object]) -> None:
        """Run an action on a list and save it. `seen` is the version that the player was looking at."""
        path, editor = self._workspace.path(file), self.list(file)
        require_version(editor, seen)
        action(editor)
        if editor.unsaved:
            self._lists.close(path)  # If the save fails, the list is read afresh and shown as it really is.
            editor.save(path, overwrite=True, seen=editor.version)
            self._lists.keep(path, editor)

    def club(self, file: str) -> OpenClub:
        path = self._workspace.path(file)
        return self._clubs.get(path, lambda old: OpenClub.open(path))

    def change_club(self, file: str, seen: str, action: Callable[[OpenClub], T]) -> T:
        """Run an action on a club, which saves itself. `seen` is the version that the page showed."""
        self._workspace.require_own(file)
        club = self.club(file)
        if seen != version_of(club.editor.text):
            raise refusal("workspace.stale")
        outcome = action(club)
        self._clubs.keep(club.path, club)
        return outcome

    def army(self, file: str, army: str) -> ArmyEditor:
        """Return an army's refit. One with unrecorded changes follows a change to the campaign."""
        path = self._workspace.path(file)

        def read(outdated: ArmyEditor | None) -> ArmyEditor:
            if outdated and outdated.unsaved:
                outdated.follow_campaign()
                return outdated
            left = _left_refit(path, army)
            return (
                ArmyEditor.resuming(left, left.army)
                if left and left.army
                else ArmyEditor(path, army, Draft())
            )

        return self._armies.get(path, read, army)

    def half_done_refit(self, file: str, army: str) -> ArmyEditor | None:
        """Return an army's refit if it has changes that are not recorded."""
        path = self._workspace.path(file)
        editor = self.army(file, army) if self._armies.has(path, army) or _left_refit(path, army) else None
        return editor if editor and editor.unsaved else None

    def abandon_refit(self, file: str, army: str) -> None:
        self.army(file, army).close(discard=True)
        self._armies.close(self._workspace.path(file), army)


def _club_text(editor: ListEditor) -> str | None:
    with suppress(MusterError):
        return read_text(path) if (path := editor.document.club_path) else ""
    return None


def _left_refit(path: Path, army: str) -> LeftDraft | None:
    return next(
        (left for left in left_drafts() if left.army and left.army.army == army and left.is_of(path)), None
    )
