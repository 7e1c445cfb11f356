"""Emblems, colours and display faces."""

import io
import re
from pathlib import Path

import pdfplumber
import pytest

from muster.game import find_game
from muster.lists.document import Document
from muster.lists.offers import find_edit
from muster.lists.price_history import fingerprint
from muster.lists.sharing import fragment_of, open_link
from muster.look import COLOURS, EMBLEM_FACE, GLYPHS, Emblem, emblem_of, look_of
from muster.paper.blocks import badge
from muster.paper.booklet import Booklet
from muster.paper.fonts import displayed, lacking
from muster.paper.pages import Page
from muster.paper.render import render_pdf
from muster.paper.style import TITLE, Paper
from muster.resources import game_homes
from muster.ui.web.application import create_app
from tests.support import STARTERS, list_file, opened, warriors
from tests.web.client import Client


def army_of(**counts):
    game = find_game("middle-earth")
    units = [{"profile": key.replace("_", "-"), "count": count} for key, count in counts.items()]
    choices = game.list_model.model_validate({"format": 1, "game": game.id, "units": units})
    return Document(game, game.as_opened(choices, game.context()), game.context())


def contrast(first, second):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    dark, light = sorted(map(luminance, (first, second)))
    return (light + 0.05) / (dark + 0.05)


def test_every_faction_has_an_emblem_of_its_own():
    factions = find_game("middle-earth").catalog().factions
    assert set(look_of("middle-earth").factions) == set(factions)
    emblems = [emblem_of("middle-earth", faction) for faction in factions]
    assert len({each.key for each in emblems}) == len(factions)
    assert all(each.key in GLYPHS and each.colour in COLOURS for each in emblems)


def test_an_army_takes_the_emblem_of_the_faction_with_most_points():
    assert army_of(warrior_of_minas_tirith=2, warrior_of_rohan=12).assess().emblem.key == "horse"
    assert army_of(warrior_of_minas_tirith=12, warrior_of_rohan=2).assess().emblem.key == "tree"


def test_forces_without_a_faction_differ_by_their_names():
    emblems = {emblem_of("sandstorm", name=f"Lance {number}") for number in range(8)}
    assert len(emblems) > 6
    assert set(look_of("sandstorm").usual_emblems) <= set(GLYPHS)


def test_a_chosen_emblem_travels_in_a_link_and_is_no_change_of_price():
    usual = army_of(warrior_of_rohan=12)
    chosen = usual.with_choices(find_edit(usual, "list-emblem").result(emblem="crown"))
    assert open_link("#" + fragment_of(chosen)).assess().emblem == Emblem("middle-earth", "crown", "green")
    assert fingerprint(chosen.choices) == fingerprint(usual.choices)
    assert find_edit(chosen, "list-emblem").result(emblem="automatic").stored() == usual.choices.stored()


def test_every_glyph_is_in_the_font_and_stands_out_from_every_colour():
    assert not lacking("".join(GLYPHS.values()), EMBLEM_FACE)
    assert min(contrast(colour, "#ffffff") for colour in COLOURS.values()) >= 4.5


@pytest.mark.parametrize("game", game_homes())
def test_a_palette_keeps_its_contrast(game):
    palette = look_of(game).palette
    for ground in ("ground", "sheet", "tint", "on-accent"):
        assert min(map(contrast, palette["accent"], palette[ground])) >= 4.5


@pytest.mark.parametrize("game", game_homes())
def test_a_title_that_the_display_face_cannot_write_keeps_the_text_face(game):
    assert displayed(TITLE, game, "L’Éored d’Éomer, cœur de Lothlórien").font == game
    assert displayed(TITLE, game, "Рохан") == TITLE


@pytest.mark.parametrize("game", game_homes())
def test_a_printed_glyph_lies_inside_its_badge(game):
    pages = [Page([badge(20, 20, 10, Emblem(game, key, "red"))]) for key in GLYPHS]
    with pdfplumber.open(io.BytesIO(render_pdf([Booklet("", pages, find_game(game))], Paper()))) as pdf:
        for page, glyph in zip(pdf.pages, GLYPHS.values(), strict=True):
            ground, drawn = page.curves[0], page.chars[0]
            assert drawn["text"] == glyph
            assert ground["x0"] < drawn["x0"] < drawn["x1"] < ground["x1"]


def test_the_home_page_shows_each_list_and_each_starter_with_its_emblem():
    list_file(warriors(5), colour="wine")
    page = create_app(Path.cwd()).test_client().get("/").text
    shown = re.findall(r'data-emblem="(\w+)" data-colour="(\w+)"', page)
    assert shown[0] == ("horse", "wine") and len(set(shown[1:])) == len(STARTERS)


def test_the_builder_sets_the_emblem_and_the_colour_one_at_a_time():
    path, client = list_file(warriors(5)), Client(Path.cwd())
    for button in ("colour-wine", "emblem-crown"):
        page = client.get("/lists/list.toml?pane=settings")
        offer = re.search(f'id="{button}" form="edits" name="offer" value="([^"]+)"', page.html)[1]
        client.post(page.path, version=page.version, offer=offer)
    assert opened(path).assess().emblem == Emblem("middle-earth", "crown", "wine")
