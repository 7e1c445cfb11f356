import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from muster.games.sandstorm.rules.catalog import shipped_catalog
from muster.games.sandstorm.simulation.simulator import SandstormSimulator
from muster.paper.fonts import printable, text_width
from muster.paper.marks import Pip, Shape, Text, box, placed, rule
from muster.paper.pages import Page
from muster.paper.style import BODY, Paper, TextStyle
from tests.paper.geometry import count_pips, faults, layout_faults, printed_pages, words_of
from tests.strategies import earth_lists, earth_terms, names, storm_lists
from tests.support import (
    JACKAL,
    STARTERS,
    club_file,
    force_file,
    list_file,
    opened,
    part,
    pdf_pages,
    pdf_text,
    unit,
    warriors,
)

few = settings(max_examples=6, phases=[Phase.generate])
styles = st.tuples(st.sampled_from(["fr", "en"]), st.sampled_from(["cm", "in"]))
papers = pytest.mark.parametrize("paper", ["a4", "letter"])


def odds_of_two_games(force, opponent):
    """Their line is laid out like that of 200 games, which would take most of a test's time."""
    return SandstormSimulator().simulate(force, opponent, 2, seed=0)


def squeezed(text):
    return "".join(str(text).split())


@pytest.mark.parametrize(
    ("kind", "marks"),
    [
        ("edge", [Text(2, 20, "edge", BODY)]),
        ("edge", [Text(50, 289, "low", BODY)]),
        ("edge", [rule(100, 20, 107)]),
        ("edge", [Pip(50, 4)]),
        ("overprint", [Text(50, 50, "one", BODY), Text(51, 51, "two", BODY)]),
        ("overprint", [Text(50, 50, "one", BODY), Pip(51, 51)]),
        ("overprint", [Pip(50, 50), Pip(51, 51)]),
        ("small text", [Text(50, 80, "x", TextStyle(6))]),
        ("small pip", [Pip(90, 90, size=2.4)]),
        ("card's edge", [box(20, 20, 63, 88), Text(21, 50, "x", BODY)]),
    ],
)
def test_the_geometry_check_sees_each_fault(kind, marks):
    assert {fault[1] for fault in layout_faults([Page(marks)], Paper())} == {kind}


@papers
@few
@given(units=earth_lists, terms=earth_terms, name=names, style=styles)
def test_random_armies(muster, paper, units, terms, name, style):
    path = list_file(*units, name=name, **terms)
    result = muster(
        "print",
        path,
        "-o",
        "a.pdf",
        "--paper",
        paper,
        "--lang",
        style[0],
        "--units",
        style[1],
        "--versus",
        STARTERS["mordor"],
    )
    assert result.code < 2 and faults("a.pdf") == []
    text = words_of(printed_pages("a.pdf"))
    assert all(
        squeezed(getattr(model.profile.name, style[0])) in text for model in opened(path).assess().models
    )


@papers
@few
@given(units=storm_lists, name=names, style=styles)
def test_random_forces(muster, monkeypatch, paper, units, name, style):
    monkeypatch.setattr("muster.games.sandstorm.sheets.match_up.printed_odds", odds_of_two_games)
    path = force_file(*units, name=name)
    result = muster(
        "print", path, "-o", "a.pdf", "--paper", paper, "--lang", style[0], "--versus", STARTERS["militia"]
    )
    assert result.code < 2 and faults("a.pdf") == []
    text = words_of(printed_pages("a.pdf"))
    assert all(
        squeezed(getattr(each.item.name, style[0])) in text
        for m in opened(path).assess().machines
        for each in m.weapons
    )


@papers
@pytest.mark.parametrize("lang", ["fr", "en"])
@pytest.mark.parametrize("game", ["middle-earth", "sandstorm"])
def test_the_reference_and_blank_sheets(muster, paper, lang, game):
    result = muster.ok(
        "print", "--reference", game, "--blank", game, "-o", "a.pdf", "--paper", paper, "--lang", lang
    )
    assert result.err == "" and faults("a.pdf") == []


@pytest.mark.parametrize("starter", STARTERS)
def test_the_starters(muster, starter):
    result = muster.ok("print", STARTERS[starter], "-o", "a.pdf", "--paper", "letter", "--lang", "fr")
    assert result.err == "" and faults("a.pdf") == []


@papers
def test_25_weapons_with_long_names_continue_on_another_page(muster, paper):
    guns = "".join(
        f'[weapons.mcp-{n}]\nname = "Lanceur numéro {n} à très longue désignation de catalogue fin{n}"\n'
        for n in range(2, 7)
    )
    club_file(guns, "sandstorm")
    kit = [
        part(f"mcp-{2 + n % 5}{ammo}", ("lt", "rt", "la", "ra")[n % 4])
        for n in range(25)
        for ammo in ("", "-ammo")
    ]
    muster(
        "print",
        force_file(JACKAL | {"equipment": kit}, club="club.toml"),
        "-o",
        "a.pdf",
        "--only",
        "sheets",
        "--paper",
        paper,
    )
    text = pdf_text("a.pdf")
    assert faults("a.pdf") == [] and "Chacal, continued" in text
    assert all(text.count(f"fin{n}") >= 10 for n in range(2, 7))


@papers
def test_twelve_rules_and_a_long_one_continue_on_other_cards(muster, paper):
    words = [f"mot{n}x" for n in range(600)]
    rules = "".join(
        f'[reference.r{n}]\nname = "Règle {n} au nom interminable {"vraiment " * 8}"\ntext = "{" ".join(words) if n == 0 else "court"}"\n'
        for n in range(12)
    )
    club_file(f"{rules}[profiles.ent]\nspecial_rules = {[f'r{n}' for n in range(12)]}")
    muster.ok(
        "print", list_file(unit("ent"), club="club.toml"), "-o", "a.pdf", "--only", "cards", "--paper", paper
    )
    text = pdf_text("a.pdf")
    assert faults("a.pdf") == [] and "(2/" in text and all(word in text for word in words)


def test_a_row_taller_than_a_page_loses_no_box(muster):
    muster.ok("print", list_file(unit("mumak", count=200)), "-o", "a.pdf", "--only", "sheets")
    assert faults("a.pdf") == [] and count_pips("a.pdf") == 200 * (10 + 5 + 6)  # With howdah and commander.


def test_armour_beyond_the_silhouette_loses_no_pip(muster):
    for points in (10, 200):
        muster(
            "print",
            force_file(JACKAL | {"armour": {"ct": points}}),
            "-o",
            f"{points}.pdf",
            "--only",
            "sheets",
        )
    assert faults("200.pdf") == [] and count_pips("200.pdf") - count_pips("10.pdf") == 190


@papers
def test_cards_fit_sleeves_on_either_paper(muster, paper):
    path = list_file(warriors(1), unit("hama"), warriors(2))
    muster.ok("print", path, "-o", "a.pdf", "--only", "cards", "--paper", paper)
    (page,) = printed_pages("a.pdf")
    sizes = [max(mark.points) for _, _, mark in placed(page.marks) if isinstance(mark, Shape) and mark.closed]
    assert [size for size in sizes if size[1] > 50] == [(63, 88)] * 2


@papers
def test_each_stock_mech_has_one_page_and_a_starter_roster_fits_one(muster, paper):
    designs = [key for key, design in shipped_catalog().designs.items() if design.kind == "mech"]
    muster.ok(
        "print",
        force_file(*({"design": key} for key in designs)),
        "-o",
        "a.pdf",
        "--only",
        "sheets",
        "--paper",
        paper,
        "--lang",
        "fr",
    )
    muster.ok("print", STARTERS["isengard"], "-o", "b.pdf", "--only", "roster", "--paper", paper)
    assert (len(pdf_pages("a.pdf")), len(pdf_pages("b.pdf"))) == (len(designs), 1)


def test_a_mixed_fraction_is_set_with_a_wider_space():
    assert printable("7 7/8", "regular") == "7  7/8"
    assert text_width("7 7/8", BODY) == pytest.approx(text_width("77/8", BODY) + 2 * text_width(" ", BODY))
