"""The main paths, with a mouse, a thumb and a keyboard."""

import shutil
from fractions import Fraction as F
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.support import DATA, STARTERS, club_file, list_file, opened, unit, warriors, write
from tests.web.browser import PHONE, Server


def test_a_list_is_built_from_nothing_and_printed(new_tab):
    tab = new_tab().click("#new-middle-earth").fill("#name", "Éored")
    for words, profile in (("theoden", "theoden"), ("guerrier du rohan", "warrior-of-rohan")):
        tab.fill("#q", words).click(f"#add-{profile}")
    tab.click("#open-warrior-of-rohan").fill("#count", "10").click("#close-line")
    tab.click("#open-theoden").click("role=checkbox[name=/^King/]")
    assert tab.text("#score") == "125 / 500 pts"  # A king of 60 and a third, and ten warriors at 4.5.
    name, data = tab.click("#to-print").download("#get-pdf")
    assert (name, data[:4], opened("eored.toml").assess().total) == ("eored.pdf", b"%PDF", 125)


def test_seven_lines_and_two_formations_take_at_most_22_actions_on_a_phone(new_tab):
    """An action is a tap, or a number typed into a box."""
    actions = [
        *("#new-middle-earth", "#faction-rohan"),
        *("#add-theoden", "#added-king", "#added-option-shield", "#added-option-heavy-armour"),
        *("#add-eomer", "#added-option-horse", "#added-option-shield"),
        *(("#count-add-warrior-of-rohan", "24"), "#add-warrior-of-rohan--shield"),
        *(("#count-add-warrior-of-rohan", "8"), "#add-warrior-of-rohan--bow"),
        "#add-warrior-of-rohan--banner",
        *(("#count-add-rider-of-rohan", "5"), "#add-rider-of-rohan"),
        *(("#count-add-rider-of-rohan", "2"), "#add-rider-of-rohan--throwing-spears"),
        *("#pane-army", "#formation-suggested-square-25", "#formation-suggested-line-8"),
    ]
    tab = new_tab(size=PHONE)
    for action in actions:
        tab.click(action) if isinstance(action, str) else tab.fill(*action, then=None)
    army = opened("rohan.toml").assess()
    led = [(str(ranks.title), ranks.officer.id) for ranks in army.formations]
    assert len(actions) <= 22 and led == [("Square of 25", "theoden"), ("Line of 8", "eomer")]
    # The Rohan starter, and two lots of throwing spears at three quarters of 2 points.
    assert (len(army.units), army.legal, army.total) == (7, True, F("490.75") + 3)


def test_every_finding_shows_on_a_phone_and_leads_to_its_cause(new_tab):
    square = {"kind": "square", "members": {"w20": 16}}
    troops = (warriors(16, "shield", id=f"w{n}") for n in range(21))
    list_file(
        *(unit("captain-of-rohan", id=f"c{n}") for n in range(12)),
        *troops,
        unit("lurtz"),
        formations=[square],
        limit=500,
    )
    tab = new_tab("lists/list.toml", size=PHONE)
    assert tab.page.locator("#findings ul").evaluate("(list) => list.scrollHeight <= list.clientHeight")
    assert "over the limit" in tab.click("#findings a:has-text('limit')").text(".side")
    assert tab.click("#findings a:has-text('Lurtz')").text("#side-title") == "Lurtz"
    tab.click("#findings a:has-text('officer')")
    assert 0 < tab.page.locator("#formation-1-officer").bounding_box()["y"] < PHONE["viewport"]["height"] / 2
    assert "officer" not in tab.choose("#formation-1-officer", "c0").text("#findings")


def test_a_double_tap_removes_one_weapon_drops_one_line_and_pastes_once(new_tab):
    lasers = [{"item": "medium-laser", "at": "ct"}] * 2
    doubts = [{"text": "3 zzzz"}, {"text": "4 yyyy"}]
    list_file({"design": "fennec", "equipment": lasers}, game="sandstorm", unsettled=doubts)
    tab = new_tab("lists/list.toml?pane=line&line=fennec").click("#bring-in summary")
    tab.fill("#pasted", "1 Oryx", then=None)
    for button in ("#paste", "#unmount-0", "#doubt-0-drop"):
        tab.page.dblclick(button, delay=40)
        tab.settle()
    choices = opened("list.toml").choices
    assert (len(choices.units[0].equipment), len(choices.unsettled), len(choices.units)) == (1, 1, 2)


def test_a_double_tap_opens_a_fold_and_leaves_it_open(new_tab):
    list_file(warriors(2, id="w"))
    tab = new_tab("lists/list.toml")
    for fold in ("#receipt-w", "#bring-in"):
        tab.page.dblclick(f"{fold} > summary", delay=40)
        assert tab.settle().page.locator(fold).evaluate("(fold) => fold.open")


def test_a_line_being_retyped_outlives_the_answer_to_another(new_tab):
    tab = new_tab("import").fill("textarea", "Eomer\n3 zzzz\n4 yyyy", then=None)
    tab.click("form:has(textarea) button.primary").fill("#doubt-0-3-retype", "4 Riders", then=None)
    assert tab.click("#doubt-0-2-drop").page.input_value("#doubt-0-3-retype") == "4 Riders"


def test_what_is_being_typed_is_saved_when_the_page_is_left(new_tab):
    list_file(warriors(10))
    tab = new_tab("lists/list.toml?pane=settings").fill("[name=player]", "Ana", then=None)
    tab.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    tab.settle()
    assert opened("list.toml").choices.player == "Ana"


def test_a_file_that_was_added_is_not_added_again_with_the_next_text(new_tab):
    list_file({"id": "riflemen", "design": "dune-riflemen"}, game="sandstorm")
    tab = new_tab("lists/list.toml").click("#bring-in summary")
    assert "30 strong" in tab.text("#line-riflemen") and "Armour" not in tab.text("#line-riflemen")
    tab.page.set_input_files("#brought", DATA / "imports/17-standard-armour-refused.mtf")
    tab.click("#paste").fill("#pasted", "1 Oryx", then=None).click("#paste")
    assert len(opened("list.toml").choices.units) == 3


def test_an_edit_moves_neither_the_scroll_nor_the_focus(new_tab):
    list_file(*(warriors(2, id=f"w{n}") for n in range(60)), limit=720)
    tab = new_tab("lists/list.toml").click("#receipt-w40 summary")
    button = tab.page.locator("#more-w41")
    button.scroll_into_view_if_needed()
    place = button.bounding_box()
    tab.click("#more-w41")
    assert "726" in tab.text("#findings") and (button.bounding_box(), tab.focused) == (place, "more-w41")
    assert tab.page.locator("#receipt-w40 table").is_visible()


def test_quick_clicks_all_count(new_tab):
    list_file(warriors(1))
    tab = new_tab("lists/list.toml")
    tab.page.evaluate("for (let n = 0; n < 5; n++) document.getElementById('more-warrior-of-rohan').click()")
    assert tab.settle().text("#score") == "36 pts" and tab.text("#notices") == ""


def test_edits_spend_none_of_safaris_history_changes_and_a_refused_change_loses_nothing(new_tab):
    list_file(warriors(1))
    tab = new_tab("lists/list.toml")
    tab.page.evaluate(
        """() => {
            window.refused = 0;
            history.pushState = history.replaceState = () => {
                window.refused += 1;
                throw new DOMException("Too many calls", "SecurityError");
            };
        }"""
    )
    assert (
        tab.click("#more-warrior-of-rohan").text("#score") == "12 pts" and tab.page.evaluate("refused") == 0
    )
    assert "Warrior of Rohan" in tab.click("#open-warrior-of-rohan").text("#side-title")
    assert tab.text("#notices") == ""
    tab.page.evaluate("delete history.pushState && delete history.replaceState")
    tab.page.wait_for_url("**line=warrior-of-rohan**")


def test_a_download_keeps_its_name(new_tab):
    tab = new_tab()
    for name in ("Rohan 50% cav", "Éored; 100%25"):
        list_file(warriors(1), file=f"{name}.toml")
        saved, data = tab.visit(f"lists/{quote(name)}.toml?pane=settings").download("a[download]")
        assert (saved, data) == (f"{name}.toml", Path(f"{name}.toml").read_bytes())


def test_the_keyboard_alone_is_enough(new_tab):
    list_file(warriors(10))
    tab = new_tab("lists/list.toml")

    def tab_to(label):
        for _ in range(150):
            if label in tab.press("Tab").page.evaluate("document.activeElement.innerText ?? ''"):
                return tab
        pytest.fail(f"Tab never reaches {label}")

    tab.page.locator("#army-title").focus()
    tab_to("Warrior of Rohan").press("Enter")
    assert tab.focused == "side-title"
    assert tab_to("Shield").press("Space").text("#score") == "70 pts"
    assert tab.press("Control+z").text("#score") == "60 pts"
    assert tab.press("Control+y").text("#score") == "70 pts"


def test_back_reload_and_a_bookmark_show_the_same_line(new_tab):
    list_file(unit("theoden"), unit("lurtz"))
    tab = new_tab("lists/list.toml").click("#findings a")
    address, title = tab.page.url, tab.text("#side-title")
    assert title.startswith("Lurtz")
    tab.click("#to-export").page.go_back()
    tab.page.wait_for_selector("#side-title")
    assert tab.text("#side-title") == title == tab.open(address).text("#side-title")


def test_a_refused_value_stays_in_its_box(new_tab):
    list_file(warriors(10))
    tab = new_tab("lists/list.toml?pane=settings").fill("#list-limit", "five hundred")
    assert (
        "five hundred" in tab.text("[role=alert]") and tab.page.input_value("#list-limit") == "five hundred"
    )
    assert tab.fill("#list-limit", "499,5").text("#score") == "60 / 499.5 pts"


def test_a_weapon_is_mounted_moved_and_removed_on_the_silhouette(new_tab):
    tab = new_tab(size=PHONE).click("#new-sandstorm").click("#create").click("#add-mech")
    free = F(tab.text(".gauges dd"))
    tab.click("#location-ra").click("#armoury > summary")
    tab.click("#mount-medium-laser")
    assert F(tab.text(".gauges dd")) == free - 1
    tab.choose("#move-0", "lt").click("#location-lt").fill("#armour-lt", "16")
    (mech,) = opened("my-army.toml").choices.units
    assert ([(each.item, each.at) for each in mech.equipment], mech.armour["lt"]) == (
        [("medium-laser", "lt")],
        16,
    )
    assert F(tab.click("#unmount-0").text(".gauges dd")) == free - 1  # Sixteen points of armour weigh a ton.


def test_a_dropped_file_is_imported_and_its_export_copied(new_tab):
    tab = new_tab("import", permissions=["clipboard-read", "clipboard-write"])
    tab.page.evaluate(
        """() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File(["12 Warriors of Rohan\\n3 zzzzzz"], "host.txt"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }"""
    )
    tab.settle().click("#doubt-0-2-drop").click("#keep").click("#to-export").click("#copy")
    tab.page.wait_for_selector(".notice.done")
    assert "12 × Warrior of Rohan" in tab.page.evaluate("navigator.clipboard.readText()")


def test_a_stopped_server_gets_a_plain_message_and_the_page_goes_on_afterwards(new_tab, server):
    list_file(warriors(10))
    tab = new_tab("lists/list.toml")
    server.stop()
    assert "not answering" in tab.click("#more-warrior-of-rohan").text("[role=alert]")
    again = Server(".", port=server.port)
    try:
        assert tab.click("#more-warrior-of-rohan").text("#score") == "66 pts"
    finally:
        again.stop()


def test_a_club_is_set_up_and_its_campaign_played(new_tab):
    for name in ("rohan", "isengard"):
        shutil.copy(STARTERS[name], ".")
    tab = new_tab("clubs").click("#create").fill("#field-limit", "600")
    assert "600" in tab.text("#notices")
    tab.click("#start-campaign").click("#enter-rohan").click("#enter-isengard").click("#start").click(
        "#tab-rounds"
    )
    tab.page.dblclick("#pair")
    assert "1 round" in tab.settle().text("main")
    tab.click("#result-1-1").click("role=radio[name='Garde de Meduseld']").click("#record")
    assert tab.text("#standings tbody tr").startswith("1 Garde de Meduseld")
    # The club's 600, and a tenth of the 511 points that survived.
    assert tab.text("#standings tbody tr").endswith("651.1")


def test_enter_makes_a_change_once(new_tab):
    list_file(unit("captain-of-rohan", count=3))
    new_tab("lists/list.toml?pane=line&line=captain-of-rohan").fill("#hero-name", "Aldric")
    assert [(each.count, each.name) for each in opened("list.toml").choices.units] == [(2, ""), (1, "Aldric")]


def test_the_language_is_switched_in_place(new_tab):
    shutil.copy(STARTERS["rohan"], "a.toml")
    tab = new_tab().click("#language")
    assert "490,75" in tab.text("main") and tab.page.get_attribute("html", "lang") == "fr"
    assert "490.75" in tab.visit("lists/a.toml?pane=settings").click("#language").text("#score")


def test_a_fragment_is_handed_to_the_app(new_tab):
    assert "Update Muster" in new_tab("#future.1.AAAA").text("main")


def test_a_link_carries_a_list_to_another_device_and_a_backup_brings_it_back(new_tab):
    club_file("[profiles.warrior-of-rohan]\npoints = 7.5")
    list_file(warriors(10), club="club.toml")
    tab = new_tab("lists/list.toml").click("#to-share")
    link = tab.page.input_value("#link")
    backup = write("backup.zip", tab.click("role=link[name='Settings']").download("#back-up")[1])
    for file in ("list.toml", "club.toml"):
        Path(file).unlink()
    assert tab.open(link).click("#keep").text("#score") == "75 pts"
    tab.click("#back").click("role=link[name='Settings']").page.set_input_files("#backup", backup)
    assert "1 file restored. 1 was already here" in " ".join(tab.settle().text("#notices").split())
    assert [opened(file).assess().total for file in ("test.toml", "list.toml")] == [75, 75]
