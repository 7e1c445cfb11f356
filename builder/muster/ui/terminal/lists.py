"""Starts a list or takes up its draft, and saves it: to its own file, or as a refit in its campaign."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from muster.campaign.armies.refit_editor import ArmyEditor
from muster.files.preferences import remember_file
from muster.files.storing import ChangedMeanwhile
from muster.lists import starting
from muster.lists.document import Document
from muster.lists.drafts import Draft, left_drafts
from muster.lists.editor import ListEditor
from muster.lists.loading import imposed_club
from muster.text.findings import MusterError
from muster.text.language import t
from muster.ui.terminal.files import ask_new_path
from muster.ui.terminal.list_menus import ListMenus
from muster.ui.terminal.prompts.asker import Asker, Entries
from muster.ui.terminal.prompts.question import Choice, Leave


class FileMenus(ListMenus):
    """Edits a list file. `target` is where a new one is to go, and `draft` holds one left unsaved."""

    def __init__(
        self, ask: Asker, document: Document, target: Path | None = None, draft: Draft | None = None
    ) -> None:
        on_disk = document.path is not None and draft is None
        super().__init__(ask, ListEditor(document, draft or Draft(), saved=on_disk))
        self.target = target
        if document.path:
            remember_file(document.path)

    def ready_to_print(self) -> bool:
        return not self.editor.unsaved or self.save()

    def other_saves(self) -> Entries:
        return [Choice(self._save_elsewhere, t("menu.save-copy"))]

    def save(self) -> bool:
        own = self.editor.document.path
        path = own or self.target
        if path and self._write(path, overwrite=own is not None, seen=self.editor.version):
            return True
        return self._save_elsewhere()

    def _save_elsewhere(self) -> bool:
        answer = self.ask.flow(lambda: ask_new_path(self.ask, self.editor.document.choices.name, ".toml"))
        return answer is not None and self._write(answer[0], overwrite=answer[1])

    def _write(self, path: Path, *, overwrite: bool, seen: str | None = None) -> bool:
        try:
            self.editor.save(path, overwrite=overwrite, seen=seen)
        except ChangedMeanwhile:
            self.ask.notice = t("menu.changed-elsewhere", path=path)
            return False
        except MusterError as problem:
            self.ask.notice = str(problem)
            return False
        army = self.editor.document.assess()
        self.saved_legal = army.legal
        self.ask.notice = t("menu.saved", path=path, score=army.score)
        earlier = t("menu.saved", path=path, score="").removesuffix(")")  # Only the last score stays.
        kept = (line for line in self.ask.exit_lines if not line.startswith(earlier))
        self.ask.exit_lines = [*kept, self.ask.notice]
        return True


class ArmyMenus(ListMenus):
    """Edits an army of a campaign, where saving records a refit."""

    editor: ArmyEditor

    def _entries(self) -> Entries:
        self.ask.notice = self.ask.notice or str(self.editor.purse_words())
        return super()._entries()

    def save(self) -> bool:
        if self.editor.unsaved:
            self.ask.exit_lines += self.editor.record().lines
            self.ask.notice = t("menu.recorded")
        else:
            self.ask.notice = t("campaign.unchanged")
        return True


def edit_list(ask: Asker, start: Document | None, club: Path | None, target: Path | None = None) -> bool:
    """Edit `start`, or a new list. Return whether the list is legal as it was last saved."""
    if (menus := resumed_draft(ask, start.path if start else None)) is None:
        document = start or ask.flow(partial(ask_new_list, ask, club, target.stem if target else ""))
        if document is None:
            return True
        menus = FileMenus(ask, document, target)
    with suppress(Leave):
        menus.run()
    if menus.saved_legal is not None:
        return menus.saved_legal
    return start.assess().legal if start and start.path else True


def ask_new_list(ask: Asker, club_path: Path | None, name: str = "") -> Document:
    club = imposed_club(club_path)
    games = starting.games_under(club)
    choices: list[Choice[str | Path]] = [
        Choice(game, title, t("menu.empty-list"), names=[game]) for game, title in games.items()
    ]
    choices += [
        Choice(
            each.path,
            t("menu.from-starter", name=each.name),
            f"{games[each.game]}, {each.limit} pts",
            names=[each.key],
        )
        for each in starting.starters_under(club)
    ]
    picked = ask.pick(t("menu.which-game"), choices)
    if isinstance(picked, Path):
        document = starting.from_starter(picked, club_path)
        name = ask.text(t("ask.list-name"), document.choices.name)
        return document.with_choices(document.choices.changed(name=name))
    name = ask.text(t("ask.list-name"), name or t("menu.usual-name"))
    usual = starting.usual_limit(picked, club)
    return starting.new_list(picked, name, ask.limit(t("ask.list-limit"), usual) if usual else None, club)


def resumed_draft(ask: Asker, only: Path | None = None) -> ListMenus | None:
    """Offer each draft, or those of the file `only`, and return the menus of the one that is taken up."""
    for left in left_drafts():
        if only and not left.is_of(only):
            continue
        choices = [Choice(key, t(f"menu.draft-{key}")) for key in ("resume", "later", "discard")]
        answer = ask.flow(
            partial(ask.pick, t("menu.draft-found", name=left.name or t("ask.unnamed")), choices)
        )
        if answer == "discard":
            left.draft.discard()
        elif answer == "resume":
            try:
                if left.army:
                    return ArmyMenus(ask, ArmyEditor.resuming(left, left.army))
                return FileMenus(ask, left.document(), draft=left.draft)
            except MusterError as problem:
                ask.show(t("common.error"), [*problem.lines, t("menu.draft-kept", path=left.draft.path)])
    return None
