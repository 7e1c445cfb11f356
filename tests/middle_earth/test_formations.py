import pytest

from tests.support import army, errors, unit, warnings, warriors


def formed(kind, *members, officer="aragorn", flagged=True):
    lines = [each | {"id": f"g{number}"} for number, each in enumerate(members)]
    formation = {"kind": kind, "officer": officer, "members": {each["id"]: each["count"] for each in lines}}
    return army(unit(officer, officer=flagged), *lines, formations=[formation])


def orcs(count, *options):
    return unit("orc-warrior", *options, count=count)


def pikes(count):
    return unit("uruk-hai-warrior", "pike", count=count)


def riders(count, *options):
    return unit("rohan-royal-guard", *options, count=count)


@pytest.mark.parametrize(
    ("kind", "sizes", "troops"),
    [
        ("square", (16, 25, 36, 49), lambda n: warriors(n, "shield")),
        ("line", (8, 16, 24, 32), lambda n: riders(n, "horse")),
        ("quinconce", (16, 25, 36, 49), lambda n: warriors(n, "bow")),
        ("triangle", (10, 20, 26, 33), warriors),
    ],
)
def test_sizes_are_exact_and_each_needs_a_braver_officer(kind, sizes, troops):
    officers = ["hama", "theoden", "aragorn", "gandalf-the-grey"]  # Courage 4 to 7.
    for step, size in enumerate(sizes):
        assert errors(formed(kind, troops(size), officer=officers[step])) == []
        assert errors(formed(kind, troops(size - 1), officer=officers[3])) == ["formation-too-small"]
        assert errors(formed(kind, troops(size + 1), officer=officers[3])) == ["formation-too-large"]
        if step:
            assert errors(formed(kind, troops(size), officer=officers[step - 1])) == ["formation-courage"]


@pytest.mark.parametrize(
    ("plain", "spears", "pikemen", "expected"),
    [
        (5, 10, 0, []),
        (5, 5, 5, []),
        (6, 12, 6, []),
        (6, 6, 12, []),
        (7, 10, 18, []),
        (8, 8, 32, []),
        (4, 11, 0, ["rectangle-needs-plain"]),
        (6, 9, 0, ["rectangle-unarmed"]),
        (5, 4, 6, ["rectangle-needs-spear"]),
        (6, 13, 5, ["rectangle-needs-pike"]),
        (8, 17, 23, ["rectangle-needs-pike"]),
    ],
)
def test_the_ranks_of_a_rectangle(plain, spears, pikemen, expected):
    lines = [each for each in (orcs(plain), orcs(spears, "spear"), pikes(pikemen)) if each["count"]]
    assert errors(formed("rectangle", *lines, officer="sauron")) == expected


@pytest.mark.parametrize(
    ("kind", "members", "expected"),
    [
        ("line", [riders(4, "horse"), riders(4, "horse", "heavy-barding")], []),
        ("line", [riders(4, "horse"), riders(4, "mearas")], ["formation-one-mount"]),
        ("line", [riders(7, "horse"), riders(1)], ["formation-mounted"]),
        ("square", [riders(15), riders(1, "horse")], ["formation-on-foot"]),
        ("square", [riders(15), unit("eomer", "shield")], []),
        ("square", [riders(15), unit("eomer")], ["formation-needs-shield"]),
        ("staggered", [warriors(15, "bow"), warriors(1, "throwing-spears")], ["formation-needs-bow"]),
        ("triangle", [riders(5, "horse"), riders(5, "mearas")], []),
        ("triangle", [riders(5, "horse"), riders(5)], ["formation-mixed"]),
        ("triangle", [warriors(9), unit("ent")], ["formation-base-size"]),
        ("circle", [warriors(10)], ["unknown-formation"]),
    ],
)
def test_who_may_stand_together(kind, members, expected):
    assert errors(formed(kind, *members)) == expected


@pytest.mark.parametrize(
    ("kind", "members", "expected"),
    [
        ("line", [unit("warg-rider", count=8)], []),
        ("triangle", [unit("warg", count=10)], []),
        ("triangle", [unit("cave-troll", count=10)], []),
        ("triangle", [unit("cave-troll", count=9), unit("mordor-troll")], ["formation-base-size"]),
        ("triangle", [unit("warg-rider", count=9), unit("ringwraith", "black-steed")], []),
        (
            "triangle",
            [unit("warg-rider", count=9), unit("ringwraith", "fell-beast")],
            ["formation-base-size"],
        ),
        ("line", [unit("khandish-charioteer", count=8)], []),
        ("line", [unit("khandish-charioteer"), unit("khandish-horseman", count=7)], ["formation-base-size"]),
        ("line", [unit("warg-marauder", count=8)], []),
        ("line", [unit("warg-marauder", count=4), unit("warg-rider", count=4)], ["formation-one-mount"]),
        ("line", [unit("warg", count=8)], ["formation-mounted"]),
        ("triangle", [orcs(9), unit("mordor-siege-bow")], ["formation-of-parts"]),
    ],
)
def test_models_form_up_with_their_own_class_of_base(kind, members, expected):
    assert errors(formed(kind, *members, officer="lurtz")) == expected


def test_a_formation_of_heroes_alone_is_legal_with_a_warning():
    captains = formed("triangle", unit("captain-of-rohan", count=10))
    assert (captains.legal, warnings(captains)) == (True, ["formation-of-heroes"])
    assert warnings(formed("triangle", unit("captain-of-rohan", count=9), warriors(1))) == []


def test_the_leader_must_be_an_officer():
    assert errors(formed("triangle", warriors(10), flagged=False)) == ["formation-leader-not-officer"]
    assert errors(army(warriors(10, id="a"), formations=[{"kind": "triangle", "members": {"a": 10}}])) == [
        "formation-needs-officer"
    ]


@pytest.mark.parametrize(
    ("count", "member", "expected"),
    [(20, "a", []), (19, "a", ["formation-overdrawn"]), (20, "b", ["formation-unknown-unit"] * 2)],
)
def test_an_officer_leads_several_and_no_model_is_in_two(count, member, expected):
    triangle = {"kind": "triangle", "officer": "hama", "members": {member: 10}}
    assert (
        errors(army(unit("hama", officer=True), warriors(count, id="a"), formations=[triangle] * 2))
        == expected
    )


def test_the_finding_gives_the_fix_and_names_the_model():
    (finding,) = formed("square", warriors(24, "shield"), warriors(1)).errors
    assert finding.unit == "g1" and str(finding).startswith("1 more shield for a Square of 25")
