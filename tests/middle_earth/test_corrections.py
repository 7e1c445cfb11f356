"""What release 1.0 read wrongly in the rules."""

from fractions import Fraction as F

import pytest

from tests.support import army, club_file, errors, king, unit, warnings


def rules_of(*line, **keys):
    return army(*line, **keys).models[0].special_rules


def test_the_witch_king_may_reign():
    result = army(king("witch-king"), unit("orc-warrior"))
    assert (result.total, errors(result), warnings(result)) == (
        F(4, 3) * 70 + 5,
        [],
        ["king-without-warriors"],
    )


@pytest.mark.parametrize(
    ("ruler", "people", "gains"),
    [
        ("elendil", None, "warrior-of-numenor"),
        ("elendil", "gondor", "warrior-of-minas-tirith"),
        ("isildur", "gondor", "warrior-of-minas-tirith"),
        ("aragorn-elessar", None, "warrior-of-minas-tirith"),
        ("aragorn-elessar", "Arnor", "warrior-of-numenor"),
    ],
)
def test_a_king_of_two_realms_chooses_one(ruler, people, gains):
    chosen = {"people": people} if people else {}
    result = army(king(ruler, **chosen), unit("warrior-of-numenor"), unit("warrior-of-minas-tirith"))
    assert result.legal and [each.profile for each in result.units[1:] if len(each.receipt) > 1] == [gains]


@pytest.mark.parametrize(
    ("options", "rules", "bonus"),
    [(["elven-horse"], ["elf-riders"], 1), (["elven-horse"], [], 0), ([], ["elf-riders"], 0)],
)
def test_a_mounted_expert_rider_keeps_his_shield_beside_a_bow(options, rules, bonus):
    result = army(
        unit("galadhrim-warrior"), unit("galadhrim-warrior", "shield", "elf-bow", *options), rules=rules
    )
    plain, armed = result.models
    assert armed.stats.defence - plain.stats.defence == bonus
    assert warnings(result) == ([] if bonus else ["shield-with-bow"])


def test_who_has_which_rules():
    assert "terror" in rules_of(unit("balrog")) and "terror" in rules_of(unit("gothmog"))
    assert {"fly", "monstrous-charge"} <= set(rules_of(unit("ringwraith", "fell-beast")))
    assert "dark-lord" in rules_of(king("sauron")) and "dark-lord" not in rules_of(unit("sauron"))
    assert "one-of-purpose" not in rules_of(unit("elrond")) + rules_of(unit("erestor"))
    assert "living-banner" in rules_of(unit("bill-the-pony"))
    assert "swift-movement" in rules_of(unit("giant-spider"))
    assert "staff-of-power" not in rules_of(unit("saruman"))


def test_saurons_rules_have_their_true_origins(muster):
    rules = next(line for line in muster.ok("catalog", "show", "sauron").out.splitlines() if "Terror" in line)
    assert rules.count("2018") == 1 and "Terror [" in rules


def test_a_club_that_prices_a_ring_consents_to_a_built_in_one():
    club_file("[options.narya]\npoints = 0")
    assert warnings(army(unit("gandalf-the-grey"), club="club.toml")) == []


def test_bilbo_has_what_he_pays_for():
    bilbo = army(unit("bilbo", "the-ring")).models[0]
    assert (bilbo.stats.defence, bilbo.held) == (5, ("sting", "mithril-coat", "the-ring"))
