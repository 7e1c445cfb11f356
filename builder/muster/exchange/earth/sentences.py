"""Reads the phrases of typed lines: "5 cavaliers du Rohan dont 2 avec javelots et 1 bannière"."""

from collections import Counter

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
        """ "Warriors of Rohan x12", or a number that belongs to nothing."""
        self.number = None
        if self.group and self._is_uncounted() and self.before == "times" and 0 < number.number <= 1000:
            self.group.count = number.number
        elif self.group and self.named and self.before == "times" and self.group.count == 1:
            self.group.count = max(1, min(number.number, 1000))
        elif self.group or not self.named:
            self.account.lose(self.source, "exchange.stray-number", n=number.text)

    def _starts_unit(self, phrase: Phrase) -> bool:
        if phrase.kind not in _NAMES:
            return False
        if not self.named:
            return phrase.kind != "either" or self.number is not None or not self._offered(phrase)
        if phrase.kind == "either":
            return (
                self.number is not None and self.before not in ("with", "among") and not self._offered(phrase)
            )
        known = self.lexicon.profiles.get(Bag(phrase.words), [])
        if self.number:
            return (
                bool(known)
                or self.before not in ("with", "among")
                and (phrase.kind == "name" or self.before != "comma" or not self._is_group())
            )
        return bool(known) and self.before in ("and", "comma", "stop") and not self._is_epithet(phrase)

    def _is_group(self) -> bool:
        return bool(self.group and self.group.count > 1)

    def _offered(self, phrase: Phrase) -> bool:
        keys = (
            self.lexicon.gear_for(self.lexicon.gear[Bag(phrase.words)], self.group.profile)
            if self.group
            else ()
        )
        return bool(self.group and keys and self.builder.may_buy(self.group, keys[0]))

    def _is_epithet(self, phrase: Phrase) -> bool:
        """ "Gorbag, Orc Captain" is one model."""
        return bool(
            self.group
            and self.before == "comma"
            and self.group.profile in self.lexicon.bearers(phrase.words)
            and self.builder.catalog.profiles[self.group.profile].character
        )

    def _unit(self, run: list[Phrase]) -> None:
        self.named, count = True, self._count()
        typed, words = " ".join(each.text for each in run), [word for each in run for word in each.words]
        reading = self.lexicon.read(words, self.builder.factions)
        doubtful = any(each.kind == "unknown" for each in run)
        if doubtful:  # Only a named character stays himself under a title that we do not know.
            head = self.lexicon.read(run[0].words, self.builder.factions)
            people = (
                run[0].kind == "name"
                and head.candidates
                and all(
                    self.builder.catalog.profiles[key].character in words
                    or head.sure
                    and self.builder.catalog.profiles[key].character
                    for key in head.candidates
                )
            )
            reading, doubtful = (
                (Reading(head.candidates), False)
                if people
                else (Reading(tuple(self.lexicon.near(words))), True)
            )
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
