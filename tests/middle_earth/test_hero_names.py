import pytest

from tests.support import ODD_NAME, army, list_file, opened, pdf_text, unit, warnings


def captain(name="Aldric", **keys):
    return unit("captain-of-rohan", "shield", name=name, **keys)


def test_a_name_is_shown_beside_the_profile_and_costs_nothing(muster):
    assert army(captain()).total == army(captain("")).total
    path = list_file(captain(), captain(""))
    assert "“Aldric”, Captain of Rohan (Shield)" in muster.ok("check", path).out
    assert [each.get("name") for each in muster.ok("check", path, "--json").json["units"]] == ["Aldric", None]
    muster.ok("print", path, "--only", "roster", "-o", "a.pdf")
    assert "“Aldric”, Captain of Rohan" in pdf_text("a.pdf")


def test_a_name_does_not_hide_a_character_fielded_twice():
    (finding,) = army(unit("theoden"), unit("theoden", name="Aldric")).errors
    assert finding.code == "character-repeated" and "Théoden" in str(finding)


def test_a_character_fielded_under_two_profiles_is_told_by_both_names():
    finding, _narya_twice = army(unit("gandalf-the-grey"), unit("gandalf-the-white")).errors
    assert finding.code == "character-repeated" and "Gandalf the Grey, Gandalf the White" in str(finding)


def test_several_models_cannot_share_a_name():
    result = army(captain(count=2))
    assert warnings(result) == ["name-is-personal"] and "Aldric" not in result.units[0].description


@pytest.mark.parametrize("style", ["text", "markdown", "bbcode", "csv"])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_name_comes_back_from_every_export(muster, style, language):
    names = ["Aldric", "Éowald, dit « le Roux », (fils)", ODD_NAME if style == "text" else "Merry & Pippin"]
    muster.ok(
        "export", list_file(*map(captain, names)), "--as", style, "--lang", language, "-o", f"post.{style}"
    )
    muster.ok("import", f"post.{style}", "-o", "back.toml")
    assert [(each.name, each.options) for each in opened("back.toml").choices.units] == [
        (name, ("shield",)) for name in names
    ]


def named_lines():
    return [(each.count, each.name) for each in opened("list.toml").choices.units]


def test_the_questionnaire_names_one_hero_of_a_line_and_takes_the_name_back(play):
    list_file(captain("", count=3))
    play("edit list.toml", "change captain", "give him a name", "Aldric", "save")
    assert named_lines() == [(2, ""), (1, "Aldric")]
    play("edit list.toml", "change aldric", "duplicate", "save")
    assert named_lines() == [(2, ""), (1, "Aldric"), (1, "")]
    play("edit list.toml", "change aldric", "give him a name", "-", "save")
    assert named_lines() == [(2, ""), (1, ""), (1, "")]


def test_a_name_follows_its_hero_through_a_campaign(muster):
    rohan = list_file(captain(), captain("Baldor"), unit("ent", count=9), file="rohan.toml")
    muster.ok("campaign", "start", "c.toml", rohan, list_file(unit("lurtz"), file="isengard.toml"))
    result = ["--name", "Ford", "--winner", "rohan", "--loser", "isengard", "--lost", "rohan:baldor=1"]
    muster.ok("campaign", "battle", "c.toml", *result)
    muster.ok("campaign", "advance", "c.toml", "rohan:aldric", "fight")
    aldric = muster.ok("campaign", "show", "c.toml", "--json").json["armies"][0]["units"][0]
    assert (aldric["name"], aldric["advances"]) == ("Aldric", ["fight"])
    assert "“Baldor”, Captain of Rohan" in muster.ok("campaign", "history", "c.toml", "rohan").out
    muster.ok("campaign", "print", "c.toml", "--slip", "rohan", "isengard", "-o", "slip.pdf")
    assert "Aldric" in pdf_text("slip.pdf")
