"""The main menu and the settings."""

from functools import partial
from pathlib import Path

from muster.files.preferences import CHOICES, preference, recent_files, remember
from muster.lists.loading import open_list
from muster.text.language import switch_language, t
from muster.ui.terminal.campaigns import any_campaign, campaign_menu
from muster.ui.terminal.catalog import catalog_menu
from muster.ui.terminal.checking import check_folder, import_folder
from muster.ui.terminal.clubs import club_menu
from muster.ui.terminal.files import pick_path
from muster.ui.terminal.lists import FileMenus, ask_new_list, resumed_draft
from muster.ui.terminal.printing import print_menu
from muster.ui.terminal.prompts.asker import Asker, Entries, back_choice
from muster.ui.terminal.prompts.question import Choice, Question
from muster.workspace.headings import heading_at

_RECENT_SHOWN = 5


def main_menu(ask: Asker, club: Path | None) -> bool:
    """Run the main menu, and return whether the player leaves it for the browser app."""
    if draft := resumed_draft(ask):
        draft.run()
    menu = _MainMenu(ask, club)
    ask.menu(menu.question)
    return menu.wants_browser


class _MainMenu:
    def __init__(self, ask: Asker, club: Path | None) -> None:
        self.ask, self.club = ask, club
        self.wants_browser = False

    def question(self) -> Question | None:
        if self.wants_browser:
            return None
        ask, club, recent = self.ask, self.club, recent_files()[:_RECENT_SHOWN]
        entries: Entries = [
            Choice(self._new, t("menu.new")),
            Choice(lambda: self._open(pick_path(ask, t("menu.which-list"), "list")), t("menu.open")),
            Choice(partial(print_menu, ask, club), t("menu.print")),
            Choice(partial(any_campaign, ask, club), t("menu.campaign")),
            *(
                Choice(partial(self._open, path), t("menu.recent", name=path.name), path.parent)
                for path in recent
            ),
            Choice(self._leave_for_browser, t("menu.browser")),
            Choice(partial(check_folder, ask, club), t("menu.check")),
            Choice(partial(import_folder, ask, club), t("menu.import-folder")),
            Choice(partial(club_menu, ask, club), t("menu.club")),
            Choice(partial(catalog_menu, ask, club), t("menu.catalog")),
            Choice(partial(_settings, ask), t("menu.settings"), names=["language", "langue"]),
            back_choice(t("ask.quit")),
        ]
        return Question(t("menu.welcome"), entries)

    def _new(self) -> None:
        FileMenus(self.ask, ask_new_list(self.ask, self.club)).run()

    def _open(self, path: Path) -> None:
        kind = heading_at(path).kind
        if kind == "campaign":
            campaign_menu(self.ask, path, self.club)
        elif kind == "club":
            club_menu(self.ask, path)
        else:
            FileMenus(self.ask, open_list(path, self.club)).run()

    def _leave_for_browser(self) -> None:
        self.wants_browser = True


def _settings(ask: Asker) -> None:
    def change(key: str) -> None:
        choices = [Choice(value, t(f"menu.value-{value}")) for value in CHOICES[key]]
        value = ask.pick(t(f"menu.setting-{key}"), choices, preference(key))
        remember(key, value)
        if key == "language":
            switch_language(value)

    def question() -> Question:
        settings = (
            Choice(partial(change, key), t(f"menu.setting-{key}"), t(f"menu.value-{preference(key)}"))
            for key in CHOICES
        )
        return Question(t("menu.settings"), [*settings, back_choice()])

    ask.menu(question)
