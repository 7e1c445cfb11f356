"""Advice on a list, as tips under topics; and the topics that every game has, on reaching the limit."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from muster.lists.assessment import Assessment
from muster.lists.choices import ListFile
from muster.resources import Table
from muster.text.language import Message, Words

ListT = TypeVar("ListT", bound=ListFile)


@dataclass(frozen=True)
class Tip:
    """A piece of advice, with the list that follows it, if there is one."""

    words: Words
    data: Table = field(default_factory=dict)  # For `advise --json`.
    result: ListFile | None = None
    action: Words = ""  # What applying it does, where the words do not say.


class Topic(NamedTuple):
    """A heading of advice with its tips. `otherwise` is said when there are none."""

    key: str
    title: Words
    tips: list[Tip]
    otherwise: Words = ""


class Change(NamedTuple, Generic[ListT]):
    """Something that a list could add or do without, and the list that it then is."""

    kind: str  # Such as "troops" or "gear". Of each kind, only the change nearest to the limit is advised.
    words: Words
    result: ListT


def tips_towards_limit(
    army: Assessment, changes: Iterable[Change[ListT]], assess: Callable[[ListT], Assessment]
) -> list[Tip]:
    """Return the best change of each kind that moves the total towards the limit, with no new error.

    Those that end within the limit come first, and then those that end nearest to it.
    """
    limit, best = army.limit or 0, {}
    is_over = army.total > limit
    tried = ((change, assess(change.result)) for change in changes)
    useful = [
        pair for pair in tried if (pair[1].total < army.total if is_over else pair[1].total > army.total)
    ]
    for change, after in sorted(useful, key=lambda pair: (pair[1].total > limit, abs(limit - pair[1].total))):
        left = limit - after.total
        mended = 1 if is_over and left >= 0 else 0  # The error of the limit, which no other may replace.
        if change.kind not in best and len(after.errors) <= len(army.errors) - mended:
            key = "building.leaves" if left > 0 else "building.still-over" if left else "building.exact"
            words = Message(key, change=change.words, total=after.total, n=abs(left))
            best[change.kind] = Tip(words, {"total": str(after.total), "left": str(left)}, change.result)
    return list(best.values())


def savings_topics(
    army: Assessment, cuts: Iterable[Change[ListT]], assess: Callable[[ListT], Assessment]
) -> list[Topic]:
    """Return the topic for an army that is over its limit, and none for any other."""
    if army.limit is None or army.total <= army.limit:
        return []
    title = Message("building.savings", n=army.total - army.limit)
    return [Topic("savings", title, tips_towards_limit(army, cuts, assess), Message("building.no-savings"))]


def spending_topic(army: Assessment, tips: Callable[[Fraction], list[Tip]]) -> Topic:
    """Return the topic on the points that remain. `tips` is given them, if the army is legal."""
    title = Message("building.spending")
    if army.limit is None or not army.legal:
        why = "building.no-limit" if army.limit is None else "building.mend-first"
        return Topic("spending", title, [], Message(why))
    left = army.limit - army.total
    return Topic("spending", title, tips(left), Message("building.nothing-fits", n=left))
