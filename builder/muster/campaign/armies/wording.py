"""The words that tell of a campaign's armies: a game's own, the lines of a history, and a list's changes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from muster.campaign.storage.events import LedgerPosition
from muster.lists.assessment import Line
from muster.lists.choices import ListFile
from muster.lists.document import AnyDocument
from muster.text.language import Message, Words, amount, has_message, t

_NOT_TERMS = ("units", "retired_ids", "limit")


class Note(NamedTuple):
    """One line of an army's history. One that tells of an amount has a `receipt`, which may be empty."""

    moment: LedgerPosition
    words: Words
    unit: str | None = None
    receipt: tuple[Line, ...] | None = None

    def receipt_lines(self) -> list[str]:
        return [f"{amount(line.amount, signed=True):>6}  {line.label}" for line in self.receipt or ()]


@dataclass(slots=True)
class LazyText:
    """Words about a unit, looked up only when they are shown, which keeps the catalog out of a replay."""

    look_up: Callable[[str], object]
    unit: str

    def __str__(self) -> str:
        return str(self.look_up(self.unit))


@dataclass(frozen=True)
class HeroRecord:
    """What a hero or a pilot has done over the campaign."""

    name: str
    battles: int
    won: int
    fell: int
    honours: list[Words]  # Advances, rank, kills.
    serving: bool

    @property
    def figures(self) -> tuple[int, int, int | str]:
        return self.battles, self.won, self.fell or "–"


def campaign_words(game: str, entry: str, /, **params: object) -> Message:
    """Return an entry of the game's campaign translations, or else of the shared ones."""
    own = f"{game}-campaign.{entry}"
    return Message(own if has_message(own) else f"campaign.{entry}", **params)


def changed_terms(game: str, old: ListFile, new: ListFile) -> list[Message]:
    """Return what a player calls the keys that differ between two lists, other than their units."""
    was, now = vars(old), vars(new)
    terms = (key for key in type(new).model_fields if key not in _NOT_TERMS)
    keys = (key for key in terms if was[key] is not now[key] and was[key] != now[key])
    named = (campaign_words(game, f"term-{key.replace('_', '-')}") for key in keys)
    known = (words.key if has_message(words.key) else "campaign.term-other" for words in named)
    return [Message(key) for key in dict.fromkeys(known)]


def list_changes(old: AnyDocument, new: AnyDocument) -> Iterator[Words]:
    """Yield each change, such as "+ 7 × Warrior of Rohan" or "Éomer (+ Bow)"."""
    was, now = ({unit.id: unit for unit in each.assess().units} for each in (old, new))
    had, has = (new.game.campaign_army.outfits(each.assess()) for each in (old, new))
    for key, unit in now.items():
        if key not in was:
            yield f"+ {unit.description}"
            continue
        if more := unit.count - was[key].count:
            yield f"{'+' if more > 0 else '−'} {abs(more)} × {replace(unit, count=1).description}"
        before, after = (each.choices.unit(key).stored() | {"count": 0} for each in (old, new))
        if before != after:
            changes = _outfit_changes(had.get(key, ()), has.get(key, ()))
            changes += [f"→ {unit.name}"] if str(unit.name) != str(was[key].name) else []
            yield t("common.bracketed", main=was[key].name, aside=changes or t("season.rearranged"))
    yield from (f"− {unit.title}" for key, unit in was.items() if key not in now)
    if terms := changed_terms(new.game.id, old.choices, new.choices):
        yield t("season.terms-changed", terms=terms)


def _outfit_changes(old: Iterable[Words], new: Iterable[Words]) -> list[str]:
    before, after = Counter(map(str, old)), Counter(map(str, new))
    gone, come = (before - after).elements(), (after - before).elements()
    return [*(f"− {each}" for each in gone), *(f"+ {each}" for each in come)]
