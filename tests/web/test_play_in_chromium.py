"""A short battle of each game on a phone leaves the campaign as the same result given by flags does."""

import shutil

import pytest

from muster.files.preferences import remember
from tests.support import JACKAL, STARTERS, club_file, force_file, list_file, unit
from tests.web.browser import PHONE
from tests.web.test_accessibility import faults

_TOO_SMALL = """[...document.querySelectorAll('.play :is(a, button, input, select, summary)')]
    .filter(each => each.checkVisibility() && !each.closest('p:not(.actions)'))
    .filter(each => { const box = each.getBoundingClientRect(); return Math.min(box.width, box.height) < 43.5; })
    .map(each => each.outerHTML.slice(0, 80))"""


def box(key):
    return f'[id="{key}"]'


def two_campaigns(muster, *lists):
    muster.ok("campaign", "start", "played.toml", *lists, "--name", "Season")
    shutil.copy("played.toml", "typed.toml")


def assert_as_by_flags(muster, flags):
    muster.ok("campaign", "battle", "typed.toml", "--name", "Ford", *flags.split())
    played, typed = (
        muster.ok("campaign", "show", name, "--json").json for name in ("played.toml", "typed.toml")
    )
    assert played == typed


def test_a_middle_earth_battle(muster, new_tab):
    isengard = list_file(unit("lurtz"), unit("uruk-hai-warrior", "banner", count=2), file="isengard.toml")
    two_campaigns(muster, shutil.copy(STARTERS["rohan"], "rohan.toml"), isengard)
    tab = new_tab("campaigns/played.toml/armies/rohan", PHONE).click("#to-play")
    squares = ["own/theoden/first/1/might:1", "own/eomer/first/1/wounds:1", "own/eomer/first/1/wounds:2"]
    tab.page.evaluate("ids => ids.forEach(id => document.getElementById(id).click())", squares)
    more = tab.page.locator(box("own/shield-wall/first/lost-in-1:more"))
    more.scroll_into_view_if_needed()
    more.evaluate(
        "button => { for (let tap = 0; tap < 4; tap++) button.click(); }"
    )  # Faster than the answers.
    tab.settle().click("#undo").click("#next-turn")
    tab.page.reload()
    assert "4 of 42 lost" in tab.settle().text("#standing")
    assert "Square of 25 is broken" in tab.text("#latest")
    assert tab.page.locator(box("own/theoden/first/1/might:1")).is_checked()
    assert "%" in tab.click("#to-duel").click("#own-0").click("#foe-0").text("#chance")
    chance = tab.text("#chance")
    tab.click("#to-foe").click(box("foe/lurtz/first/1/removed"))
    assert tab.click("#to-duel").text("#chance") == chance
    tab.click("#to-end").click("#outcome-won").fill("#name", "Ford", None)
    tab.click(box("own/banners:more"))  # Which must erase neither the outcome nor the name.
    tab.click("#to-turn").click("#next-turn").click("#to-end")  # Nor must a visit to another pane.
    assert "3 × Warrior of Rohan" in tab.text("#losses-0")
    tab.click("#record")
    assert "Ford" in tab.text("#outcome")
    lost = "--lost rohan:eomer=1 --lost rohan:shield-wall=3 --lost isengard:lurtz=1"
    assert_as_by_flags(muster, f"--winner rohan --loser isengard {lost} --banners rohan=1")


def test_a_sandstorm_battle(muster, new_tab):
    club_file("[weapons.medium-laser]\ndice = 8\nheat = 13", game="sandstorm")
    mech = JACKAL | {"id": "m"}
    two_campaigns(
        muster,
        *(force_file(mech, name=name, club="club.toml", file=f"{name}.toml") for name in ("red", "blue")),
    )
    tab = new_tab("campaigns/played.toml/armies/red", PHONE).click("#to-play")
    tab.click("#location-la .left").click("#impacts-10").click("[data-dismiss]")
    tab.click("#tab-move").click("#walk-2").click("#tab-fire").click("#own-dice")
    tab.choose("#hexes", "2").choose("#cover", "light-cover").click("#gun-medium-laser")
    assert tab.text("#dice-medium-laser") == "9"  # Two steps up for a still target, one down for its cover.
    tab.click("#fire").click("#total-11")
    tab.page.reload()
    tab.settle().click("#total-7").click("#next-turn")
    assert tab.text("#heat") == "4"
    tab.click("#to-foe").click("#tab-marks").click("#marks-hd summary").click(box("foe/m/slot/hd/3"))
    tab.click("#to-end").click(box("own/m/kills:more")).click("#outcome-won").fill("#name", "Ford", None)
    tab.click("#record")
    red = "--armour red:m:la=4 --structure red:m:la=3 --armour red:m:lt=3 --kills red:m=1"
    blue = "--armour blue:m:ct=10 --structure blue:m:ct=1 --critical blue:m:hd-cockpit"
    assert_as_by_flags(muster, f"--winner red --loser blue {red} {blue}")


@pytest.mark.server_only
def test_every_screen_can_be_read_and_hit(new_tab, server):
    remember("language", "fr")
    for name in ("mordor", "militia"):
        shutil.copy(STARTERS[name], f"{name}.toml")
    tab, found = new_tab(size=PHONE, color_scheme="dark"), {}

    def check(name):
        found[name] = faults(tab) + tab.page.evaluate(_TOO_SMALL)

    for game, steps in {
        "mordor": [box("own/sauron/first/1/removed"), "#to-duel", "#load-foe", "#to-turn", "#to-end"],
        "militia": ["#impacts-9", "#tab-move", "#tab-marks", "#tab-fire", "#to-turn"],
    }.items():
        tab.open(server.address).click(f"#play-{game}")
        for step in steps:
            tab.click(step)
            check(f"{game} {step}")
            tab.page.evaluate("document.querySelector('.notice')?.remove()")
    tab.click("#own-dice").click("#to-own").click("#impacts-9")
    check("rolling")
    tab.click("#undo").click("#to-end").click("#outcome-won").click("#finish")
    check("sending")
    tab.click("#record-here")
    check("checking")
    tab.open(server.address)
    check("home")
    assert {screen: problems for screen, problems in found.items() if problems} == {}


def double_tap(tab, selector, pause=120):
    place = tab.page.locator(selector).first
    place.click(trial=True)  # Waits until nothing covers it.
    area = place.bounding_box()
    for _ in range(2):
        tab.page.touchscreen.tap(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
        tab.page.wait_for_timeout(pause)
    return tab.settle()


@pytest.mark.server_only
def test_a_double_tap_acts_once_but_a_counter_takes_both(new_tab):
    force_file(JACKAL | {"id": "m"})
    tab = new_tab(size=PHONE).click("#play-list").click("#location-ct .left")
    armour = int(tab.page.text_content("#location-ct .left"))
    double_tap(tab, "#impacts-4")
    assert int(tab.page.text_content("#location-ct .left")) == armour - 4
    tab.click("#to-turn").click("#own-dice").click("#to-own").click("#critical")
    double_tap(tab, "#total-2")  # The same key of the next question must not answer it.
    assert tab.page.locator("#question").count() == 1
    double_tap(tab.click("#on-screen").click("#to-turn"), box("turn:more"))
    assert tab.text("#turn-number") == "Turn 3"


@pytest.mark.server_only
def test_the_essentials_fit_a_small_phone_and_nothing_covers_them(new_tab):
    remember("language", "fr")
    force_file({"design": "khamsin"}, {"design": "harmattan"})
    tab = new_tab(size=PHONE | {"viewport": {"width": 360, "height": 640}}).click("#play-list")

    def hidden(selector):
        return tab.page.eval_on_selector_all(
            selector,
            """all => all.filter(each => {
                const { left, right, bottom } = each.getBoundingClientRect();
                const found = document.elementFromPoint((left + right) / 2, bottom - 3);
                return !each.closest("label, a, button, select").contains(found) && !found?.closest("svg");
            }).map(each => each.id || each.textContent)""",
        )

    tab.click("#to-foe").click("#load-foe").click("#to-own").page.wait_for_timeout(700)
    assert hidden(".silhouette a, #few-impacts button, #tabs a") == []
    tab.click("#tab-fire").choose("#hexes", "3").page.wait_for_timeout(700)
    assert hidden(".aiming select, .guns input, #fire") == []
    tab.click("#all-guns").click("#fire").page.wait_for_timeout(700)
    assert tab.text(".notice") and hidden("#tabs a, #roster a, #panes a, #undo, #next-turn") == []


@pytest.mark.server_only
def test_a_long_sheet_is_found_where_it_was_left_and_a_reopened_game_at_its_result(new_tab):
    shutil.copy(STARTERS["rohan"], "rohan.toml")
    tab = new_tab(size=PHONE).click("#play-rohan")
    pane = tab.page.locator(".pane")
    pane.evaluate("pane => pane.scrollTo(0, 400)")
    assert tab.click("#to-turn").click("#to-own") and pane.evaluate("pane => pane.scrollTop") == 400
    tab.click("#to-end").click("#outcome-won").click("#finish")
    pane.evaluate("pane => pane.scrollTo(0, 60)")
    assert tab.click("#reopen") and pane.evaluate("pane => pane.scrollTop") == 0


def test_a_long_roster_shows_the_unit_that_is_open(new_tab):
    force_file(*({"design": "fennec", "id": f"m{n}"} for n in range(12)))
    tab = new_tab("lists/list.toml", PHONE).click("#to-play")
    sheet = tab.page.url.partition("?")[0]

    def is_in_view(unit):
        place = tab.page.locator(f"#unit-{unit}").bounding_box()
        return 0 <= place["x"] <= PHONE["viewport"]["width"] - place["width"]

    tab.open(f"{sheet}?unit=m11")
    assert is_in_view("m11") and not is_in_view("m0")
    tab.click("#to-own")
    assert is_in_view("m0")
