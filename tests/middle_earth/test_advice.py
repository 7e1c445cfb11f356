from fractions import Fraction as F

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import DATA, STARTERS, king, list_file, opened, shield_wall, unit, warriors


def tips(path, topic):
    document = opened(path)
    found = next(
        each for each in document.game.advise(document.choices, document.context) if each.key == topic
    )
    return [(tip, tip.result and document.with_choices(tip.result).assess()) for tip in found.tips]


def test_the_rule_of_kings_saves_a_third_less_than_its_discount(muster):
    (theoden,) = muster.ok("advise", shield_wall(), "--json").json["kings"]
    assert (theoden["unit"], theoden["saving"], theoden["pays_from"]) == ("theoden", "61/3", 13)


def test_each_possible_king_is_weighed_crowned_or_not(muster):
    path = list_file(king(), unit("eomer"), unit("king-of-men"), unit("hama"), warriors(10))
    savings = {each["unit"]: each["saving"] for each in muster.ok("advise", path, "--json").json["kings"]}
    assert savings == {"theoden": "-5", "eomer": "-10", "king-of-men": "-5"}


def test_nobody_is_crowned_in_place_of_a_king_who_saves_more():
    found = tips(list_file(king(), unit("eomer"), warriors(30)), "kings")
    assert [(tip.data["saving"], after) for tip, after in found] == [("25", None), ("20", None)]


def test_the_dark_lord_is_weighed_and_crowned_with_one_key():
    ((tip, after),) = tips(list_file(unit("sauron"), unit("mordor-troll", count=6)), "kings")
    assert (F(tip.data["saving"]), tip.data["pays_from"], after.total) == (
        150 - F(425, 3),
        6,
        F(1700, 3) + 450,
    )


def test_an_exact_way_to_spend_comes_first():
    tip, after = tips(list_file(warriors(10), warriors(10, "shield"), limit=149), "spending")[0]
    assert (after.total, after.legal, tip.data["left"]) == (149, True, "0")


@settings(max_examples=15)
@given(st.sampled_from(["rohan", "isengard", "erebor", "mordor"]), st.integers(10, 300))
def test_every_way_to_spend_is_legal_and_priced_as_check_prices_it(starter, extra):
    document = opened(STARTERS[starter])
    document = document.with_choices(document.choices.changed(limit=document.choices.limit + extra))
    found = document.game.advise(document.choices, document.context)[1].tips
    assert found
    for tip in found:
        after = document.with_choices(tip.result).assess()
        assert after.legal and str(after.total) == tip.data["total"] and after.total > document.assess().total


def test_formations_that_can_be_made_now_are_legal():
    lines = [
        unit("lurtz"),
        unit("orc-warrior", count=5),
        unit("orc-warrior", "spear", count=10),
        unit("warg-rider", count=8),
    ]
    ready = [
        (tip.data["kind"], tip.data["size"], after.legal)
        for tip, after in tips(list_file(*lines), "formations")
        if after
    ]
    assert ready == [("rectangle", 15, True), ("triangle", 10, True), ("line", 8, True)]


def test_near_misses_say_what_is_missing(muster):
    def advice(*units):
        return muster.ok("advise", list_file(unit("hama", officer=True), *units)).out

    assert "Square of 16: missed by 1 shield" in advice(warriors(15, "shield"), warriors(1))
    assert "Line of 8: missed by 1 model" in advice(unit("rider-of-rohan", count=7))
    assert "Square of 25: missed by 1 point of Courage for Háma" in advice(warriors(25, "shield"))


def test_cavalry_goes_under_a_mounted_officer_and_the_tip_names_its_models(muster):
    advice = muster.ok("advise", DATA / "officer-on-foot.toml").out
    assert "Line of 8, led by Théoden: 8 × Rider of Rohan" in advice


def test_an_officer_who_leads_nothing_yet_is_preferred(muster):
    leaders = unit("hama", officer=True), unit("eomer", officer=True)
    for busy, free in (("hama", "Éomer"), ("eomer", "Háma")):
        led = [{"kind": "triangle", "officer": busy, "members": {"a": 10}}]
        path = list_file(*leaders, warriors(20, id="a"), formations=led)
        assert f"Triangle of 10, led by {free}: 10 × Warrior of Rohan" in muster.ok("advise", path).out


def test_beasts_are_advised_to_form_up_with_their_own_kind(muster):
    path = list_file(unit("lurtz", officer=True), unit("warg", count=10), unit("orc-warrior", count=5))
    assert "Triangle of 10, led by Lurtz: 10 × Warg\n" in muster.ok("advise", path).out


def test_a_list_over_its_limit_is_offered_one_cut_of_each_kind():
    lines = unit("hama", officer=True), unit("eomer", "horse"), warriors(10), warriors(10, "shield")
    found = tips(list_file(*lines, limit=270), "savings")  # 62.5 + 85 + 60 + 70, so 7.5 too many.
    assert [after.total for _, after in found] == [F("267.5"), F("265.5"), 265, 215]


def test_an_officer_who_leads_nothing_may_give_up_his_rank():
    ((_, after),) = tips(list_file(unit("hama", officer=True)), "officers")
    assert after.total == 50


def test_no_cut_breaks_a_formation():
    square = {"kind": "square", "officer": "hama", "members": {"warrior-of-rohan": 16}}
    path = list_file(unit("hama", officer=True), warriors(17, "shield"), formations=[square], limit=175)
    assert [(after.legal, after.total) for _, after in tips(path, "savings")] == [(True, F("174.5"))]


def test_a_little_change_gets_one_tip_and_a_large_sum_gets_tips_that_differ():
    lines = [warriors(10), warriors(10, "shield"), warriors(10, "bow")]  # 200 points.
    assert len(tips(list_file(*lines, limit=203), "spending")) == 1
    added = [
        {each.profile for each in after.units} for _, after in tips(list_file(*lines, limit=300), "spending")
    ]
    assert len({frozenset(each) for each in added}) == 3  # More of the same, a hero, and other troops.
