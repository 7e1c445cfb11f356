"""A typed Middle-earth list, line by line: titles, headings, labelled lines, units and footers."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from muster.core import limits
from muster.core.text.language import both
from muster.core.text.names import fold, slug
from muster.exchange.import_report import ImportReport
from muster.exchange.labels import split_label
from muster.exchange.typed import number_in, read_common, take_id, take_last_price, take_price
from muster.middle_earth.formats.builder import Builder, Group
from muster.middle_earth.formats.lexicon import Bag, words_of
from muster.middle_earth.formats.phrases import Phrase, phrases
from muster.middle_earth.formats.sentences import Sentences
from muster.middle_earth.rules.files import MiddleEarthList, hero_rules, optional_rules
from muster.middle_earth.rules.offers import find_option, split_count
from muster.middle_earth.rules.rulings import RULINGS, other_reading

_WARBAND = re.compile(
    r"(?i)^(?:warband|bande|troupe|groupe?|compagnie|d[ée]tachement|contingent)"
    r"\s*(?:n[°o]\s*|#)?(?:\d+|[ivx]+)\b\s*(?:[:(\-–—]\s*)?"
)
_HEADINGS = Bag(
    words_of(
        "héros heroes troupes troops guerriers unités units base infanterie infantry cavalerie cavalry "
        "monstres monsters alliés allies warband bande"
    )
)
_TITLES = Bag(words_of("liste list armée army ost host roster"))
_FOOTER = re.compile(
    r"total|soit |\d+ (?:models?|figurines?|figs?|minis?|might|pts?|points?)\b|"
    r"(?:models?|figurines?|figs?|might|puissance|break ?point|bows|arcs|\w+ count)(?: \d+)+(?: |$)"
)
_NUMBERED_TITLE = re.compile(r"(.+?)[ :\-–—]+([0-9]{3,5})")
_OUR_UNIT = re.compile(r"(\d{1,4}) × (.+)")
_OUR_NAMED_HERO = re.compile(r"[“«](.+)[”»], (.+)")
_OUR_FORMATION = re.compile(r"([^;]+);([^;]*);(.*)")


def read_army(lines: Sequence[str], report: ImportReport, *, exact: bool) -> MiddleEarthList:
    reader = _Reader(report, exact)
    for number, line in enumerate(lines):
        reader.read(line, first=number == 0)
    return reader.builder.finish()


class _Reader:
    def __init__(self, report: ImportReport, exact: bool) -> None:
        self.report, self.exact, self.builder = report, exact, Builder(report)
        self.sentences = Sentences(self.builder)
        self.catalog, self.keys = self.builder.catalog, self.builder.keys

    def read(self, line: str, *, first: bool) -> None:
        if ((pair := split_label(line)) and self._labelled(*pair, line)) or (
            self.exact and self._our_unit(line)
        ):
            return
        if len(line) > limits.LINE_LENGTH:
            self.report.lose(line, "exchange.not-understood")
            return
        text, price = take_price(line)
        if (
            first
            and not price
            and (numbered := _NUMBERED_TITLE.fullmatch(text))
            and self._is_title_alone(numbered[1])
        ):
            text, price = numbered[1], number_in(numbered[2])
        if first and price and not fold(text):
            self._title(line, text, price)
            return
        if _FOOTER.match(fold(line)) and (
            fold(line).startswith(("total", "soit"))
            or not any(p.kind == "name" for p in phrases(text, self.builder.lexicon))
        ):
            self.builder.total = (
                price or (number_in(line) if fold(line).startswith("total") else None) or self.builder.total
            )
            return
        headed = bool(_WARBAND.match(text))
        text, unit_id = take_id(_WARBAND.sub("", text))
        found = phrases(self._without_epithet(text), self.builder.lexicon)
        if self._is_heading(text, found, first=first and not headed):
            self.builder.head(text)
            self.sentences.group = None
            if first and not headed:
                self._title(line, text, price)
            elif not fold(text) and not headed:  # A price alone on its line.
                self.builder.total = price
            return
        groups = self.sentences.read(line, found)
        for group in groups[:1]:
            group.id = slug(unit_id or "") or None
        if price is not None and not self._is_count(line, price, groups):
            self.builder.prices.append((line, price, groups))

    def _is_count(self, line: str, price: Fraction, groups: list[Group]) -> bool:
        """In "Cavaliers du Rohan : 6", a plural name and a bare number, the number is the count."""
        name, _, number = line.rpartition(":")
        is_plural = any(
            word.endswith(("s", "x", "men")) and word not in ("des", "les") for word in fold(name).split()[:2]
        )
        if not (
            len(groups) == 1
            and groups[0].count == 1
            and is_plural
            and number.strip().isdigit()
            and 0 < price <= limits.COUNT
        ):
            return False
        if self.catalog.profiles[groups[0].profile].character:
            return False
        groups[0].count = int(price)
        self.report.guess(line, "middle-earth-formats.taken-as-count", n=price)
        return True

    def _is_title_alone(self, text: str) -> bool:
        words = Bag(words_of(text))
        return words in self.builder.lexicon.factions or bool(words & _TITLES)

    def _without_epithet(self, text: str) -> str:
        """The comma of "Théoden, roi du Rohan" is part of his name, and crowns no one."""
        head, comma, rest = text.partition(",")
        tail = re.split(r"(?i)[,;:(\[]|\b(?:avec|with|w/|on|sur|à)(?!\w)", rest)[0]
        words = [word for word in words_of(f"{head} {tail}") if not word.isdigit() and word != "x"]
        whole = comma and len(words_of(tail)) > 1 and Bag(words) in self.builder.lexicon.profiles
        return f"{head} {rest}" if whole else text

    def _is_heading(self, text: str, found: list[Phrase], *, first: bool) -> bool:
        words = Bag(words_of(text))
        counts_units = any(one.kind == "number" and other.kind == "name" for one, other in pairwise(found))
        if (counts_units or (found and found[0].kind in ("number", "without"))) and not (
            first and words & _TITLES
        ):
            return False
        if (
            words <= _HEADINGS
            or words in self.builder.lexicon.factions
            or (words & _TITLES and "leader" not in words and (first or not self.builder.groups))
        ):
            return True
        names = [each for each in found if each.kind in ("name", "either")]
        lexicon = self.builder.lexicon
        is_unit = (
            bool(found)
            and found[0] in names
            and (Bag(found[0].words) in lexicon.profiles or not any(each.kind == "unknown" for each in found))
        )
        return first and not is_unit

    def _title(self, line: str, text: str, price: object) -> None:
        if not Bag(words_of(text)) <= _HEADINGS:
            self.keys.setdefault("name", text.strip(" :")[: limits.NAME_LENGTH])
            self.report.guess(line, "exchange.title")
        if price:
            self.keys.setdefault("limit", price)
            self.report.guess(line, "exchange.title-limit", limit=price)

    def _labelled(self, label: str, value: str, line: str) -> bool:
        if label == "total":
            self.builder.total = number_in(value)
        elif label in ("rules", "hero-rules"):
            self._rules(value, line)
        elif label == "rulings":
            self._rulings(value, line)
        elif label == "formation":
            self._formation(value, line)
        else:
            if label == "list":
                self.builder.head(value)
            return read_common(label, value, self.keys, line, self.report)
        return True

    def _rules(self, value: str, line: str) -> None:
        for typed in re.split("[,;+/]", value):
            key = self.catalog.find("reference", typed.strip())
            if key in (*optional_rules(), *hero_rules()):
                self.builder.add_rule(key)
            elif fold(typed) not in ("", *map(fold, both("middle-earth.no-rules"))):
                self.report.lose(line, "middle-earth-formats.unknown-rule", typed=typed.strip())

    def _rulings(self, value: str, line: str) -> None:
        known = {fold(words): key for key in RULINGS for words in both(f"middle-earth.switched-{slug(key)}")}
        self.keys["rulings"] = {
            known[fold(typed)]: other_reading(known[fold(typed)])
            for typed in value.split(",")
            if fold(typed) in known
        }
        for typed in value.split(","):
            if fold(typed) not in known:
                self.report.lose(line, "middle-earth-formats.unknown-rule", typed=typed.strip())

    def _formation(self, value: str, line: str) -> None:
        found = _OUR_FORMATION.fullmatch(value)
        members = re.findall(r"([1-9]\d{0,2}) × \{([^{}]*\w[^{}]*)\}", found[3]) if found else []
        if not found or not members:
            self.report.lose(line, "middle-earth-formats.formation-by-hand")
            return
        kind = re.sub(r" (?:de|of) \d+$", "", found[1].strip())
        officer = re.search(r"\{([^{}]*\w[^{}]*)\}", found[2])
        formation = {
            "kind": self.catalog.find("formations", kind) or kind,
            "members": {key: int(n) for n, key in members},
        }
        self.builder.append("formations", formation | ({"officer": officer[1]} if officer else {}))

    def _our_unit(self, line: str) -> bool:
        """A line of our own export means exactly what it says."""
        text, price = take_last_price(line)
        text, unit_id = take_id(text)
        if (found := _OUR_UNIT.fullmatch(text)) is None:
            return False
        named = _OUR_NAMED_HERO.fullmatch(found[2])
        own_name, name, details = (named[1].strip(), named[2], "") if named else ("", found[2], "")
        if self.catalog.find("profiles", name) is None and name.endswith(")") and " (" in name:
            name, details = name[:-1].rsplit(" (", 1)
        if (profile := self.catalog.find("profiles", name)) is None:
            return False
        draft = Group(line, profile, int(found[1]), Counter(), id=slug(unit_id or "") or None)
        if not all(self._our_detail(detail, draft) for detail in details.split(", ") if detail):
            return False
        if group := self.builder.add(line, profile, draft.count):
            group.gear, group.id, group.people = draft.gear, draft.id, draft.people
            group.name = own_name[: limits.NAME_LENGTH]
            self.builder.prices += [(line, price, [group])] if price is not None else []
        return True

    def _our_detail(self, detail: str, group: Group) -> bool:
        name, count = split_count(detail)
        role, _, people = name.partition(":")
        key: str | None
        if fold(role) in map(fold, (*both("middle-earth.king"), *both("middle-earth.dark-lord"))):
            key, group.people = "king", self.catalog.find("peoples", people.strip()) if people else None
        elif fold(name) in map(fold, both("middle-earth.officer")):
            key = "officer"
        else:
            rule = self.catalog.find("reference", name)
            key = (
                rule
                if rule in hero_rules()
                else find_option(name, self.catalog.profiles[group.profile], self.catalog)
            )
        group.gear[key or name] += count
        return key is not None
