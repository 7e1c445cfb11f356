"""The list editor's menus, as far as they are the same for every game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from muster import limits
from muster.exporting.markup import SUFFIXES, export_text, write_export
from muster.files.paths import file_stem
from muster.files.preferences import preference
from muster.files.reading import read_bytes
from muster.importing.pasting import read_added_file
from muster.lists.assessment import Assessment
from muster.lists.editor import ListEditor
from muster.lists.loading import open_list
from muster.lists.offers import advice_group, offers_of, settings_offers
from muster.lists.reports import explained_report, receipt_lines
from muster.paper.booklet import PARTS
from muster.paper.printing import list_job, paper_for, printed_scenario_field
from muster.text.findings import MusterError
from muster.text.language import amount, t
from muster.ui.terminal.edit_prompts import EditPrompts
from muster.ui.terminal.files import ask_new_path, ask_path, pick_club, pick_path
from muster.ui.terminal.importing import settle_list, settle_source
from muster.ui.terminal.printing import ask_parts, print_and_offer
from muster.ui.terminal.prompts.asker import Asker, Entries, back_choice
from muster.ui.terminal.prompts.offers import ask_field
from muster.ui.terminal.prompts.question import Choice, Leave, Question


class ListMenus(ABC):
    """Edits one list. A subclass says what saving it means."""

    def __init__(self, ask: Asker, editor: ListEditor) -> None:
        self.ask, self.editor = ask, editor
        self.prompts = EditPrompts(ask, editor)
        self.saved_legal: bool | None = None  # Whether the list's file is legal, once it has been saved here.

    @abstractmethod
    def save(self) -> bool:
        """Save the list, and return whether that was done."""

    def ready_to_print(self) -> bool:
        return True

    def other_saves(self) -> Entries:
        return []

    def run(self) -> None:
        """Edit until the player leaves. Ctrl-C and Ctrl-D go on as Leave, once nothing would be lost."""
        self.ask.panel, self.ask.on_save = self.prompts.panel, self.save
        self.editor.keep_draft()
        try:
            while True:
                try:
                    self.prompts.menu(lambda: Question(t("ask.main-question"), self._entries()))
                except Leave:
                    if self._may_leave():
                        raise
                else:
                    if self._may_leave():
                        return
        finally:
            self.ask.panel = self.ask.on_save = None
            self.editor.close()

    def _may_leave(self) -> bool:
        """Offer to save, and return whether to leave. A second Ctrl-C leaves anyway, and keeps the draft."""
        if not self.editor.unsaved:
            return True
        choices = [Choice("save", t("ask.save-and-leave")), Choice("drop", t("ask.leave-unsaved"))]
        answer = self.ask.flow(lambda: self.ask.pick(t("ask.save-first"), choices))
        if answer == "drop":
            self.editor.close(discard=True)
            return True
        try:
            return answer == "save" and self.save()
        except MusterError as problem:
            self.ask.notice = str(problem)
            return False

    def _entries(self) -> Entries:
        prompts, document = self.prompts, self.editor.document
        prompts.focus, waiting = None, len(document.choices.unsettled)
        settle = Choice(partial(settle_list, self.ask, self.editor), t("exchange.settle-lines", n=waiting))
        entries = [
            *([settle] if waiting else []),
            *prompts.actions(offers_of(document).additions()),
            *self._line_entries(),
            *prompts.actions([*offers_of(document).list_offers(), advice_group(document)]),
            Choice(self._explain, t("ask.explain")),
            Choice(self.save, t("ask.save"), "Ctrl-S", names=[t("ask.save-synonym")]),
            Choice(self._print, t("menu.print-pdf")),
            Choice(lambda: self._print(parts=ask_parts(self.ask)), t("menu.print-parts")),
            Choice(self._print_versus, t("menu.print-versus")),
            Choice(self._print_scenario, t("scenario.print-with")),
            Choice(
                partial(self._add_units, self._pasted_text), t("menu.paste"), names=[t("menu.import-word")]
            ),
            Choice(partial(self._add_units, self._chosen_file), t("building.add-file")),
            Choice(self._export, t("menu.export")),
            *self.other_saves(),
            Choice(partial(prompts.menu, self._settings), t("ask.list-settings")),
            Choice(partial(self.ask.undo, self.editor), t("ask.undo"), "Ctrl-Z"),
            Choice(partial(self.ask.redo, self.editor), t("ask.redo"), "Ctrl-Y"),
            back_choice(t("ask.quit")),
        ]
        return sorted(entries, key=lambda entry: entry.hidden)

    def _line_entries(self) -> Entries:
        units = self.editor.document.assess().units
        found: Entries = [
            Choice(
                partial(self.prompts.edit_line, unit.id),
                t("ask.edit-line", line=unit.description),
                amount(unit.total),
                names=[unit.name],
                hidden=True,
            )
            for unit in units
        ]
        return (
            [*found, Choice(self._pick_line, t("ask.edit-a-line"), names=[t("ask.remove")])] if units else []
        )

    def _pick_line(self) -> None:
        army = self.editor.document.assess()
        order = [unit.id for group in army.groups for unit in group.units]
        units = sorted(army.units, key=lambda unit: order.index(unit.id))
        choices = [Choice(u.id, u.description, amount(u.total), "\n".join(receipt_lines(u))) for u in units]
        self.prompts.edit_line(self.ask.pick(t("ask.which-line"), choices))

    def _explain(self) -> None:
        self.ask.show(t("ask.explain"), list(explained_report(self.editor.document, preference("units"))))

    def _settings(self) -> Question:
        document = self.editor.document
        entries = self.prompts.actions(settings_offers(document))
        if not document.in_campaign and document.imposed_club is None:
            entries.append(
                Choice(self._choose_club, t("ask.club-file"), document.context.club_name or t("common.none"))
            )
        return Question(t("ask.list-settings"), [*entries, back_choice()])

    def _choose_club(self) -> None:
        game = self.editor.document.game.id
        self.editor.choose_club(pick_club(self.ask, t("ask.which-club"), t("ask.no-club"), game))

    def _print(
        self, opponent: Assessment | None = None, parts: Sequence[str] = (), scenario: str = ""
    ) -> None:
        if self.ready_to_print():
            path, army = self.editor.document.path, self.editor.document.assess()
            stem = path.stem if path else file_stem(army.name)
            job = list_job(stem, self.editor.document, paper_for(), parts or PARTS, opponent, scenario)
            print_and_offer(self.ask, job)

    def _print_scenario(self) -> None:
        self._print(scenario=ask_field(self.ask, printed_scenario_field(self.editor.document)))

    def _print_versus(self) -> None:
        document = self.editor.document
        path = pick_path(self.ask, t("menu.which-opponent"), "list", document.game.id)
        self._print(open_list(path, document.imposed_club).assess())

    def _pasted_text(self) -> tuple[bytes, str]:
        text = self.ask.typed(t("menu.paste-here"), str, multiline=True)
        return text.encode(errors="replace"), t("menu.pasted-text")

    def _chosen_file(self) -> tuple[bytes, str]:
        path = ask_path(self.ask, t("menu.path"))
        return read_bytes(path, limits.IMPORT_BYTES), path.name

    def _add_units(self, ask_source: Callable[[], tuple[bytes, str]]) -> None:
        """Add the units of a source, which `ask_source` gives as its content and its name."""
        read = partial(read_added_file, self.editor.document, *ask_source())
        added = read(settle_source(self.ask, lambda given: read(given).report))
        self.editor.apply(added.merged)
        self.ask.show(t("web.pasted", n=len(added.units)), list(added.report.summary()))

    def _export(self) -> None:
        document, styles = self.editor.document, [Choice(each, t(f"menu.format-{each}")) for each in SUFFIXES]
        style = self.ask.pick(t("menu.which-format"), styles)
        path, overwrite = ask_new_path(self.ask, document.choices.name, SUFFIXES[style])
        write_export(path, export_text(document, style), style, overwrite=overwrite)
        self.ask.notice = t("cli.written", path=path)
