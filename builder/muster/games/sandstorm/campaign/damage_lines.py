"""Reads and writes a unit's damage on one line, in either language: "bg 12, main bg, abattus 1"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from muster import limits
from muster.campaign.battles.losses import Loss
from muster.files.fields import quoted
from muster.games.sandstorm.campaign.losses import (
    LAYER_OF_LOSS,
    DamageablePart,
    damageable_parts,
    undamaged_parts,
)
from muster.games.sandstorm.rules.design import FACINGS, HULL, REAR, Damage, location_code
from muster.games.sandstorm.rules.machines import Machine
from muster.text.findings import MusterError, refusal
from muster.text.language import Message, Name, all_translations, joined, t
from muster.text.names import fold

_KEYWORDS = ("armour", "structure", "critical", "ammo", "kills", "lost", "wreck")
_FRONT = {rear: front for front, rear in REAR.items()}
_COUNT_LAST = re.compile(r"(?P<words>|.*?[\s=:])[-−x×]?(?P<count>\d{1,6})")
_COUNT_FIRST = re.compile(r"(?P<count>\d{1,6})\s*[x×]?\s+(?P<words>.*)")
_COUNT_GLUED = re.compile(r"(?P<words>[^\W\d]{2,4})(?P<count>\d{1,6})")
_FILLERS = frozenset(["de", "du", "d", "of", "au", "en", "on", "in"])


@cache
def _keywords() -> dict[str, str]:
    spelled = (
        (key, text) for key in _KEYWORDS for text in all_translations(f"sandstorm-campaign.words-{key}")
    )
    return {fold(word): key for key, text in spelled for word in text.split()}


def _keyword(key: str) -> str:
    return t(f"sandstorm-campaign.words-{key}").split()[0]


@cache
def _places() -> list[tuple[list[str], str]]:
    """Return every spelling of a location, the longest first."""
    spellings = {
        at: [at, *all_translations(f"sandstorm.code-{at}"), *all_translations(f"sandstorm.at-{at}")]
        for at in FACINGS
    }
    for front, rear in REAR.items():
        spellings[rear] += [
            f"{name} {word}" for name in spellings[front] for word in all_translations("sandstorm.rear")
        ]
    found = [(fold(name).split(), at) for at, names in spellings.items() for name in names]
    return sorted(found, key=lambda each: -len(each[0]))


@dataclass(frozen=True)
class _Phrase:
    typed: str
    keyword: str | None
    place: str | None
    name: list[str]  # The words that are left.
    count: int | None


def _phrase(typed: str, text: str, count: int | None) -> _Phrase:
    words, place = fold(text).split(), None
    for spelling, at in _places():
        if not Counter(spelling) - Counter(words):
            words, place = list((Counter(words) - Counter(spelling)).elements()), at
            break
    keywords = [_keywords()[word] for word in words if word in _keywords()]
    keyword = "critical" if "critical" in keywords else next(iter(keywords), None)
    name = [word for word in words if _keywords().get(word, "") != keyword and word not in _FILLERS]
    return _Phrase(typed, keyword, place, name, count)


def _readings(typed: str) -> Iterator[_Phrase]:
    """Yield the ways to read a phrase. The first has no count, since a name may hold a number: "MCP 6"."""
    yield _phrase(typed, typed, None)
    for pattern in (_COUNT_LAST, _COUNT_FIRST, _COUNT_GLUED):
        if found := pattern.fullmatch(typed):
            yield _phrase(typed, found["words"], int(found["count"]))


def _is_called(name: Name, words: Sequence[str], *, exactly: bool) -> bool:
    for spelling in (fold(name.en).split(), fold(name.fr).split()):
        parts = [part for part in spelling if part not in _FILLERS]
        if exactly and sorted(parts) == sorted(words):
            return True
        if not exactly and all(any(_starts(part, word) for part in parts) for word in words):
            return True
    return False


def _starts(part: str, word: str) -> bool:
    return part == word or (len(word) > 2 and word.isalpha() and part.startswith(word))


class LineReader:
    """Reads one machine's line. Damage to a location takes its armour and then its structure."""

    def __init__(self, machine: Machine, damage: Damage) -> None:
        self.machine, self.damage = machine, damage
        self.parts = {what: damageable_parts(machine, damage, layer) for what, layer in LAYER_OF_LOSS.items()}
        self.taken: Counter[tuple[str, str]] = Counter()  # By kind of loss, and part.

    def read(self, text: str) -> list[Loss]:
        if len(text) > limits.LINE_LENGTH:
            raise refusal("file.text-too-long", most=limits.LINE_LENGTH)
        for typed in (each.strip() for each in re.split("[,;]", text)):
            if fold(typed) and not any(map(self._take, _readings(typed))):
                raise self._unread(typed)
        taken = (+self.taken).items()
        return [
            Loss(what=what, count=min(count, limits.COUNT), unit=self.machine.id, part=part)
            for (what, part), count in taken
        ]

    def _take(self, phrase: _Phrase) -> bool:
        """Count the phrase's losses, and return whether it could be read this way."""
        if phrase.keyword == "ammo":
            return self._rounds_spent(phrase)
        if phrase.name:
            return phrase.keyword in (None, "critical") and self._critical(phrase)
        if phrase.keyword in ("kills", "lost", "wreck"):
            return phrase.place is None and self._count(phrase)
        return phrase.count is not None and phrase.keyword != "critical" and self._hit(phrase, phrase.count)

    def _count(self, phrase: _Phrase) -> bool:
        usual = self.machine.strength - self.damage.soldiers if phrase.keyword == "wreck" else 1
        what = "kills" if phrase.keyword == "kills" else "lost"
        self.taken[what, ""] += usual if phrase.count is None else phrase.count
        return True

    def _hit(self, phrase: _Phrase, points: int) -> bool:
        if self.machine.strength > 1 and not phrase.keyword and not phrase.place:
            self.taken["lost", ""] += points
            return True
        facing = phrase.place or HULL
        if facing not in self.parts["armour"]:
            return False
        absorbed = 0 if phrase.keyword == "structure" else points
        if phrase.keyword is None:
            absorbed = min(points, self._left("armour", facing))
        self.taken["armour", facing] += absorbed
        self.taken["structure", _FRONT.get(facing, facing)] += points - absorbed
        return True

    def _rounds_spent(self, phrase: _Phrase) -> bool:
        bins = self._named("ammo", phrase)
        if not bins:
            return False
        if phrase.count is None:
            if not phrase.name or any(word.isdigit() for word in phrase.name) or phrase.typed[-1].isalpha():
                raise refusal("sandstorm-campaign.line-how-many", typed=quoted(phrase.typed))
            return False
        self._spread("ammo", list(bins), phrase.count)
        return True

    def _critical(self, phrase: _Phrase) -> bool:
        parts = self._named("critical", phrase)
        if len({(each.at, each.rear) for each in parts.values()}) > 1:
            raise self._unclear(phrase, parts)
        if phrase.count and not phrase.keyword and any(each.fires_rounds for each in parts.values()):
            raise refusal("sandstorm-campaign.line-fired-or-struck", typed=quoted(phrase.typed))
        if parts:  # Among twins, one that is still whole comes first.
            order = sorted(parts, key=lambda key: -self._left("critical", key))
            self._spread("critical", order, 1 if phrase.count is None else phrase.count)
        return bool(parts)

    def _named(self, what: str, phrase: _Phrase) -> dict[str, DamageablePart]:
        """Return the parts of one kind that the phrase can mean."""
        at = phrase.place and _FRONT.get(phrase.place, phrase.place)
        there = {key: each for key, each in self.parts[what].items() if at in (None, each.at)}
        if what == "critical":
            about_ammo = any(_keywords().get(word) == "ammo" for word in phrase.name)
            there = {key: each for key, each in there.items() if each.is_ammo == about_ammo}
        words = [word for word in phrase.name if _keywords().get(word) != "ammo"]
        found: dict[str, DamageablePart] = {}
        for exactly in (True, False):
            found = found or {
                key: each
                for key, each in there.items()
                if each.name and _is_called(each.name, words, exactly=exactly)
            }
        if len({each.name for each in found.values()}) > 1:
            raise self._unclear(phrase, found)
        facing = {key: each for key, each in found.items() if each.rear == (phrase.place in _FRONT)}
        return facing if phrase.place and facing else found

    def _left(self, what: str, key: str) -> int:
        return max(0, self.parts[what][key].left - self.taken[what, key])

    def _spread(self, what: str, keys: Sequence[str], count: int) -> None:
        """Share a count among parts. The last takes any excess, which is refused when it is checked."""
        for key in keys:
            share = count if key == keys[-1] else min(count, self._left(what, key))
            self.taken[what, key] += share
            count -= share

    def _unclear(self, phrase: _Phrase, parts: dict[str, DamageablePart]) -> MusterError:
        names = list(dict.fromkeys(str(each.label) for each in parts.values()))
        return refusal("sandstorm-campaign.line-unclear", typed=quoted(phrase.typed), names=names)

    def _unread(self, typed: str) -> MusterError:
        parts = list(dict.fromkeys(str(each.name) for each in self.parts["critical"].values()))
        hint = Message("sandstorm-campaign.line-parts", names=parts) if parts else ""
        if not self.machine.chassis:
            hint = Message(
                "sandstorm-campaign.line-places", places=list(map(location_code, FACINGS)), parts=hint
            )
        return refusal(
            "sandstorm-campaign.line-unread",
            name=self.machine.name,
            typed=quoted(typed),
            example=example_line(self.machine),
            hint=hint,
        )


def example_line(machine: Machine) -> Message:
    kind = "troops" if machine.strength > 1 else "hull" if machine.chassis else "mech"
    return Message(f"sandstorm-campaign.example-{kind}")


def written_line(machine: Machine, losses: Sequence[Loss]) -> str:
    """Return the line that reads as this machine's losses: the damage first, then a wreck and the kills."""
    phrases, own = [], (loss for loss in losses if loss.unit == machine.id)
    for loss in sorted(own, key=lambda each: each.what not in LAYER_OF_LOSS):
        if layer := LAYER_OF_LOSS.get(loss.what):
            target = undamaged_parts(machine, layer).get(loss.part)
            phrases.append(_written(loss.what, loss.part, target, loss.count))
        elif loss.what == "lost" and machine.strength == 1:
            phrases.append(_keyword("wreck"))
        else:
            phrases.append(f"{_keyword(loss.what)} {loss.count}")
    return joined(phrases)


def _written(what: str, key: str, target: DamageablePart | None, count: int) -> str:
    words: list[object] = [] if what == "armour" else [_keyword(what)]
    if target and target.name:
        words += [_keyword("ammo")] if what == "critical" and target.is_ammo else []
        words.append(target.name)
        if target.at:
            words.append(location_code(REAR.get(target.at, target.at) if target.rear else target.at))
    elif key != HULL:
        words.append(location_code(key) if key in FACINGS else key)
    return joined([*words, f"×{count}" if target and target.name else count], " ")
