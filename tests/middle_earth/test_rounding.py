from fractions import Fraction as F

from tests.support import army, king, list_file, pdf_text, warriors

ROUNDED = {"rulings": {"rounding": "up"}}


def test_each_line_is_rounded_once_and_upward():
    lines = king("theoden", "shield"), warriors(7), warriors(2)
    assert [each.total for each in army(*lines).units] == [F(260, 3), F(63, 2), 9]
    assert [each.total for each in army(*lines, **ROUNDED).units] == [87, 32, 9]


def test_the_rounding_is_a_line_of_the_receipt(muster):
    path = list_file(king(), warriors(7), **ROUNDED)
    shown = " ".join(muster.ok("check", path, "--explain").out.split())
    assert "= 4.5 × 7 = 31.5 Ruling: line total of 31.5 rounded up: +0.5" in shown
    muster.ok("print", path, "--only", "roster", "-o", "a.pdf")
    assert "Ruling: line total of 31.5 rounded up" in pdf_text("a.pdf")
    crowned, men = muster.ok("check", path, "--json").json["units"]
    assert (men["each"], men["rounding"], men["total"]) == ("9/2", "1/2", "32") and "rounding" not in crowned


def test_json_keeps_exact_fractions_where_text_shows_mixed_ones(muster):
    path = list_file(
        king("sauron"), {"profile": "mordor-uruk-hai", "options": ["uruk-bow"]}, rules=["archery"]
    )
    assert muster.ok("check", path, "--json").json["units"][1]["each"] == "63/8"
    assert "7 7/8" in muster.ok("check", path).out


def test_a_campaign_counts_an_army_as_its_list_does(muster):
    lists = [list_file(king(), warriors(7), file=f"{name}.toml", **ROUNDED) for name in "ab"]
    muster.ok("campaign", "start", "c.toml", *lists)
    assert muster.ok("campaign", "show", "c.toml", "--json").json["armies"][0]["strength"] == "112"
