"""What is refused so that every command stays within its time. tests/bench/limits.py measures the rest."""

from pathlib import Path

from muster.middle_earth.rules.catalog import shipped_catalog
from tests.support import club_file, force_file, list_file, pdf_text, unit


def test_a_list_too_long_for_sheets_still_opens_and_prints_its_roster(muster):
    path = force_file(*[{"design": "fennec"}] * 501)
    muster.ok("check", path)
    result = muster("print", path)
    assert result.code == 2 and "501 lines" in result.err and not Path("output").exists()
    muster.ok("print", path, "--only", "roster")
    assert pdf_text("output/list.pdf").count("Fennec") >= 501


def test_a_match_up_names_the_side_that_is_too_long(muster):
    horde = list_file(*[unit("ent")] * 101, file="horde.toml", name="Horde")
    result = muster("print", list_file(unit("ent")), "--versus", horde)
    assert result.code == 2 and "Horde: this list has 101 lines" in result.err


def test_a_sum_of_thousands_of_digits_is_refused_and_stops_nothing_else(muster):
    profiles = list(shipped_catalog().profiles)[:250]
    club_file("".join(f'[profiles.{key}]\npoints = "1/{10**27 + n}"\n' for n, key in enumerate(profiles)))
    long = list_file(*map(unit, profiles), file="long.toml")
    result = muster("check", long, list_file(unit("ent")), "--club", "club.toml")
    assert result.code == 2 and "Round them" in result.err and "list.toml" in result.out
    muster("campaign", "start", "c.toml", long)
    assert "Round them" in muster("campaign", "club", "c.toml", "club.toml").err
    muster.ok("campaign", "show", "c.toml")
