"""The rulebook, what a damaged unit's sheet shows, and a club's marks."""

import re
from collections import Counter
from math import dist

import pytest

from muster.game import find_game
from muster.games.sandstorm.rules.catalog import shipped_catalog
from muster.lists.briefing import briefing_named
from muster.paper.marks import Shape, Text, placed
from muster.paper.printing import game_job, list_job
from muster.paper.style import Paper
from muster.text.language import speaking, t
from tests.paper.geometry import faults, layout_faults, printed_pages, text_in, words_of
from tests.support import (
    DATA,
    STARTERS,
    club_file,
    force,
    force_file,
    opened,
    part,
    pdf_pages,
    pdf_text,
    warnings,
)

CATALOG = shipped_catalog()


def test_a_rule_spells_out_the_figures_that_it_cites():
    for key, rule in CATALOG.reference.items():
        for figure, text in (
            (figure, text) for figure in rule.cites for text in (rule.text.en, rule.text.fr)
        ):
            assert re.search(rf"\b{CATALOG.figure(figure)}\b", text), (key, figure)


def squeezed(text):
    return "".join(str(text).split())


def kit(starter, paper):
    return list_job(starter, opened(STARTERS[starter]), paper).booklets[0].pages


@pytest.mark.parametrize(("language", "paper"), [("en", "letter"), ("fr", "a4")])
def test_the_rulebook_is_short_and_whole(muster, language, paper):
    muster.ok("print", "--reference", "sandstorm", "--lang", language, "--paper", paper, "-o", "rules.pdf")
    pages = printed_pages("rules.pdf")
    text = words_of(pages)
    assert len(pages) <= 6 and faults("rules.pdf") == []
    assert [
        key for key, rule in CATALOG.reference.items() if squeezed(getattr(rule.text, language)) not in text
    ] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("starter", ["lance", "militia"])
def test_a_starter_s_kit_is_no_longer_than_in_release_1_1_and_its_turn_is_one_sheet(starter, language, paper):
    with speaking(language):
        pages = kit(starter, Paper(paper))
        first = next(n for n, page in enumerate(pages) if t("sandstorm-sheet.a-turn") in dict(page.bookmarks))
        assert squeezed(CATALOG.reference["heat-effects"].text) in words_of(pages[first : first + 2])
    assert len(pages) <= (8 if (starter, language, paper) == ("militia", "en", "a4") else 9)
    texts = (mark for page in pages for _, _, mark in placed(page.marks) if isinstance(mark, Text))
    assert [each.text for each in texts if each.style.size < 8 and len(each.text) > 35] == []
    assert layout_faults(pages, Paper(paper)) == []


def test_the_kit_s_reference_has_only_what_is_on_the_table_and_one_note_of_sources():
    lance, militia = (words_of(kit(starter, Paper())) for starter in ("lance", "militia"))
    keys = ("set-up", "the-well", "arcs", "boarding", "flight", "hulls", "cap", "laser", "the-relays")
    has = [
        [key for key in keys if squeezed(CATALOG.reference[key].text) in text] for text in (lance, militia)
    ]
    assert has == [[*keys[:3], "cap"], list(keys[:6])]
    assert ["Troopsthathavelost" in text for text in (lance, militia)] == [False, True]
    sources = militia.partition("FromBattletechSandstorm")[2].partition("Alltherest")[0]
    assert "Shotsalwayshit" in sources and "Volleys" not in sources and "†" not in militia


def test_the_first_game_has_two_matched_forces_a_worked_turn_and_a_map_that_tiles():
    with speaking("fr"):
        opening, *forces = game_job("first-game", find_game("sandstorm"), None, Paper("letter")).booklets
    first, *tiles = opening.pages
    assert [words_of(each.pages).count("sur3000points") for each in forces] == [1, 1]
    assert "Ibex" in words_of(forces[1].pages) and "Chergui" in words_of(forces[0].pages)
    assert all(
        words in text_in([first]) for words in ("Le puits", "hex 1709", "Ibex et Chergui", "5. Chaleur")
    )
    assert len(tiles) == 8 and layout_faults(opening.pages, Paper("letter")) == []
    labels, ground = {}, Counter()
    for number, page in enumerate(tiles):
        (frame,) = [mark for _, _, mark in placed(page.marks) if isinstance(mark, Shape) and mark.dashed]
        width, height = max(frame.points)
        for x, y, mark in placed(page.marks):
            if isinstance(mark, Text) and mark.text.isdigit():
                assert mark.text not in labels
                labels[mark.text] = (x + number % 4 * width, y + number // 4 * height)
            elif isinstance(mark, Text):
                ground[mark.text] += 1
    assert set(labels) == {f"{column:02}{row:02}" for column in range(1, 33) for row in range(1, 18)}
    # Once the pages are laid edge to edge, neighbours are one hex apart, across the joins too.
    for one, other in (("0101", "0102"), ("0805", "0905"), ("1709", "1710"), ("1609", "1710")):
        assert dist(labels[one], labels[other]) == pytest.approx(28.5, abs=0.01)
    assert (ground["Couvert léger"], ground["Couvert lourd"], ground["Objectif"]) == (36, 12, 1)


def test_a_club_s_figures_are_marked_wherever_they_count(muster):
    body = "[weapons.medium-laser]\nvalue = 400\n[modifiers.long-range]\ndice = -3\n[figures.rocket-group]\nvalue = 4"
    club = club_file(body + "\n[weapons.cap]\ndice = 1", "sandstorm")
    path = force_file({"design": "fennec"}, {"design": "addax"}, {"design": "sand-hoppers"}, club=str(club))
    fennec, addax, _ = opened(path).assess().units
    dearer = round(2 * (400 - 46) * 1.76)  # Two lasers, at the factor of a run of 11.
    assert (fennec.each, fennec.receipt[0].origin) == (767 + dearer, "club")
    assert addax.receipt[0].origin != "club"
    muster.ok("print", path, "-o", "kit.pdf")
    roster, text = pdf_pages("kit.pdf")[0], pdf_text("kit.pdf")
    assert (
        "Fennec ‡ 2013" in roster and "Medium laser: Value 400" in roster and "Long range: Dice −3" in roster
    )
    assert "CAP:" not in roster
    assert "Long range ‡ −3 dice" in text and "At your club, Impacts of rockets per location roll: 4." in text


@pytest.mark.parametrize(
    "body",
    [
        "[figures.armour-value]\nvalue = 3",
        "[structure.30]\narm = 9",
        "[weapons.medium-laser]\nheat = 9",
        "[designs.fennec]\nwalk = 6",
    ],
)
def test_any_club_figure_under_a_value_makes_it_the_club_s(body):
    assert (
        force({"design": "fennec"}, club=str(club_file(body, "sandstorm"))).units[0].receipt[0].origin
        == "club"
    )


def test_a_list_saved_by_the_first_release_says_what_moved():
    (moved,) = [
        each
        for each in opened(DATA / "format-1" / "storm-list.toml").assess().warnings
        if "moved" in each.code
    ]
    assert "Portable EMP (Value) 20 → 8" in str(moved)
    assert "Infantry (Weight of its defence in its value) 1 →" in str(moved) and CATALOG.version in str(moved)


def test_odd_loadouts_are_legal_and_warned_of():
    odd = opened(DATA / "odd-loadouts.toml").assess()
    assert odd.legal
    assert {(each.unit, each.code) for each in odd.warnings} == {
        ("rocket-mob", "only-one-shot"),
        ("odd-rack", "odd-rack"),
        ("cap-tank", "over-heat-limit"),
        ("unarmed", "unarmed"),
    }
    assert odd.units[-1].each < 0.8 * force({"design": "dune-riflemen"}).total


@pytest.mark.parametrize(
    ("code", "unit"),
    [
        ("too-hot-to-fire", {"kind": "vehicle", "type": "light", "equipment": [part("cap")]}),
        ("fires-only-behind", {"design": "fennec", "equipment": [part("medium-laser", "ct", rear=True)]}),
        ("unarmoured", {"kind": "mech", "tons": 20, "walk": 4}),
        ("unarmed", {"design": "tortoise", "equipment": [part("mcp-anti-4"), part("mcp-anti-4-ammo")]}),
        (
            "short-of-ammunition",
            {"design": "tortoise", "equipment": [*[part("harpoon")] * 3, part("harpoon-ammo")]},
        ),
    ],
)
def test_a_loadout_that_makes_no_sense(code, unit):
    assert code in warnings(force(unit))


def test_no_stock_unit_is_odd():
    assert set(warnings(force(*({"design": key} for key in CATALOG.designs)))) == set()


def test_facing_a_tank_s_gun_backward_saves_nothing():
    tanks = (
        {"kind": "vehicle", "type": "heavy", "equipment": [part("cap"), part("medium-laser", rear=rear)]}
        for rear in (False, True)
    )
    assert len({unit.each for unit in force(*tanks).units}) == 1


def after_a_battle(muster, *harm):
    red = force_file({"design": "varan"}, {"design": "haboob"}, file="red.toml")
    muster.ok("campaign", "start", "c.toml", red, force_file({"design": "fennec"}, file="blue.toml"))
    muster.ok("campaign", "battle", "c.toml", "--name", "One", "--winner", "blue", "--loser", "red", *harm)
    muster.ok("campaign", "print", "c.toml", "--army", "red", "-o", "red.pdf")
    pages = pdf_pages("red.pdf")
    assert faults("red.pdf") == []
    return pages[0], *(page for page in pages if "Heat at the end of the turn" in page)


def test_a_campaign_s_kit_says_how_to_win_though_its_round_has_no_scenario(muster):
    after_a_battle(muster)
    assert "The well is in the middle of the map" in pdf_text("red.pdf")


def test_a_lost_arm_s_weapons_have_no_dice_on_the_next_sheet(muster):
    _, varan, _ = after_a_battle(muster, "--armour", "red:varan:ra=22", "--structure", "red:varan:ra=11")
    assert (
        "RA 3 – 3/6/9 R Medium laser [A] RA 3 – 3/6/9 R Medium laser [A] CT 3 – 3/6/9 R 6 5 4 3 2 1" in varan
    )
    assert "Punches (1)" in varan


def test_criticals_show_in_ammunition_jump_and_sinks(muster):
    hits = ("varan:autocannon-10-ammo", "varan:ll-jump-jet", "haboob:ll-heat-sink", "haboob:ct-engine")
    _, varan, haboob = after_a_battle(
        muster, *(word for hit in hits for word in ("--critical", f"red:{hit}=1"))
    )
    assert "Autocannon 10 (RT no. 8): 10, destroyed" in varan and "3 MP heat +1 a hex was 4" in varan
    assert "20 engine +5 was 21" in haboob


def test_a_wreck_is_marked_and_not_counted(muster):
    roster, varan, _ = after_a_battle(muster, "--lost", "red:varan=1")
    assert "1 unit · 100 t" in roster and f"Total {force({'design': 'haboob'}).total}" in roster
    assert "Wreck, left out of the total" in roster and "WRECK" in varan


def test_a_smart_rack_s_sheet_says_that_range_costs_it_nothing(muster):
    muster.ok("print", force_file({"design": "addax"}), "--only", "sheets", "-o", "kit.pdf")
    sheet = pdf_text("kit.pdf")
    assert "Smart MLP 6 RT 3 – 7/14/21" in sheet and "Smart MLP 6 Ignores the steps for range" in sheet


def test_a_mech_without_jets_has_no_test_for_jumping(muster):
    path = force_file({"design": "addax"}, {"design": "varan"})
    muster.ok("print", path, "--only", "sheets", "-o", "kit.pdf")
    addax, varan = pdf_pages("kit.pdf")
    assert "for a jump" not in addax and "must reach 3, or 5 for a jump" in varan


def test_the_roster_has_profiles_by_kind_then_each_price_once(muster):
    path = force_file({"design": "tortoise"}, {"design": "addax"})
    muster.ok("print", path, "--only", "roster", "-o", "a.pdf")
    profiles, sums = text_in(printed_pages("a.pdf")).split("Points")
    assert re.search(r"1 Addax .* 4 / 6 / – 2 .* 2 Tortoise .* 4 / 6 / – 2 60 / 16", profiles)
    for unit in opened(path).assess().units:
        assert (profiles.count(str(unit.total)), sums.count(str(unit.total))) == (0, 1)


def test_the_rulebook_draws_the_arcs(muster):
    muster.ok("print", "--reference", "sandstorm", "-o", "rules.pdf")
    assert "Front Front Front Left Right Rear" in pdf_text("rules.pdf")


def test_a_flyer_s_sheet_has_its_criticals_and_no_boxes_for_harpoons(muster):
    muster.ok("print", force_file({"design": "buzzard"}), "--only", "sheets", "-o", "kit.pdf")
    text = pdf_text("kit.pdf")
    assert "Harpoons" not in text and "Armour 52" in text
    assert "On a d6 under 4, it kills a crew member" in text


def test_a_club_s_fraction_of_a_turn_is_rounded_up_in_a_scenario_too():
    club = club_file("[figures.battle-turns]\nvalue = 6.5", "sandstorm")
    catalog = force({"design": "fennec"}, club=str(club)).catalog
    assert briefing_named(catalog, "the-well").last_turn == 7


def test_the_roster_gives_a_club_s_figures_by_name_and_never_by_id(muster):
    body = """
        chassis.infantry-foot = { heat_limit = false, bite = "assault-mech" }
        weapons.medium-laser.family = "ballistic"
        designs.fennec.armour.ctr = 1
        locations.7.front = "hd"
    """
    club = club_file(body, "sandstorm")
    path = force_file({"design": "fennec"}, {"design": "dune-riflemen"}, club=str(club))
    muster.ok("print", path, "--only", "roster", "-o", "kit.pdf")
    text = pdf_text("kit.pdf")
    assert "Infantry: Armour class Assault mechs, Most heat a turn –" in text
    assert "Medium laser: Colour of dice Ballistic" in text
    assert "Fennec: Armour Centre torso, rear 1" in text
    assert "Location roll of 7: From the front or rear Head" in text
