"""Who plays whom in the next round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from muster.campaign.matching import cheapest_pairs

Meetings = Counter[frozenset[str]]  # How often each two armies have met.


@dataclass(frozen=True)
class Contender:
    id: str
    side: str | None
    wins: int
    byes: int


class Draw(NamedTuple):
    tables: list[tuple[str, str]]  # The best placed army first, on the first table.
    bye: str | None


class _Drawback(NamedTuple):
    """What is wrong with a pair. Any amount of one field is borne to avoid one of a field above it."""

    extra_byes: int = 0
    rematches: int = 0
    same_side: int = 0
    places_below_bye: int = 0
    gap_in_wins: int = 0
    gap_in_places: int = 0


def draw(contenders: Sequence[Contender], meetings: Meetings) -> Draw:
    """`contenders` come in the order of the standings."""
    count = len(contenders)
    drawbacks = {
        (high, low): _of_table(contenders[high], contenders[low], low - high, meetings)
        for high, low in combinations(range(count), 2)
    }
    if count % 2:  # The bye is one more opponent.
        fewest = min(each.byes for each in contenders)
        for place, each in enumerate(contenders):
            drawbacks[place, count] = _Drawback(each.byes - fewest, places_below_bye=count - 1 - place)
    pairs = sorted(cheapest_pairs(_costs(drawbacks, count + count % 2)))
    return Draw(
        [(contenders[high].id, contenders[low].id) for high, low in pairs if low < count],
        next((contenders[high].id for high, low in pairs if low == count), None),
    )


def _of_table(first: Contender, second: Contender, places_apart: int, meetings: Meetings) -> _Drawback:
    """Gaps are squared, so that two small ones are better than one large."""
    return _Drawback(
        rematches=meetings[frozenset((first.id, second.id))],
        same_side=first.side is not None and first.side == second.side,
        gap_in_wins=(first.wins - second.wins) ** 2,
        gap_in_places=places_apart**2,
    )


def _costs(drawbacks: dict[tuple[int, int], _Drawback], size: int) -> list[list[int]]:
    """Each drawback as one number, whose digits are its fields, in a base that no sum can reach."""
    base = size * max(map(max, drawbacks.values()), default=0) + 1
    costs = [[0] * size for _ in range(size)]
    for (high, low), drawback in drawbacks.items():
        cost = 0
        for digit in drawback:
            cost = cost * base + digit
        costs[high][low] = costs[low][high] = cost
    return costs
