import re
from fractions import Fraction as F
from pathlib import Path

import pytest

from tests.support import army, club_file, errors, king, list_file, unit, warnings, warriors, write


def test_a_club_corrects_figures_and_keeps_the_rest():
    club_file(
        '[profiles."Guerrier du Rohan"]\npoints = "5,5"\nstats = { defence = 3 }\noptions = { shield = 2, bow = false }'
    )
    result = army(warriors(2, "shield"), club="club.toml")
    assert (result.total, result.models[0].stats.defence, result.models[0].stats.fight) == (15, 4, 3)
    assert [line.origin for line in result.units[0].receipt] == ["club", "club"]
    assert errors(army(warriors(1, "bow"), club="club.toml")) == ["option-not-allowed"]
    assert army(warriors(2, "shield")).total == 14


def test_a_club_prices_rings_and_scenarios():
    club_file(
        "[options.dwarf-ring]\npoints = 40\n[options.one-ring]\npoints = 500\n[profiles.smaug]\npoints = 0"
    )
    ringed = army(unit("gimli", "dwarf-ring"), club="club.toml")
    assert (ringed.total, warnings(ringed)) == (130, [])
    assert army(unit("sauron", "one-ring"), unit("smaug"), club="club.toml").total == 925


def test_every_line_of_the_starter_club_works(muster):
    muster.ok("new", "club.toml", "--from", "club-middle-earth")
    assert army(king(), warriors(1), club="club.toml").total == F(169, 2)
    write("club.toml", re.sub(r"(?m)^#(?=\S)", "", Path("club.toml").read_text(encoding="utf-8")))
    result = army(king(), unit("Westfold Militiaman", "shield", count=4), club="club.toml")
    assert (result.legal, result.units[1].each, result.models[1].stats.defence) == (True, 4, 4)
    painted = army(unit("dunlending-warrior", "Peintures de guerre"), club="club.toml")
    assert (painted.units[0].each, painted.total, painted.models[0].stats.courage) == (F(17, 2), 9, 4)


def test_the_club_wins_each_conflict_with_a_warning():
    club_file('limit = 100\nrules = ["archery"]\n[rulings]\ndiscount_on = "equipped"')
    keys = {
        "limit": 500,
        "rules": ["magic"],
        "rulings": {"discount_on": "profile", "surcharges": "compounded"},
    }
    result = army(king(officer=True), warriors(1, "bow"), club="club.toml", **keys)
    assert (result.limit, result.total, warnings(result)) == (100, 106, ["club-wins"] * 3)
    assert warnings(army(king(), club="club.toml", limit=100)) == []


def test_an_organiser_imposes_a_club_on_a_folder(muster):
    club_file("[profiles.ent]\npoints = 1", file="cheap.toml")
    club_file("limit = 200", file="entries/rules.toml")
    list_file(unit("ent", count=2), club="../cheap.toml", file="entries/a.toml")
    list_file(unit("ent"), file="entries/b.toml")
    result = muster("check", "entries", "--club", "entries/rules.toml")
    assert result.code == 1 and "240 of 200" in result.out and "rules.toml is imposed" in result.out
    assert "Legal: 1 · Illegal: 1 · Unreadable: 0" in result.out


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "[profiles.theodan]\npoints = 5",
            'line 4 (profiles.theodan): "theodan" is not in the catalog. Did you mean Théoden',
        ),
        (
            "[profiles.theoden]\npoint = 5",
            'line 5 (profiles.theoden.point): unknown key "point". Did you mean points?',
        ),
        ("[profiles.theoden]\npoints = true", "line 5 (profiles.theoden.points)"),
        (
            "[profiles.theoden]\noptions = { sheild = 1 }",
            '"sheild" is not in the catalog. Did you mean Shield',
        ),
        ('[profiles.theoden]\npeople = "rohun"', "Did you mean Rohan"),
        ('[profiles.mine]\nname = "Mine"', 'the key "points" is missing'),
        ('[rulings]\nsurcharges = "compund"', "Did you mean compounded?"),
        ("[figures.king-discount]\nvalue = 2", "more than the whole"),
        ("[limits]\nmin_models = 10\nmax_models = 5", "min_models is above"),
        ('[profiles.theoden]\ntags = ["royal-mont"]', "Did you mean royal-mount"),
        ("[formations.square]\nsizes = [9]", "same number of values"),
    ],
)
def test_a_broken_club_is_refused_with_its_place(muster, body, message):
    club_file(body)
    result = muster("check", list_file(king(), club="club.toml"))
    assert result.code == 2 and "club.toml" in result.err and message in result.err


def test_a_missing_or_foreign_club_is_an_error(muster):
    assert muster("check", list_file(king(), club="gone.toml")).code == 2
    assert muster("check", list_file(king()), "--club", "gone.toml").code == 2
    assert "Sandstorm" in muster("check", list_file(king()), "--club", club_file("", "sandstorm")).err
