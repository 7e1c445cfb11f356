"""Every front end that prints says what is wrong with the list, and none prints a blank page."""

from pathlib import Path

import pytest

from tests import scripted
from tests.support import list_file, warriors, write
from tests.web.client import Client

OVER_LIMIT, OTHER_RULES, NO_GLYPH = "over the limit", 'differ on "Limit"', "U+9F8D"


@pytest.fixture(autouse=True)
def two_lists():
    list_file(warriors(10), limit=50, name="Garde 龍")
    list_file(warriors(1), limit=100, name="Other", file="other.toml")


def said(text):
    return [words for words in (OVER_LIMIT, OTHER_RULES, NO_GLYPH) if words in " ".join(text.split())]


def test_the_command_warns_once_and_names_the_list(muster):
    result = muster("print", "list.toml", "--versus", "other.toml", "--only", "roster", "-o", "a.pdf")
    assert (result.code, said(result.err)) == (1, [OVER_LIMIT, OTHER_RULES, NO_GLYPH])
    assert result.err.count("list.toml") == 2


def test_the_editor_warns_before_it_offers_the_pdf(muster, monkeypatch):
    script = scripted.play(muster, monkeypatch, "edit list.toml", "match-up", "other", "", "no")
    (screen,) = (screen for screen in script.screens if "To know before you play" in screen)
    assert said(screen) == said(script.result.out) == [OVER_LIMIT, OTHER_RULES, NO_GLYPH]


def test_the_main_menu_warns(muster, monkeypatch):
    script = scripted.play(muster, monkeypatch, "", "print", "list", "", "", "no")
    assert said(script.result.out) == [OVER_LIMIT, NO_GLYPH]


def test_the_browser_warns():
    page = Client(Path.cwd()).get("/lists/list.toml/print?versus=other.toml")
    assert said(page.text) == [OVER_LIMIT, OTHER_RULES, NO_GLYPH]


def test_an_army_of_a_campaign_warns_in_the_browser(muster):
    muster("campaign", "start", "c.toml", "list.toml", "other.toml")
    assert OVER_LIMIT in Client(Path.cwd()).get("/campaigns/c.toml/print?what=army:list").text


def test_no_part_ticked_gives_no_pdf_and_keeps_the_form():
    client = Client(Path.cwd())
    page = client.get("/lists/list.toml/print?paper=a4")
    assert "Tick at least one part" in page.text
    assert 'id="part-roster"' in page.html and "get-pdf" not in page.html
    assert "Tick at least one part" in client.get("/lists/list.toml/print?paper=a4&pdf=1").text


def test_a_match_up_may_be_printed_alone():
    page = Client(Path.cwd()).get("/lists/other.toml/print?paper=a4&versus=list.toml")
    assert "Other against Garde" in page.text and "get-pdf" in page.html


def test_an_empty_list_prints_no_blank_page_of_cards(muster):
    empty = write("empty.toml", 'format = 1\ngame = "middle-earth"\nname = "Empty"\nunits = []')
    result = muster("print", empty, "--only", "cards", "-o", "a.pdf")
    assert (result.code, Path("a.pdf").exists()) == (2, False) and "no unit" in result.err


def test_the_print_page_names_the_scenario_that_it_prints_when_none_is_chosen():
    text = Client(Path.cwd()).get("/lists/list.toml/print").text
    assert "Pitched battle, if the reference is printed" in text and "No scenario" not in text
