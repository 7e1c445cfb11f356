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
