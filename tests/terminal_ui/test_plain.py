"""`muster --plain`, and the consoles that fall back to it."""

import re
import sys

import pytest

from tests.support import STARTERS, opened

if sys.platform == "win32":
    pytest.skip("pexpect needs a Unix pseudo-terminal", allow_module_level=True)

from tests.terminal import CTRL_C, CTRL_D, CTRL_S, CTRL_Z, DOWN, ESCAPE, Terminal

FULL_SCREEN = b"\x1b[?1049h"


def new_list(*arguments, **options):
    terminal = Terminal("new", "--lang", "fr", *arguments, **options)
    return terminal.see("Quel jeu").answer("terre", "Mur", "500")


def saved():
    return [(unit.count, unit.profile, *unit.options) for unit in opened("mur.toml").choices.units]


def test_the_shield_wall_is_built_line_by_line_with_the_same_answers():
    with Terminal("--plain", "--lang", "fr") as terminal:
        terminal.see("Nouvelle liste").answer("", "", "Mur", "500")
        terminal.answer("théoden", "roi", "officier", "bouclier", "")
        terminal.answer("guerrier du rohan", "24", "bouclier", "").see("228 11/12 sur 500")
        terminal.answer("formations", "carré de 25").press(CTRL_S).see("mur.toml").answer("")
        assert terminal.see("Enregistré").press(CTRL_C).end() == 0
    army = opened("mur.toml").assess()
    assert (str(army.total), army.legal, army.formations[0].size) == ("2747/12", True, 25)
    assert FULL_SCREEN not in terminal.raw


def test_space_ticks_under_the_arrows_and_after_a_search():
    with new_list("--plain") as terminal:
        terminal.answer("guerrier du rohan", "3").see("[ ] Bouclier", "[ ] Javelots")
        boxes = re.findall(r"\[ \] (\w+)", terminal.text)
        terminal.press(DOWN * (1 + boxes.index("Bouclier")) + " ").see("» [x] Bouclier").press("javel ")
        terminal.see("[x] Javelots").answer("").press(CTRL_S).see("mur.toml").answer("").see("Enregistré")
    assert {*saved()[0]} == {3, "warrior-of-rohan", "shield", "throwing-spears"}


def test_an_answer_stays_in_view_and_its_choices_go():
    with new_list("--plain") as terminal:
        terminal.see("Terre du Milieu", "Que faire", without="Sandstorm")


def test_a_search_never_guesses_and_back_undo_help_and_pasting_work():
    with new_list("--plain") as terminal:
        terminal.answer("zzzz").see("Rien ne correspond").press(ESCAPE).see("Ajouter une unité")
        terminal.answer("ent", "deux").see("nombre entier de 1 à 1000")
        terminal.press(ESCAPE).see("Ajouter une unité").answer("hama", "").see("Mur *", "Háma")
        terminal.see("Ajouter une unité").press(CTRL_Z).see("Changement annulé")
        terminal.press("sylvebarbe?").see("Terreur").press("\x7f" * 10).answer("coller").see("Collez")
        terminal.press("\x1b[200~Eomer à cheval\r2 ents\x1b[201~" + CTRL_D).see("Continuer").answer("")
        terminal.press(CTRL_S).see("mur.toml").answer("").see("Enregistré")
    assert saved() == [(1, "eomer", "horse"), (2, "ent")]


def test_a_window_too_small_for_the_full_screen_is_asked_line_by_line():
    with Terminal("edit", STARTERS["rohan"], "--lang", "fr", size=(10, 60)) as terminal:
        assert terminal.see("Ajouter une unité").press(CTRL_C).end() == 0
    assert FULL_SCREEN not in terminal.raw and "Les flèches".encode() in terminal.raw


def test_a_console_with_no_cursor_gets_numbers_and_no_escape_code():
    with new_list(env={"TERM": "dumb"}) as terminal:
        terminal.answer(
            "guerrier du rohan", "<", "guerrier du rohan", "4", "bouclier", "1", "enregistrer", ""
        )
        assert terminal.see("Enregistré").answer("quitter").end() == 0
    assert saved() == [(4, "warrior-of-rohan", "shield")] and b"\x1b" not in terminal.raw


def test_the_settings_remember_to_ask_line_by_line():
    with Terminal() as terminal:
        terminal.see("New list").answer("language", "questions", "line").see("Line by line", "Paper")
        assert terminal.press(CTRL_C).end() == 0 and FULL_SCREEN in terminal.raw
    with Terminal() as terminal:
        assert terminal.see("New list").press(CTRL_C).end() == 0 and FULL_SCREEN not in terminal.raw
