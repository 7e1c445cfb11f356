"""Sets up the templates, and what every one of them may use."""

import zlib
from fractions import Fraction
from urllib.parse import quote, urlencode

from flask import Flask, request
from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    Template,
    pass_context,
)
from jinja2.runtime import Context

from muster.campaign.battles.dates_and_scores import shown_date
from muster.files.preferences import preference, site_address
from muster.look import COLOURS, GLYPHS, emblem_of, look_of
from muster.play.sheets import is_playable
from muster.resources import data_folder, game_homes
from muster.text.language import amount, joined, language, t, typable
from muster.ui.web.session import session
from muster.ui.web.shown_parts import shown_parts

_MENU = (
    ("home.lists", "web.lists"),
    ("campaigns.every", "web.campaigns"),
    ("club_pages.clubs", "web.clubs"),
    ("importing.start", "web.import"),
    ("home.settings", "web.settings"),
)
PAGES = data_folder("templates") / "web"


def set_up_templates(app: Flask) -> None:
    app.jinja_options = {
        "loader": _loader(),
        "undefined": StrictUndefined,
        "finalize": _shown,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.globals.update(
        menu=_MENU,
        t=t,
        language=language,
        session=session,
        preference=preference,
        site_address=site_address,
        here=here,
        shown_parts=shown_parts,
        page_game=_page_game,
        emblem_of=emblem_of,
        is_playable=is_playable,
    )
    app.jinja_env.filters.update(
        amount=amount,
        joined=joined,
        typable=typable,
        anchor=_anchor,
        shown_date=shown_date,
    )


def here(**changes: object) -> str:
    """Return the address of this page, with some of its query changed. None leaves a key out."""
    query = {key: value for key, value in (dict(request.args.lists()) | changes).items() if value is not None}
    path = request.script_root + quote(request.path)
    return f"{path}?{urlencode(query, doseq=True)}" if query else path


@pass_context
def _page_game(page: Context) -> str:
    """Return the id of the game whose look a page takes: that of the list, campaign or club that it shows."""
    shown = (getattr(page.get(name), "game", None) for name in ("document", "campaign", "army", "club"))
    game = next(filter(None, shown), page.get("game", ""))
    return str(getattr(game, "id", game))


def look_stylesheet() -> str:
    """Return the stylesheet of the games' faces and palettes, and of the armies' emblems and colours."""
    template: Template = Template((PAGES / "look.css").read_text(encoding="utf-8"), trim_blocks=True)
    return template.render(
        looks={game: look_of(game) for game in game_homes()}, colours=COLOURS, glyphs=GLYPHS
    )


def _loader() -> BaseLoader:
    """Return the loader of the shared templates and the games'. A game's own are "<game>/<name>"."""
    games = {game: FileSystemLoader(home.folder / "templates") for game, home in game_homes().items()}
    return ChoiceLoader([FileSystemLoader(PAGES), PrefixLoader(games)])


def _shown(value: object) -> object:
    if isinstance(value, Fraction):
        return amount(value)
    return "" if value is None else value


def _anchor(text: object) -> str:
    """Return an id that stays the same from one page to the next, so that focus can be kept."""
    return f"a{zlib.crc32(str(text).encode(errors='replace')):08x}"
