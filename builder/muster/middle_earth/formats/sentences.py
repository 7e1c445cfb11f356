"""Reads the phrases of typed lines: "5 cavaliers du Rohan dont 2 avec javelots et 1 bannière"."""

from collections import Counter

from muster.core import limits
from muster.middle_earth.formats.builder import Builder, Group
from muster.middle_earth.formats.lexicon import KITS, Bag, Reading
from muster.middle_earth.formats.phrases import Phrase

_ARTICLES = ("un", "une")
_NAMES = ("name", "either", "unknown")
_MOST_REPEATS = 99


class Sentences:
    """Gear on a line of its own goes to the group above, so the group outlives its line."""

    def __init__(self, builder: Builder) -> None:
        self.builder, self.report, self.lexicon = builder, builder.report, builder.lexicon
        self.catalog = builder.catalog
        self.group: Group | None = None
        self._start_line("")

    def _start_line(self, source: str) -> None:
        self.source, self.first = source, len(self.builder.groups)
        self.share: Counter[str] | None = None  # Where gear goes, if not to the whole group.
        self.number: Phrase | None = None  # Read, and not yet used.
        self.before = "stop"  # The kind of the phrase before, numbers aside.
        self.named = False  # Whether this line has named a unit yet.
        self.among = False  # After "dont", numbers are parts of the group.
        self.negated = False

    def read(self, source: str, found: list[Phrase]) -> list[Group]:
        self._start_line(source)
        at = 0
        while at < len(found):
            at = self._step(found, at)
        self._spend_number()
        groups = self.builder.groups[self.first :]
        if len(groups) > 1 and groups[-1].gear and all(g.count == 1 and not g.gear for g in groups[:-1]):
            self.report.guess(source, "middle-earth-formats.gear-to-last")
        return groups

    def _step(self, found: list[Phrase], at: int) -> int:
        phrase, end = found[at], at + 1
        if phrase.kind in ("number", "half"):
            self._spend_number()
            half = (self.group.count + 1) // 2 if self.group else 0
            self.number = phrase if phrase.kind == "number" else Phrase("number", phrase.text, number=half)
            self.among, self.negated = self.among or phrase.kind == "half", False
            if self.before == "times" and self.group and not self.group.gear:
                self._spend_number()
            return end
        if phrase.kind == "or" and not self.negated:
            self.report.lose(self.source, "middle-earth-formats.alternative")
            return len(found)
        if self._starts_unit(phrase):
            while end < len(found) and self._runs_on(found[end - 1], found[end]):
                end += 1
            self._unit(found[at:end])
        elif phrase.kind in ("gear", "either"):
            self._gear(phrase)
        elif phrase.kind in _NAMES:
            while end < len(found) and found[end].kind in ("name", "unknown"):
                end += 1
            self._aside(found[at:end])
        else:
            self._joining_word(phrase, found[end] if end < len(found) else phrase)
        self.before = phrase.kind
        return end

    def _runs_on(self, one: Phrase, other: Phrase) -> bool:
        """Whether two neighbours are one name, which we then know only in part."""
        if other.kind not in ("name", "unknown"):
            return False
        both_units = all(Bag(each.words) in self.lexicon.profiles for each in (one, other))
        return one.kind != "either" and not both_units and Bag(other.words).isdisjoint(KITS)

    def _joining_word(self, phrase: Phrase, after: Phrase) -> None:
        group = self.group
        # "5 avec boucliers et 5 avec arcs" is ten models, where "10, 5 avec arcs" is ten in all.
        second_lot = (
            phrase.kind == "with" and self.before == "and" and not self.among and group and not group.shares
        )
        is_article = self.number and self.number.text.lower() in _ARTICLES and self.before == "with"
        if (
            group
            and self.number
            and not is_article
            and (second_lot or (phrase.kind == "more" and after.kind != "name"))
        ):
            self.group = self.builder.add(self.source, group.profile, self._count())
        elif phrase.kind == "each" and group and group.shares and group.shares[-1][0] == 1:
            group.gear.update(group.shares.pop()[1])
        elif phrase.kind in ("comma", "stop"):
            if phrase.text in ")]":
                self._spend_number()
            self.share = None
        self.among = phrase.kind == "among" or (self.among and phrase.kind != "stop")
        self.negated = phrase.kind == "without" or (self.negated and phrase.kind == "or")

    def _count(self) -> int:
        number, self.number, self.share, self.among = self.number, None, None, False
        return number.number if number else 1

    def _spend_number(self) -> None:
        """The count of "Warriors of Rohan x12" or "Rangers (5)", or else a number that belongs to nothing."""
        number, self.number, group = self.number, None, self.group
        if number is None or (group is None and self.named):
            return
        if not (group and self.named and self._take_count(group, number.number, sure=self.before == "times")):
            self.report.lose(self.source, "middle-earth-formats.stray-number", n=number.text)

    def _take_count(self, group: Group, count: int, *, sure: bool) -> bool:
        is_troop = self.catalog.profiles[group.profile].kind == "warrior"
        if group.count != 1 or not 0 < count <= limits.COUNT or not (sure or is_troop):
            return False
        group.count = count
        if not sure:
            self.report.guess(self.source, "middle-earth-formats.taken-as-count", n=count)
        return True

    def _starts_unit(self, phrase: Phrase) -> bool:
        if phrase.kind not in _NAMES:
            return False
        if not self.named:
            return phrase.kind != "either" or self.number is not None or not self._offered(phrase)
        in_gear = self.before == "with" or self.among
        if phrase.kind == "either":
            return (
                self.number is not None
                and not in_gear
                and (self.before == "and" or not self._offered(phrase))
            )
        known = Bag(phrase.words) in self.lexicon.profiles
        if self.number:
            return (known and self.before != "among") or not (in_gear or self.share is not None)
        return known and self.before in ("and", "comma", "stop", "name") and not self._is_epithet(phrase)

    def _offered(self, phrase: Phrase) -> bool:
        if self.group is None:
            return False
        keys = self.lexicon.gear_for(self.lexicon.gear[Bag(phrase.words)], self.group.profile)
        return bool(keys) and self.builder.may_buy(self.group, keys[0])

    def _is_epithet(self, phrase: Phrase) -> bool:
        """One model, in "Gorbag, Orc Captain"."""
        if self.group is None or not self._is_character(self.group.profile):
            return False
        return self.before in ("comma", "name") and self.group.profile in self.lexicon.bearers(phrase.words)

    def _is_character(self, key: str) -> bool:
        return self.catalog.profiles[key].character is not None

    def _unit(self, run: list[Phrase]) -> None:
        self.named, count = True, self._count()
        typed, words = " ".join(each.text for each in run), [word for each in run for word in each.words]
        if self.negated:
            self.report.guess(self.source, "exchange.left-out", typed=typed)
            self.group = None
            return
        reading = self.lexicon.read(words, self.builder.factions)
        doubtful = not reading.candidates
        if doubtful:  # Only a named character stays himself under a title that we do not know.
            head = self.lexicon.read(run[0].words, self.builder.factions)
            is_named = run[0].kind == "name" and Bag(run[0].words) in self.lexicon.profiles
            doubtful = not (is_named and all(map(self._is_character, head.candidates)))
            reading = Reading(tuple(self.lexicon.near(words)) if doubtful else head.candidates)
        elif any(each.mended for each in run):
            doubtful = len(words) == 1 and not (reading.sure or reading.kit or words == ["warrior"])
            reading = Reading(reading.candidates, kit=reading.kit)
        profile = self.builder.settle(self.source, typed, reading, ask=doubtful)
        self.group = self.builder.add(self.source, profile, count) if profile else None
        if self.group and reading.kit:
            self._take(self.group, self.lexicon.gear_for([(reading.kit,)], self.group.profile), 1)

    def _aside(self, run: list[Phrase]) -> None:
        """Words after the unit that are neither gear nor another unit."""
        words, typed = [word for each in run for word in each.words], " ".join(each.text for each in run)
        if self.group and all(word in KITS for word in words):
            self._gear(Phrase("gear", typed, (KITS[words[0]],)))
            return
        self.number = None
        if self.group is None:
            return
        realms, people = (
            self.catalog.profiles[self.group.profile].king_of,
            self.catalog.find("peoples", typed),
        )
        if people in realms and len(realms) > 1:
            self.group.people = people
        elif self.group.profile not in self.lexicon.bearers(words):
            self.report.lose(self.source, "middle-earth-formats.unknown-gear", typed=typed)

    def _gear(self, phrase: Phrase) -> None:
        number, self.number, group = self.number, None, self.group
        meanings = self.lexicon.gear[Bag(phrase.words)]
        if not self.named and (
            rules := [keys[0] for keys in meanings if keys and keys[0] in self.builder.hero_rules]
        ):
            self.builder.add_rule(rules[0])
            return
        if group is None:
            if not self.named:
                self.report.lose(self.source, "middle-earth-formats.gear-without-unit", typed=phrase.text)
            return
        keys = self.lexicon.gear_for(meanings, group.profile)
        if phrase.mended:
            names = [self.catalog.name_of("options", key) for key in keys]
            self.report.guess(self.source, "middle-earth-formats.read-as", typed=phrase.text, name=names)
        offer = self.catalog.profiles[group.profile].options.get(keys[0]) if keys else None
        if number and offer and offer.max > 1:
            self._take(group, keys, min(number.number, _MOST_REPEATS))
            return
        rare = group.count > 1 and any(
            self.catalog.options[key].one_bearer for key in keys if key in self.catalog.options
        )
        if number and number.text.lower() in _ARTICLES and not (rare or self.among):
            number = None  # As in "avec un bouclier".
        if number and number.number > 1 and self.named and self._take_count(group, number.number, sure=False):
            number = None
        if number:
            self.share = Counter()
            group.shares.append((number.number, self.share))
        elif rare and self.share is None and not self.negated and not phrase.text.lower().endswith("s"):
            self.report.guess(self.source, "middle-earth-formats.one-bearer", typed=phrase.text)
            group.shares.append((1, Counter(keys)))
            return
        self._take(group, keys, 0 if self.negated else 1)

    def _take(self, group: Group, keys: tuple[str, ...], count: int) -> None:
        """A count of 0 takes the gear away."""
        for key in keys:
            if self.builder.is_bought(group, key):
                (group.gear if self.share is None else self.share)[key] = count
