"""A list being edited: what may be done to it, its history, its draft and its file."""

from dataclasses import replace
from pathlib import Path

from muster.files.preferences import remember_file
from muster.files.storing import version_of
from muster.lists.assessment import Assessment
from muster.lists.choices import ListFile
from muster.lists.document import Document, context_for, relative_to
from muster.lists.drafts import ArmyInCampaign, Draft
from muster.lists.loading import open_club
from muster.lists.saving import save
from muster.text.findings import MusterError, refusal


class ListEditor:
    """Applies edits to a list, and undoes them. With a `draft`, it autosaves after every change."""

    army: ArmyInCampaign | None = None

    def __init__(self, document: Document, draft: Draft | None = None, *, saved: bool = False) -> None:
        self._saved: ListFile | None = document.choices if saved else None
        distinct = document.game.assign_unit_ids(document.choices, document.context, renumber_repeats=True)
        self.document = document.with_choices(distinct)
        self.draft = draft
        self.draft_problem: MusterError | None = None  # For the front end to show, once.
        self._past: list[Document] = []
        self._future: list[Document] = []

    @property
    def unsaved(self) -> bool:
        choices = self.document.choices
        if self._saved is None:
            return bool(choices.units)
        return choices.changed(last_priced=None) != self._saved.changed(last_priced=None)

    @property
    def version(self) -> str:
        """Return the version of the list's file, as it was when opened or last saved."""
        return version_of(self.document.text or "")

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def apply(self, choices: ListFile) -> Assessment:
        """Keep the list that an offer has made, as one step that can be undone."""
        if choices != self.document.choices:
            self._commit(self.document.with_choices(choices))
        return self.document.assess()

    def choose_club(self, path: Path | None) -> None:
        document = self.document
        if document.in_campaign:
            raise refusal("edit.campaign-terms")
        context = context_for(document.game, open_club(path) if path else None)
        choices = document.choices.changed(club=relative_to(path, document.path) if path else None)
        self._commit(replace(document, choices=choices, context=context))

    def undo(self) -> bool:
        """Take back the last edit, and tell whether there was one."""
        return self._restore_from(self._past, self._future)

    def redo(self) -> bool:
        return self._restore_from(self._future, self._past)

    def save(self, path: Path, *, overwrite: bool, seen: str | None = None) -> None:
        """Write the list. A file that is no longer of the version `seen` raises `ChangedMeanwhile`."""
        is_new_place = path != self.document.path
        self.document = save(self.document, path, overwrite=overwrite, seen=seen)
        self._saved = self.document.choices
        self.keep_draft()
        if is_new_place:
            remember_file(path)

    def keep_draft(self) -> None:
        if self.draft is None:
            return
        if not self.unsaved:
            self.draft.discard()
            return
        try:
            self.draft.write(self.document, self.army)
        except MusterError as problem:
            self.draft_problem = problem

    def close(self, *, discard: bool = False) -> None:
        """Let go of the draft. Unless it is discarded, unsaved work is offered again at the next start."""
        if self.draft and discard:
            self.draft.discard()
        elif self.draft:
            self.draft.release()

    def _commit(self, document: Document) -> None:
        self._past.append(self.document)
        self._future.clear()
        self.document = document
        self.keep_draft()

    def _restore_from(self, source: list[Document], target: list[Document]) -> bool:
        if not source:
            return False
        target.append(self.document)
        self.document = self.document.with_state_of(source.pop())
        self.keep_draft()
        return True

    def _start_afresh(self, saved: Document, edited: Document | None = None) -> None:
        """Forget the history, and go on from a list that was saved. `edited` has changes that were not."""
        self._past, self._future = [saved] if edited else [], []
        self.document, self._saved = edited or saved, saved.choices
        self.keep_draft()
