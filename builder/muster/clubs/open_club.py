"""A club file that is being edited. Each change is written at once, on top of whatever is there."""

from pathlib import Path

from muster.clubs.changes import ClubChange
from muster.clubs.editor import ClubEditor, ClubOutcome
from muster.files.preferences import preference, remember_file
from muster.files.reading import read_text
from muster.files.storing import ChangedMeanwhile
from muster.game import AnyGame
from muster.lists.document import context_for
from muster.lists.saving import save_club


class OpenClub:
    """A club's editor, with its file and its undo history."""

    def __init__(self, editor: ClubEditor) -> None:
        self.editor, self.path = editor, editor.club.path
        self.earlier: list[ClubEditor] = []
        self.undone: list[ClubEditor] = []

    @classmethod
    def open(cls, path: Path) -> "OpenClub":
        club = cls(ClubEditor.read(read_text(path), path, preference("units")))
        remember_file(path)
        return club

    @classmethod
    def create(cls, path: Path, game: AnyGame, name: str) -> "OpenClub":
        editor = ClubEditor.new(game, name, path, preference("units"))
        save_club(path, editor.text, overwrite=False)
        remember_file(path)
        return cls(editor)

    @classmethod
    def for_game(cls, path: Path, game: AnyGame) -> "OpenClub":
        """Open a club of this game. One that does not exist yet is written with its first change."""
        if not path.exists():
            return cls(ClubEditor.new(game, path.stem, path, preference("units")))
        club = cls.open(path)
        context_for(game, club.editor.club)  # Refuses another game's club.
        return club

    def apply(self, change: ClubChange) -> ClubOutcome:
        steps: list[tuple[ClubEditor, ClubOutcome]] = []

        def rewrite(text: str | None) -> str:
            before = self._editor_of(text)
            steps.append((before, before.apply(change)))
            return steps[-1][1].editor.text

        save_club(self.path, rewrite)
        before, outcome = steps[-1]
        if before.text != self.editor.text:  # To undo further back would undo another's change too.
            self.earlier.clear()
        if outcome.editor.text != before.text:
            self.earlier.append(before)
            self.undone.clear()
        self.editor = outcome.editor
        return outcome

    @property
    def can_undo(self) -> bool:
        return bool(self.earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    def undo(self) -> bool:
        return self._step(self.earlier, self.undone)

    def redo(self) -> bool:
        return self._step(self.undone, self.earlier)

    def _step(self, source: list[ClubEditor], target: list[ClubEditor]) -> bool:
        def rewrite(text: str | None) -> str:
            if self._editor_of(text).text != self.editor.text:
                raise ChangedMeanwhile(self.path)
            return source[-1].text

        if not source:
            return False
        save_club(self.path, rewrite)
        target.append(self.editor)
        self.editor = source.pop()
        return True

    def _editor_of(self, text: str | None) -> ClubEditor:
        """Return an editor of the text that is on disk, which someone else may have changed."""
        if text is None or text == self.editor.text:
            return self.editor
        return ClubEditor.read(text, self.path, self.editor.units)
