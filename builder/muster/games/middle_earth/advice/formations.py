"""Finds the formations that an army can make now, and those that it narrowly misses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import Formation
from muster.games.middle_earth.rules.formations import (
    NEEDED_KIT,
    arm_of,
    base_of,
    breed,
    formation_title,
    may_stand_in,
    rectangle_needs,
    takes_one_place,
)
from muster.games.middle_earth.rules.lines import formed
from muster.games.middle_earth.rules.models import Model
from muster.lists.advice import Tip
from muster.text.language import Message, counted

_NEAR = 3  # Models or shields short of a formation that is still worth a word.
Pool = dict[Model, int]


@dataclass(frozen=True)
class Attempt:
    """The best that the free models can do towards one size of one formation."""

    key: str
    size: int
    members: dict[str, int]
    lacking_models: int
    lacking_kit: int

    @property
    def lacking(self) -> int:
        return self.lacking_models + self.lacking_kit


def formation_tips(army: Army) -> list[Tip]:
    """Return the largest formation of each kind that is ready, then those that are narrowly missed."""
    ready: list[Tip] = []
    near: list[Tip] = []
    free = free_models(army)
    for key in army.catalog.formations if has_troops(free) else ():
        attempts = (each for each in attempts_at(key, free, army.catalog) if each.lacking <= _NEAR)
        led = [(each, best_leader(key, each.size, each.members, army)) for each in attempts]
        judged = [(each, hero, _lacks(each, hero, army)) for each, hero in led]
        complete = [(each, hero) for each, hero, lacks in judged if hero and lacks == []]
        ready += [_ready_tip(each, hero, army) for each, hero in complete[-1:]]
        near += [_missed_tip(each, hero, lacks, army) for each, hero, lacks in judged if lacks][:1]
    return sorted(ready, key=lambda tip: -tip.data["size"]) + near


def free_models(army: Army, stored: Formation | None = None) -> Pool:
    """Return the models that stand in no formation, or in this one: warriors, officers, then other heroes."""
    placed = army.choices.placed() - Counter(stored.members if stored else {})
    models = sorted(army.models, key=lambda model: (model.is_hero, not model.unit.officer, -model.count))
    return {m: m.count - placed[m.id] for m in models if m.count > placed[m.id] and takes_one_place(m)}


def has_troops(pool: Pool) -> bool:
    return not all(model.is_hero for model in pool)


def best_members(key: str, size: int, army: Army, stored: Formation | None = None) -> dict[str, int]:
    """Return the models that best fill a new formation, or this one, whose own are called first."""
    attempts = attempts_at(key, free_models(army, stored), army.catalog, stored.members if stored else None)
    return next((attempt.members for attempt in attempts if attempt.size == size), {})


def attempts_at(
    key: str, free: Pool, catalog: MiddleEarthCatalog, first: Mapping[str, int] | None = None
) -> Iterator[Attempt]:
    """Yield the best attempt at each size of a kind. Heroes stand alone only if no troops are free."""
    by_base: dict[tuple[str | None, bool, str | None], Pool] = defaultdict(dict)
    for model, count in free.items():
        if may_stand_in(key, model):
            by_base[base_of(model), model.is_cavalry, breed(model) if key == "line" else None][model] = count
    pools, first = [pool for pool in by_base.values() if has_troops(pool) == has_troops(free)], first or {}
    for size in catalog.formations[key].sizes if pools else ():
        attempts = (_attempt(key, size, pool, catalog, first) for pool in pools)
        yield min(attempts, key=lambda each: (first.keys().isdisjoint(each.members), each.lacking))


def _attempt(
    key: str, size: int, pool: Pool, catalog: MiddleEarthCatalog, first: Mapping[str, int]
) -> Attempt:
    kind, kit, members = catalog.formations[key], NEEDED_KIT.get(key), Counter[str]()
    # Those who stand in it already come first, then the rest of their lines, then the other lines.
    own = [(model, count) for model, count in pool.items() if model.id in first]
    called = [*((model, min(count, first[model.id])) for model, count in own), *own, *pool.items()]

    def take(wanted: int, suits: Callable[[Model], bool]) -> int:
        """Enlist that many of those who suit, and return how many are still wanted."""
        for model, most in called:
            if not wanted:
                break
            if suits(model) and (taken := min(wanted, most - members[model.id])) > 0:
                members[model.id] += taken
                wanted -= taken
        return wanted

    if key == "rectangle":
        needs = rectangle_needs(kind, kind.step_for(size))
        short = take(needs["plain"], lambda model: arm_of(model) == "plain")
        short += take(needs["spear"], lambda model: arm_of(model) == "spear")
        short += take(needs["pike"], lambda model: arm_of(model) == "pike")
        short += take(size - sum(needs.values()), lambda model: arm_of(model) != "plain")
    else:
        short = take(size, lambda model: kit is None or kit in model.kinds)
    unequipped = sum(
        count - members[model.id]
        for model, count in (pool.items() if kit and short else ())
        if any(catalog.options[option].kind == kit for option in model.profile.options)
    )
    return Attempt(key, size, dict(members), max(0, short - unequipped), min(short, unequipped))


def _lacks(attempt: Attempt, leader: Model | None, army: Army) -> list[Message] | None:
    """Return what keeps a formation from being made, or None if no leader is nearly brave enough."""
    kind, lacks = army.catalog.formations[attempt.key], []
    if attempt.lacking_models:
        lacks.append(Message("middle-earth.lacks-models", n=attempt.lacking_models))
    if attempt.lacking_kit:
        lacks.append(Message(f"middle-earth.lacks-{NEEDED_KIT[attempt.key]}", n=attempt.lacking_kit))
    if leader is None:
        return [*lacks, Message("middle-earth.lacks-hero")]
    lacking_courage = kind.courage[kind.step_for(attempt.size)] - leader.stats.number("courage")
    if lacking_courage == 1:
        lacks.append(Message("middle-earth.lacks-courage", name=leader.short_name))
    return lacks if lacking_courage <= 1 else None


def _missed_tip(attempt: Attempt, leader: Model | None, lacks: list[Message], army: Army) -> Tip:
    title = formation_title(army.catalog.formations[attempt.key], attempt.size)
    data = {"kind": attempt.key, "size": attempt.size, "ready": False, "officer": leader and leader.id}
    return Tip(Message("middle-earth.formation-missed", formation=title, lacks=lacks), data)


def _ready_tip(attempt: Attempt, leader: Model, army: Army) -> Tip:
    members, title = attempt.members, formation_title(army.catalog.formations[attempt.key], attempt.size)
    result = formed(army.choices, attempt.key, members, leader.id, army.catalog)
    taken = [counted(model.distinct_name, members[model.id]) for model in army.models if model.id in members]
    key, after = "middle-earth.formation-ready", army
    if not leader.unit.officer:
        after = army.with_choices(result)
        is_over = after.limit is not None and after.total > after.limit
        key = "middle-earth.formation-promote-over" if is_over else "middle-earth.formation-promote"
    words = Message(key, formation=title, name=leader.short_name, n=after.total - army.total, members=taken)
    data = {"kind": attempt.key, "size": attempt.size, "ready": True, "officer": leader.id}
    return Tip(words, data | {"members": members}, result)


def best_leader(key: str, size: int, members: Mapping[str, int], army: Army) -> Model | None:
    """Choose the hero to lead.

    He is brave enough first; then an officer or in their ranks, as fast as his men, free, and cheap.
    """
    kind, busy = army.catalog.formations[key], Counter(each.officer for each in army.formations)
    needed = kind.courage[kind.step_for(size)]
    mounted = any(model.is_cavalry for model in army.models if model.id in members)

    def merit(hero: Model) -> tuple[int, bool, bool, int, bool, Fraction]:
        return (
            max(0, needed - hero.stats.number("courage")),
            not (hero.unit.officer or hero.id in members),
            hero.is_cavalry != mounted,
            busy[hero],
            not hero.unit.officer,
            army.prices[hero.id].equipped,
        )

    return min((model for model in army.models if model.is_hero), key=merit, default=None)
