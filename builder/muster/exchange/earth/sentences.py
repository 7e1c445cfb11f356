"""Reads the phrases of typed lines: "5 cavaliers du Rohan dont 2 avec javelots et 1 bannière"."""

from collections import Counter

from muster.core import limits
from muster.exchange.earth.builder import Builder, Group
from muster.exchange.earth.lexicon import KITS, Bag, Reading
from muster.exchange.earth.phrases import Phrase

_ARTICLES = ("un", "une")
_NAMES = ("name", "either", "unknown")


class Sentences:
    """Gear on a line of its own goes to the group above, so the group outlives its line."""

    def __init__(self, builder: Builder) -> None:
        self.builder, self.account, self.lexicon = builder, builder.account, builder.lexicon
        self.group: Group | None = None
        self.share: Counter[str] | None = None
        self.source = ""
        self.number: Phrase | None = None
        self.before = "stop"  # The kind of the phrase before, numbers aside.
        self.named = False  # Whether this line has named a unit yet.

    def read(self, source: str, found: list[Phrase]) -> list[Group]:
        first = len(self.builder.groups)
        self.source, self.share, self.number, self.before, self.named = source, None, None, "stop", False
        at = 0
        while at < len(found):
            at = self._step(found, at)
        if self.number:
            self._trailing_number(self.number)
        return self.builder.groups[first:]

    def _step(self, found: list[Phrase], at: int) -> int:
        phrase, end = found[at], at + 1
        if phrase.kind == "number":
            if self.number:
                self._trailing_number(self.number)
            self.number = phrase
            if self.before == "times" and self._is_uncounted():
                self._trailing_number(phrase)
            return end
        if self._starts_unit(phrase):
            while (
                end < len(found)
                and found[end].kind in ("name", "unknown")
                and "unknown" in (found[end].kind, found[end - 1].kind)
            ):
                end += 1
            self._unit(found[at:end])
        elif phrase.kind in ("gear", "either"):
            self._gear(phrase)
        elif phrase.kind in _NAMES:
            while end < len(found) and found[end].kind in ("name", "unknown"):
                end += 1
            self._aside(found[at:end])
        elif phrase.kind == "more" and self.group and self.number:
            again = end < len(found) and found[end].kind == "name"
            self.group = (
                self.group if again else self.builder.add(self.source, self.group.profile, self._count())
            )
        elif phrase.kind in ("comma", "stop"):
            self.share = None
        if self.before != "without" or phrase.kind not in ("with", "and"):
            self.before = phrase.kind
        return end

    def _is_uncounted(self) -> bool:
        return bool(self.named and self.group and self.group.count == 1 and not self.group.gear)

    def _count(self) -> int:
        number, self.number, self.share = self.number, None, None
        return number.number if number else 1

    def _trailing_number(self, number: Phrase) -> None:
        """The count of "Warriors of Rohan x12", or else a number that belongs to nothing."""
        self.number = None
        counts = self.named and self.before == "times" and 0 < number.number <= limits.COUNT
        if self.group and counts and self.group.count == 1:
            self.group.count = number.number
        elif self.group or not self.named:
            self.account.lose(self.source, "exchange.stray-number", n=number.text)

    def _starts_unit(self, phrase: Phrase) -> bool:
        if phrase.kind not in _NAMES:
            return False
        if not self.named:
            return phrase.kind != "either" or self.number is not None or not self._offered(phrase)
        in_gear = self.before in ("with", "among")
        if phrase.kind == "either":
            return self.number is not None and not in_gear and not self._offered(phrase)
        known = Bag(phrase.words) in self.lexicon.profiles
        if self.number:
            return (known and self.before != "among") or not (in_gear or self.share is not None)
        return known and self.before in ("and", "comma", "stop") and not self._is_epithet(phrase)

    def _offered(self, phrase: Phrase) -> bool:
        keys = (
            self.lexicon.gear_for(self.lexicon.gear[Bag(phrase.words)], self.group.profile)
            if self.group
            else ()
        )
        return bool(self.group and keys and self.builder.may_buy(self.group, keys[0]))

    def _is_epithet(self, phrase: Phrase) -> bool:
        """One model, in "Gorbag, Orc Captain"."""
        if self.group is None or not self._is_character(self.group.profile):
            return False
        return self.before == "comma" and self.group.profile in self.lexicon.bearers(phrase.words)

    def _is_character(self, key: str) -> bool:
        return self.builder.catalog.profiles[key].character is not None

    def _unit(self, run: list[Phrase]) -> None:
        self.named, count = True, self._count()
        typed, words = " ".join(each.text for each in run), [word for each in run for word in each.words]
        reading = self.lexicon.read(words, self.builder.factions)
        doubtful = any(each.kind == "unknown" for each in run)
        if doubtful:  # Only a named character stays himself under a title that we do not know.
            head = self.lexicon.read(run[0].words, self.builder.factions)
            is_named = run[0].kind == "name" and Bag(run[0].words) in self.lexicon.profiles
            doubtful = not (is_named and all(map(self._is_character, head.candidates)))
            reading = Reading(tuple(self.lexicon.near(words)) if doubtful else head.candidates)
        elif run[0].mended:
            reading = Reading(reading.candidates, kit=reading.kit)
        profile = self.builder.settle(self.source, typed, reading, ask=doubtful)
        self.group = self.builder.add(self.source, profile, count) if profile else None
        if self.group and reading.kit:
            self._take(
                self.group, self.lexicon.gear_for([(reading.kit,)], self.group.profile), self.group.gear, 1
            )

    def _aside(self, run: list[Phrase]) -> None:
        """Words after the unit that are neither gear nor another unit."""
        words, group = [word for each in run for word in each.words], self.group
        count = self.number
        self.number = None
        if group is None:
            return
        profile = self.builder.catalog.profiles[group.profile]
        people = self.builder.catalog.find("peoples", " ".join(each.text for each in run))
        if people in profile.king_of and len(profile.king_of) > 1:
            group.people = people
        elif all(word in KITS for word in words):
            self.number = count
            self._gear(Phrase("gear", run[0].text, (KITS[words[0]],)))
        elif group.profile not in self.lexicon.bearers(words):
            self.account.lose(self.source, "exchange.unknown-gear", typed=" ".join(each.text for each in run))

    def _gear(self, phrase: Phrase) -> None:
        number, self.number, group = self.number, None, self.group
        if group is None:
            if not self.named:
                self.account.lose(self.source, "exchange.gear-without-unit", typed=phrase.text)
            return
        if self.before == "without":
            return
        keys = self.lexicon.gear_for(self.lexicon.gear[Bag(phrase.words)], group.profile)
        if phrase.mended:
            self.account.guess(
                self.source,
                "exchange.read-as",
                typed=phrase.text,
                name=[self.builder.catalog.name_of("options", key) for key in keys],
            )
        options = self.builder.catalog.options
        rare = any(key in options and options[key].one_bearer for key in keys) and group.count > 1
        offer = self.builder.catalog.profiles[group.profile].options.get(keys[0]) if keys else None
        if number and offer and offer.max > 1:
            self._take(group, keys, group.gear if self.share is None else self.share, number.number)
            return
        if number and number.text.lower() in _ARTICLES and not rare and self.before != "among":
            number = None  # "avec un bouclier"
        if number and group.count > 1:
            self.share = Counter()
            group.shares.append((number.number, self.share))
        elif rare and self.share is None and not phrase.text.lower().endswith("s"):
            self.account.guess(self.source, "exchange.one-bearer", typed=phrase.text)
            group.shares.append((1, Counter(keys)))
            return
        self._take(
            group,
            keys,
            group.gear if self.share is None else self.share,
            number.number if number and group.count == 1 else 1,
        )

    def _take(self, group: Group, keys: tuple[str, ...], into: Counter[str], count: int) -> None:
        for key in keys:
            if self.builder.is_bought(group, key):
                into[key] = min(count, 99)
