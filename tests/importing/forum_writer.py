"""Writes random legal armies as players post them: in many styles and both languages, with slips and chatter.

It shares no word with the reader. Names come from the catalog, and the rest is written here.
"""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache

from muster.games.middle_earth.game import GAME
from muster.games.middle_earth.rules.army import assess
from muster.games.middle_earth.rules.files import MiddleEarthList

CATALOG = GAME.catalog()
WORDS = {
    "en": {
        "with": [" with ", " w/ ", " - ", ", ", ": ", " + ", " "],
        "and": [" and ", ", ", " & ", " + ", "/"],
        "among": [", {n} with {gear}", " ({n} with {gear})", ", including {n} with {gear}", " ({n}x {gear})"],
        "title": [
            "{faction}",
            "My {faction} list",
            "{faction} - {size} pts",
            "The long march",
            "{size} points",
        ],
        "greeting": ["Hi all, here is what I plan to bring.", "First post, so be gentle!"],
        "warband": ["Warband {n}", "Warband {n}:", "WB{n}", "--- Warband {n} ---"],
        "footer": ["Total: {total} pts", "{models} models, {total} points", "Models: {models}"],
        "exit_lines": ["Any thoughts?", "Thanks for reading, I hope it does well."],
        "sentence": "I am taking {units}.",
    },
    "fr": {
        "with": [" avec ", " équipés de ", " - ", ", ", " : ", " + ", " "],
        "and": [" et ", ", ", " + ", "/"],
        "among": [" dont {n} avec {gear}", " ({n} avec {gear})", ", dont {n} {gear}", " ({n} {gear})"],
        "title": [
            "{faction}",
            "Ma liste {faction}",
            "{faction} {size} pts",
            "La longue marche",
            "Armée à {size}",
        ],
        "greeting": ["Salut à tous, voici ma dernière idée.", "Bonsoir, je cherche des conseils !"],
        "warband": ["Troupe {n}", "Bande {n} :", "Troupe n°{n}", "== Groupe {n} =="],
        "footer": ["Total : {total} pts", "Soit {total} points et {models} figurines", "{models} figs"],
        "exit_lines": ["Qu'en dites-vous ?", "Merci d'avance pour vos retours."],
        "sentence": "Je joue {units}.",
    },
}
COUNTS = [
    "{n} {name}{gear}",
    "{n}x {name}{gear}",
    "{n} x {name}{gear}",
    "{name} x{n}{gear}",
    "{name}{gear} x{n}",
]
PRICES = ["", "", " ({p} pts)", " - {p}pts", " : {p} points", " = {p}", " [{p}]", " {p}", " ..... {p}"]
BULLETS = ["", "", "- ", "• ", "* ", "[*]"]


@dataclass
class Line:
    profile: str
    count: int
    gear: list
    some: int = 0  # How many of them also have `extra`.
    extra: str = ""

    def kinds(self):
        kinds = [(self.count - self.some, self.gear), (self.some, [*self.gear, self.extra])]
        return [(count, gear) for count, gear in kinds if count]

    def price(self):
        profile = CATALOG.profiles[self.profile]
        each = (profile.points + sum(profile.options[key].points for key in gear) for _, gear in self.kinds())
        return sum(count * price for (count, _), price in zip(self.kinds(), each, strict=True))


@cache
def _members(faction, kind):
    return [key for key, each in CATALOG.profiles.items() if faction in each.factions and each.kind == kind]


def _line(random, key):
    profile = CATALOG.profiles[key]
    offered = [
        option
        for option, offer in profile.options.items()
        if offer.max == 1 and not CATALOG.options[option].one_bearer
    ]
    gear = random.sample(offered, min(len(offered), random.choice([0, 1, 1, 2, 3])))
    count = random.randint(2, 12) if profile.kind == "warrior" and profile.points < 30 else 1
    if count > 2 and gear and random.random() < 0.2:
        return Line(key, count, gear[1:], random.randint(1, count - 1), gear[0])
    return Line(key, count, gear)


def random_army(random):
    """A faction, and its warbands."""
    while True:
        faction = random.choice(list(CATALOG.factions))
        heroes, warriors = _members(faction, "hero"), _members(faction, "warrior")
        warbands = [
            [
                _line(random, key)
                for key in (hero, *random.choices(warriors or [None], k=random.randint(1, 3)))
                if key
            ]
            for hero in random.sample(heroes, min(len(heroes), random.randint(1, 3)))
        ]
        units = [
            {"profile": line.profile, "count": count, "options": gear}
            for warband in warbands
            for line in warband
            for count, gear in line.kinds()
        ]
        choices = MiddleEarthList.model_validate({"format": 1, "game": GAME.id, "units": units})
        if len(units) > 1 and assess(GAME.assign_unit_ids(choices, GAME.context()), GAME.context()).legal:
            return faction, warbands


def models_of(warbands):
    models = Counter()
    for line in (line for warband in warbands for line in warband):
        for count, gear in line.kinds():
            models[line.profile, *sorted(gear)] += count
    return models


class Writer:
    """One player, who keeps to his habits for a whole post."""

    def __init__(self, random):
        self.random, self.language = random, random.choice(["en", "fr"])
        self.habits = {
            key: random.choice(ways) for key, ways in WORDS[self.language].items() if key != "sentence"
        }
        self.counting, self.pricing, self.bullet = map(random.choice, (COUNTS, PRICES, BULLETS))
        self.layout = random.choice(["lines"] * 5 + ["brackets", "gear below", "sentence", "table"])
        self.slips = random.choice([0, 0, 0.1, 0.3])

    def named(self, entry):
        return getattr(entry.name, self.language)

    def name(self, line):
        profile = CATALOG.profiles[line.profile]
        name = self.named(profile)
        others = [each for each in _members(profile.factions[0], "hero") if each != line.profile]
        is_alone = all(CATALOG.profiles[each].character != profile.character for each in others)
        if profile.character and is_alone and self.random.random() < 0.5:
            name = name.partition(",")[0]
        return self.slipped(self.plural(name) if line.count > 1 else name)

    def plural(self, name):
        words = name.split()
        at = 0 if self.language == "fr" else words.index("of") - 1 if "of" in words else -1
        words[at] += "" if words[at].endswith(("s", "x")) else "s"
        return " ".join(words).replace("Elfs", "Elves").replace("Dwarfs", "Dwarves").replace("mans", "men")

    def slipped(self, text):
        words = text.split()
        long = [n for n, word in enumerate(words) if len(word) > 5 and word.isalpha()]
        if long and self.random.random() < self.slips:
            word = words[n := self.random.choice(long)]
            at = self.random.randrange(1, len(word) - 2)
            middle = self.random.choice([word[at + 1] + word[at], word[at + 1], word[at] * 2 + word[at + 1]])
            words[n] = word[:at] + middle + word[at + 2 :]
        return " ".join(words)

    def gear(self, keys):
        return [self.slipped(self.named(CATALOG.options[key]).lower()) for key in keys]

    def unit(self, line):
        names, below = self.gear(line.gear), ""
        gear = self.habits["with"] + self.habits["and"].join(names) if names else ""
        if names and self.layout == "brackets":
            gear = f" ({', '.join(names)})"
        elif self.layout == "gear below" and not line.some:
            gear, below = "", "".join(f"\n    - {name}" for name in names)
        counting = (
            self.counting if line.count > 1 or self.counting[1] == "n" == self.language[1] else "{name}{gear}"
        )
        text = counting.format(n=line.count, name=self.name(line), gear=gear)
        if line.some:
            text += self.habits["among"].format(n=line.some, gear=self.gear([line.extra])[0])
        return text + self.pricing.format(p=line.price()) + below

    def body(self, warbands):
        lines = [line for warband in warbands for line in warband]
        if self.layout == "sentence":
            self.counting, self.pricing = COUNTS[0], ""
            return [WORDS[self.language]["sentence"].format(units=", ".join(map(self.unit, lines)))]
        if self.layout == "table":
            titles = {"en": "Qty\tUnit\tWargear", "fr": "Nombre\tUnité\tÉquipement"}[self.language]
            rows = (
                (n, self.name(line), ", ".join(self.gear(gear))) for line in lines for n, gear in line.kinds()
            )
            return [titles, *("\t".join(map(str, row)) for row in rows)]
        is_headed, body = self.random.random() < 0.6, []
        for number, warband in enumerate(warbands, 1):
            body += ["", *[self.habits["warband"].format(n=number)] * is_headed]
            body += [self.bullet + self.unit(line) for line in warband]
        return body

    def post(self, faction, warbands):
        lines = [line for warband in warbands for line in warband]
        total = sum(line.price() for line in lines)
        facts = {
            "faction": self.named(CATALOG.factions[faction]),
            "size": (total // 100 + 1) * 100,
            "total": total,
            "models": sum(line.count for line in lines),
        }

        def sometimes(*keys):
            return [self.habits[key].format(**facts) for key in keys if self.random.random() < 0.6]

        text = "\n".join(
            [*sometimes("greeting", "title"), *self.body(warbands), "", *sometimes("footer", "exit_lines")]
        )
        if self.random.random() < 0.3:
            text = (
                unicodedata.normalize("NFD", text.replace("’", "'").replace("•", "-"))
                .encode("ascii", "ignore")
                .decode()
            )
        return self.random.choice([text, text, text.lower(), text.upper()])


def random_post(random):
    """The text, and the models that it means."""
    faction, warbands = random_army(random)
    return Writer(random).post(faction, warbands), models_of(warbands)
