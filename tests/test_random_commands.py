"""After any command, with any name and any number, the file opens and agrees with what was reported."""

import random
import unicodedata
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

from muster.lists.editor import ListEditor
from muster.lists.loading import open_club
from muster.text.findings import MusterError
from tests.support import (
    ODD_NAME,
    club_file,
    force_file,
    king,
    list_file,
    opened,
    take,
    unit,
    warriors,
    write,
)

PIECES = [
    *["Oasis", "Oa\ufeffsis", "\ufeff", "e\u0301", "\u0958" * 150, "\ufdfa" * 40, "한" * 90, "x" * 199, "😀"],
    *["\x1b[2J", "\n[[events]]\n", "\r", "\x00", "\x7f", "\x1a", "\u2028", "\u202e", "\udce9", "\u00a0", " "],
    *["```", '"""', "'", "\\", "#", "“", "event_count = 1", "{n}", "%s", "a." * 45, "Con", ODD_NAME],
]
# As typed, and as meant. None is a number that must be refused.
NUMBERS = {
    "583.333333333333333": Fraction(583333333333333333, 10**15),
    "0.33333333": Fraction(33333333, 10**8),
    "0,16666667": Fraction(16666667, 10**8),
    "1e-99": Fraction(1, 10**99),
    "99999 1234567/76543210987654": 99999 + Fraction(1234567, 76543210987654),
    "1/999999999999999999999999999": Fraction(1, 10**27 - 1),
    "1 000 000": Fraction(10**6),
    "500": Fraction(500),
    "0": Fraction(0),
    **dict.fromkeys(["1000001", "1/0", "1,500", "nan", "1/" + "7" * 40]),
}


def odd_name(dice):
    return "".join(dice.choices(PIECES, k=dice.randint(1, 3)))


def odd_number(dice):
    return dice.choice(list(NUMBERS))


def letters(name):
    """What must survive of a name, whatever becomes of its control characters."""
    return [each for each in unicodedata.normalize("NFC", name.replace("\ufeff", "")) if each.isalnum()]


class Organiser:
    """Gives random commands, and keeps a record of those that Muster says it has carried out."""

    def __init__(self, muster, dice, game):
        self.muster, self.dice, self.game = muster, dice, game
        muster.ok("campaign", "start", "c.toml", self.army_file("a"), self.army_file("b"))
        self.states = [self.state()]

    def state(self):
        return self.muster.ok("campaign", "show", "c.toml", "--json").json

    def army_file(self, key, name="Test"):
        keys = dict(file=f"{key}.toml", name=name.replace("\udce9", ""), limit=9000)
        if self.game == "sandstorm":
            return force_file({"design": "fennec"}, **keys)
        return list_file(king(officer=True), warriors(self.dice.randint(1, 9)), **keys)

    def done(self, step, *arguments):
        """A command that is refused leaves every byte as it was."""
        before = Path("c.toml").read_bytes()
        result = self.muster("campaign", step, "c.toml", *arguments)
        assert (Path("c.toml").read_bytes() == before) == (result.code == 2), result
        assert "\x1b" not in result.out + result.err
        if result.code != 2 and step != "undo":
            self.states.append(self.state())
        return result.code != 2

    def battle(self):
        name, (winner, loser) = odd_name(self.dice), self.dice.sample("ab", 2)
        if self.done("battle", f"--name={name}", "--winner", winner, "--loser", loser):
            *earlier, last = self.states[-1]["battles"]
            assert earlier == self.states[-2]["battles"]
            assert (letters(last["name"]), last["winner"]) == (letters(name), winner)

    def correct(self):
        if battles := self.states[-1]["battles"]:
            index = self.dice.randrange(len(battles))
            assert self.done("correct", f"--name={battles[index]['name']}", "--draw", "a", "b")
            assert self.states[-1]["battles"][index]["winner"] is None

    def join(self):
        key, name, limit = f"army{self.dice.randrange(99)}", odd_name(self.dice), odd_number(self.dice)
        if self.done("join", self.army_file(key, name), "--limit", limit):
            army = next(each for each in self.states[-1]["armies"] if each["id"] == key)
            assert Fraction(army["limit"]) == NUMBERS[limit]
            assert letters(army["name"]) in (letters(name), letters(key))

    def refit(self):
        self.done("edit", "a", "--from", self.army_file("a", odd_name(self.dice)))

    def club(self):
        if self.game == "sandstorm":
            body, places = "", ["weapons.medium-laser]\nvalue", "figures.piloting-step]\nvalue"]
        else:
            body = 'rulings = { surcharges = "compounded" }\n'
            places = [
                "figures.king-surcharge]\nvalue",
                "figures.officer-surcharge]\nvalue",
                "profiles.theoden]\npoints",
            ]
        body += "".join(f'[{place} = "{odd_number(self.dice)}"\n' for place in places)
        self.done("club", club_file(body, self.game))

    def undo(self):
        if self.done("undo"):
            self.states.pop()
            assert all(self.state()[key] == self.states[-1][key] for key in ("armies", "battles"))


@pytest.mark.parametrize("game", ["middle-earth", "sandstorm"])
@pytest.mark.parametrize("seed", range(3))
def test_a_campaign(muster, game, seed):
    dice = random.Random(seed)
    organiser = Organiser(muster, dice, game)
    for step in dice.choices(["battle", "battle", "correct", "join", "refit", "club", "club", "undo"], k=25):
        getattr(organiser, step)()
    assert Path("c.toml").read_text(encoding="utf-8").count("\n[[events]]") > 6


@pytest.mark.parametrize("seed", range(3))
def test_a_club(muster, seed):
    dice, path, expected = random.Random(seed), club_file("# Ours"), {}
    for _ in range(15):
        key, name, points = dice.choice(["ent", "lurtz", "merry"]), odd_name(dice), odd_number(dice)
        cell = name.replace('"', '""').replace("\udce9", "")
        write("sheet.csv", f'id,name.fr,points\n{key},"N{cell}","{points}"\n')
        before = path.read_bytes()
        if muster("catalog", "import", "sheet.csv", "--club", path, "--table", "profiles", "--yes").code:
            assert path.read_bytes() == before
        else:
            expected[key] = (letters(f"N{name}"), NUMBERS[points])
        profiles = open_club(path).context.catalog.profiles
        assert {key: (letters(profiles[key].name.fr), profiles[key].points) for key in expected} == expected
    assert expected and "# Ours" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("seed", range(3))
def test_a_list(seed):
    dice, path = random.Random(seed), list_file(king(), unit("ent"))
    editor = ListEditor(opened(path), saved=True)
    for _ in range(25):
        with suppress(MusterError):
            if dice.random() < 0.5:
                take(editor, "list-name", name=odd_name(dice))
            else:
                take(editor, "list-limit", limit=NUMBERS[odd_number(dice)])
        wanted = editor.document.choices
        editor.save(path, overwrite=True, seen=editor.version)
        found = opened(path).choices
        assert (found.name, found.limit, found.units) == (wanted.name, wanted.limit, wanted.units)
        assert not editor.unsaved
