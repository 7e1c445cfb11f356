"""Bringing in lists from other tools, and from text that was typed or pasted."""

from dataclasses import dataclass
from pathlib import Path

from muster.core.model.document import Club, Document
from muster.core.model.edits import Edit
from muster.core.model.findings import MusterError
from muster.core.model.game import find_game
from muster.core.model.lists import ListFile
from muster.core.text.language import Message, Words, t
from muster.exchange.formats import RefitOffer, formats_of
from muster.exchange.import_report import Chooser, ImportReport
from muster.exchange.importing import merge_lists, merged, read_any


class ListImport:
    """Several files make one list. `choose` is asked about a name that could mean several things."""

    def __init__(self, club: Club | None = None, choose: Chooser | None = None) -> None:
        self.report = ImportReport(club, choose) if choose else ImportReport(club)
        self._lists: list[ListFile] = []

    def read(self, data: bytes, name: str) -> None:
        try:
            self._lists.append(read_any(data, name, self.report))
        except MusterError as problem:
            raise type(problem)(each if each.place else each.at(name) for each in problem.findings) from None

    @property
    def is_empty(self) -> bool:
        return not self._lists

    @property
    def refit_offer(self) -> RefitOffer | None:
        choices = merged(self._lists, "")
        return formats_of(choices.game).refit_offer(choices)

    def document(self, name: str, *, refit: bool = False) -> Document:
        """The new list, not yet saved. It is called `name` unless its one source names it."""
        choices, club = merged(self._lists, name), self.report.club
        if (offer := self.refit_offer) and refit:
            choices = formats_of(choices.game).refitted(choices, self.report)
        elif offer:
            self.report.guess(choices.name, offer.reminder)
        game = find_game(choices.game)
        choices = choices.changed(name=choices.name or name, club=club.path.as_posix() if club else None)
        return Document(game, choices, self.report.context(game), text=self.report.comments())


@dataclass(frozen=True)
class AddPasted(Edit):
    pasted: ListFile
    report: ImportReport

    def apply(self, document: Document) -> ListFile:
        return merge_lists(document.choices, self.pasted)

    def label(self, document: Document) -> Words:
        return Message("menu.pasted-text")


def read_pasted(document: Document, text: str, choose: Chooser) -> AddPasted:
    """Units to add to a list, read under its own club."""
    report = ImportReport(Club(Path(), document.game, document.context), choose)
    return AddPasted(read_any(text.encode(errors="replace"), t("menu.pasted-text"), report), report)
