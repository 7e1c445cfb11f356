"""Setting up a club, and what an organiser then does with it."""

from functools import partial
from pathlib import Path

from muster.clubs.catalog_items import CatalogItem, catalog_items
from muster.clubs.open_club import OpenClub
from muster.game import find_game, game_names
from muster.text.language import t
from muster.ui.terminal.campaigns import new_campaign
from muster.ui.terminal.catalog import pick_item
from muster.ui.terminal.checking import check_folder
from muster.ui.terminal.club_fields import FormMenus
from muster.ui.terminal.files import ask_new_path, pick_club
from muster.ui.terminal.prompts.asker import Asker, Entries, back_choice
from muster.ui.terminal.prompts.question import Choice, Question


def club_menu(ask: Asker, path: Path | None) -> None:
    path = path or pick_club(ask, t("clubs.which"), t("clubs.new"))
    club = OpenClub.open(path) if path else _new_club(ask)
    ask.menu(_ClubMenu(ask, club).question, history=club)


def _new_club(ask: Asker) -> OpenClub:
    games = [Choice(game, title, names=[game]) for game, title in game_names().items()]
    game = find_game(ask.pick(t("clubs.which-game"), games))
    name = ask.text(t("clubs.ask-name"), t("clubs.usual-name")) or t("clubs.usual-name")
    path, _ = ask_new_path(ask, name, ".toml", may_replace=False)
    club = OpenClub.create(path, game, name)
    ask.notice = t("menu.club-written", path=path)
    ask.exit_lines.append(ask.notice)
    return club


class _ClubMenu:
    def __init__(self, ask: Asker, club: OpenClub) -> None:
        self.ask, self.club = ask, club

    def question(self) -> Question:
        editor, settings = self.club.editor, FormMenus(self.ask, self.club)
        corrected = editor.corrected()
        review = partial(self.ask.menu, self._corrections, self.club)
        entries: Entries = [
            *settings.field_choices(settings.form),
            Choice(self._correct, t("clubs.correct"), help=t("clubs.correct-help")),
            Choice(self._create, t("clubs.create"), help=t("menu.which-to-copy")),
            *([Choice(review, t("clubs.review"), len(corrected))] if corrected else []),
            Choice(partial(check_folder, self.ask, self.club.path), t("menu.check")),
            Choice(partial(new_campaign, self.ask, self.club.path), t("clubs.start-campaign")),
            back_choice(),
        ]
        return Question(t("clubs.ask-what", name=editor.name, game=editor.game.name), entries)

    def _items(self) -> list[CatalogItem]:
        return catalog_items([self.club.editor.game], self.club.editor.club, everything=True)

    def _menus(self, item: CatalogItem) -> FormMenus:
        return FormMenus(self.ask, self.club, item.table, item.key)

    def _correct(self) -> None:
        self._menus(pick_item(self.ask, t("menu.which-entry"), self._items())).run()

    def _create(self) -> None:
        items = [each for each in self._items() if each.can_copy]
        self._menus(pick_item(self.ask, t("menu.which-to-copy"), items)).copy()

    def _corrections(self) -> Question:
        editor = self.club.editor
        rows = (
            Choice(self._menus(item).run, item.name, item.kind, partial(editor.changes_to, item))
            for item in editor.corrected()
        )
        return Question(t("clubs.review"), [*rows, back_choice()])
