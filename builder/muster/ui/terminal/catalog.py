"""Reading the catalog by questionnaire, and the way from an entry to correcting it for a club."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from muster.clubs.catalog_items import CatalogItem, catalog_items, games_for
from muster.clubs.open_club import OpenClub
from muster.files.preferences import preference
from muster.lists.loading import imposed_club
from muster.text.language import dot_joined, t
from muster.ui.terminal.club_fields import FormMenus
from muster.ui.terminal.files import ask_path, pick_known_club
from muster.ui.terminal.prompts.asker import Asker
from muster.ui.terminal.prompts.question import Choice


def edit_entry(ask: Asker, among: Sequence[CatalogItem], club: Path | None, *, as_new: bool) -> None:
    """Correct one of these entries for a club, or make one of the club's own from it."""
    message = t("menu.which-to-copy" if as_new else "menu.which-entry")
    item = among[0] if len(among) == 1 else ask.pick(message, _item_choices(among))
    club = club or pick_known_club(ask, t("ask.which-club"), t("clubs.new"), item.game.id)
    club = club or ask_path(ask, t("menu.which-club"), "club.toml", ".toml")
    menus = FormMenus(ask, OpenClub.for_game(club, item.game), item.table, item.key)
    if as_new:
        menus.copy()
    else:
        menus.run()


def catalog_menu(ask: Asker, club_path: Path | None) -> None:
    path = club_path or pick_known_club(ask, t("menu.whose-catalog"), t("ask.no-club"))
    club = imposed_club(path)
    item = pick_item(ask, t("menu.which-entry"), catalog_items(games_for(None, club), club, everything=True))
    actions = [Choice("", t("ask.continue")), Choice("edit", t("menu.correct-entry"))]
    actions += [Choice("add", t("menu.copy-entry"))] if item.can_copy else []
    if action := ask.pick(str(item.name), actions, lines=list(item.figures(preference("units")))):
        edit_entry(ask, [item], path, as_new=action == "add")


def pick_item(ask: Asker, message: str, items: Sequence[CatalogItem]) -> CatalogItem:
    """Ask for an entry: by its table, or at once by a few letters of its name."""
    tables: dict[tuple[str, str], list[CatalogItem]] = {}
    for item in items:
        tables.setdefault((item.game.id, item.table), []).append(item)
    one_game = len({game for game, _ in tables}) == 1
    browse: list[Choice[CatalogItem | list[CatalogItem]]] = [
        Choice(each, f"{each[0].table_name}…", "" if one_game else each[0].game.name)
        for each in tables.values()
    ]
    picked = ask.pick(message, [*browse, *_item_choices(items, hidden=True)])
    return picked if isinstance(picked, CatalogItem) else ask.pick(message, _item_choices(picked))


def _item_choices(items: Sequence[CatalogItem], *, hidden: bool = False) -> list[Choice[CatalogItem]]:
    units = preference("units")

    def aside(item: CatalogItem) -> str:
        return dot_joined(item.kind, item.summary(units))

    def figures(item: CatalogItem) -> str:
        return "\n".join(item.figures(units))

    return [
        Choice(each, each.name, partial(aside, each), partial(figures, each), each.search_words, hidden)
        for each in items
    ]
