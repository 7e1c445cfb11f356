"""The list being edited is written aside after every change, so that a killed terminal loses nothing."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from muster.core.files.loader import open_club
from muster.core.files.writing import write_file
from muster.core.model.document import Document, club_path, context_for
from muster.core.model.findings import MusterError
from muster.core.model.game import find_game
from muster.core.model.validation import dotted, validate
from muster.core.preferences import home


class Draft:
    """Its lock tells a draft in use from one that was left behind: the system frees it on any death."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "drafts" / f"{os.urandom(6).hex()}.json"
        self.lock = FileLock(self.path.with_suffix(".lock"), timeout=0)

    def claim(self) -> bool:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.lock.is_locked:
                self.lock.acquire()
        except OSError:
            return False
        return True

    def write(self, document: Document, context: dict[str, Any]) -> None:
        self.claim()
        club = document.imposed_club or club_path(document.choices, document.path or Path("unsaved"))
        content = {
            "list": document.choices.stored(),
            "path": str(document.path.resolve()) if document.path else None,
            "club": str(club.resolve()) if club else None,
            "imposed": document.imposed_club is not None,
            "text": document.text,
            "context": context,
        }
        write_file(self.path, json.dumps(content))

    def release(self) -> None:
        self.lock.release()
        with suppress(OSError):
            self.path.with_suffix(".lock").unlink()

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()


@dataclass(frozen=True)
class LeftDraft:
    draft: Draft
    content: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.content["list"].get("name", ""))

    @property
    def context(self) -> dict[str, Any]:
        return dict(self.content.get("context") or {})

    def document(self) -> Document:
        content = self.content
        game = find_game(content["list"].get("game"), self.draft.path)
        choices = validate(
            game.list_model, content["list"], lambda path: f"{self.draft.path}, {dotted(path)}"
        )
        path, club = (Path(content[key]) if content.get(key) else None for key in ("path", "club"))
        imposed = club if content.get("imposed") else None
        if club and path is None and choices.club:  # It was relative to the folder that Muster ran in.
            choices = choices.changed(club=club.as_posix())
        context = context_for(game, open_club(club) if club else None)
        return Document(game, choices, context, path, content.get("text"), imposed_club=imposed)


def left_drafts() -> Iterator[LeftDraft]:
    for path in sorted((home() / "drafts").glob("*.json")):
        draft = Draft(path)
        if draft.claim():
            try:
                content = json.loads(path.read_text(encoding="utf-8"))
                if isinstance(content["list"], dict):
                    yield LeftDraft(draft, content)
            except (OSError, ValueError, LookupError, TypeError, MusterError):
                continue
            finally:
                draft.release()
