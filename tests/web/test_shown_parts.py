"""An edit is answered with only what it changes, and the page still comes to what a reload would show."""

import re

import pytest

from tests.support import force_file, king, list_file, unit, warriors
from tests.web.browser import DESKTOP, PHONE

# What a player can see of a page: its visible words, and where its visible controls lead.
_SEEN = """() => {
    const isSeen = (each) => each.checkVisibility({ visibilityProperty: true });
    const controls = [...document.querySelectorAll("main :is(a, button, input, select)")].filter(isSeen);
    const sent = (each) => each.form && [each.form.getAttribute("action"), each.form.elements.version?.value];
    return [document.body.innerText, controls.map((each) => [each.id, each.href, each.value, sent(each)])];
}"""


def is_as_reloaded(tab):
    seen = tab.page.evaluate(_SEEN)
    return seen == tab.open(tab.page.url).page.evaluate(_SEEN)


def test_a_count_is_answered_with_its_own_row_and_no_catalog(client):
    list_file(king(), warriors(3, id="a"), warriors(4, id="b"))
    page = client.get("/lists/list.toml")
    shown = {"Muster-Shown": " ".join(["panes-3", *re.findall(r'data-drawn="(\w+)"', page.html)])}
    answer = client.post(page.path, shown, version=page.version, offer="count?line=b&count=5").html
    assert re.findall(r'id="([\w-]+)"[^>]* data-drawn', answer) == ["line-b"] and "add-eomer" not in answer


def test_a_phone_is_sent_one_pane_and_no_closed_fold(client):
    force_file({"design": "fennec"})

    def ids(shown):
        page = client.get("/lists/list.toml?pane=line&line=fennec", headers={"Muster-Shown": shown}).html
        return {
            each for each in ("addable", "line-fennec", "location-ct", "weapons") if f'id="{each}"' in page
        }

    assert ids("panes-1") == {"location-ct"}
    assert ids("panes-2 armoury") == {"line-fennec", "location-ct", "weapons"}


@pytest.mark.parametrize(
    "taps",
    [
        ("#open-sauron", "#king"),  # Every price of Mordor moves, in the army and in the catalog.
        ("#more-orcs", "#count-add-orc-warrior", "#add-orc-warrior", "#add-orc-warrior"),
        ("#more-orcs", "#suggested button", "#undo", "#redo"),  # Rows move between groups.
        ("#open-balrog", "#remove"),  # Gothmog's price counts what he saves on it.
    ],
)
def test_what_is_kept_is_what_a_reload_draws(new_tab, taps):
    list_file(unit("sauron"), unit("orc-warrior", "shield", count=8, id="orcs"), unit("balrog"))
    tab = new_tab("lists/list.toml?section=mordor")
    for tap in taps:
        tab.fill(tap, "3", then=None) if tap.startswith("#count") else tab.click(tap)
    assert tab.text("#notices") == "" and is_as_reloaded(tab)


def test_a_fold_and_a_pane_are_drawn_as_they_come_into_view(new_tab):
    list_file(warriors(10))
    tab = new_tab("lists/list.toml", size=PHONE).click("#receipt-warrior-of-rohan summary")
    assert "6 × 11 66" in tab.click("#more-warrior-of-rohan").text("#receipt-warrior-of-rohan")
    assert "Might" not in tab.click("#pane-add").text("#row-add-eomer")
    assert "Might 3" in tab.click("#about-add-eomer summary").text("#row-add-eomer")
    tab.click("#add-eomer").page.set_viewport_size(DESKTOP["viewport"])
    tab.page.wait_for_selector("#line-eomer")
