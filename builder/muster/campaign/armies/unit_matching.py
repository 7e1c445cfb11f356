"""Recognising an army's units in a list file, so that each keeps its id, and its record with it."""

from collections.abc import Iterator, Mapping, Set

from muster.campaign.armies.army import AnyCampaignArmy
from muster.lists.choices import ListFile, ListUnit
from muster.text.names import fold, numbered


def army_ids(army: AnyCampaignArmy, listed: ListFile, typed_ids: Set[str]) -> dict[str, str]:
    """Return the id that each unit of a file takes in the army, by its id in the file.

    `typed_ids` are those that the file gives. The others were numbered as it was read, and prove nothing.
    A unit is recognised by its own name first, then by a typed id, and else by its likeness to one of the
    army's. One that is not recognised is a recruit.
    """
    context = army.document().context
    new_stems, old_stems = [
        {unit.key: army.game.id_stem(unit, context) for unit in each.units} for each in (listed, army.choices)
    ]
    alike = [
        (new, old)
        for new in listed.units
        for old in army.choices.units
        if new_stems[new.key] == old_stems[old.key] and old.key not in listed.retired_ids
    ]
    alike.sort(key=lambda pair: _likeness(army, *pair), reverse=True)
    named = [(new, old) for new, old in alike if _own_name(new) and _own_name(new) == _own_name(old)]
    # Among namesakes, one whose typed id also agrees comes first.
    named.sort(key=lambda pair: pair[0].key != pair[1].key or pair[0].key not in typed_ids)
    known = typed_ids & {*army.counts(), *army.choices.retired_ids}
    pairs = [
        *((new.key, old.key) for new, old in named),
        *((key, key) for key in known),
        *((new.key, old.key) for new, old in alike if not (_own_name(new) and _own_name(old))),
    ]
    ids: dict[str, str] = {}
    given: set[str] = set()
    for new_id, old_id in pairs:
        if new_id not in ids and old_id not in given:
            ids[new_id] = old_id
            given.add(old_id)
    taken = army.choices.taken_ids()
    recruits = [unit.key for unit in listed.units if unit.key not in ids]
    for key in sorted(recruits, key=lambda each: each in taken):  # Those whose id is free keep it.
        ids[key] = numbered(key, taken)
        taken.add(ids[key])
    return ids


def _own_name(unit: ListUnit) -> str:
    return fold(getattr(unit, "name", ""))


def _likeness(army: AnyCampaignArmy, new: ListUnit, old: ListUnit) -> tuple[int, int, bool, int, bool]:
    """Rank a pair: by the names that they share, such as a pilot's, then by their other choices.

    Of two that are as alike, the one with something to lose is kept.
    """
    first, second = (set(_choices_in(unit.changed(id=None).stored())) for unit in (new, old))
    names = sum(path.endswith(".name") for path, _ in first & second)
    return (
        names,
        len(first & second),
        (new.size > 1) == (old.size > 1),
        -len(first - second),
        army.has_career(old.key),
    )


def _choices_in(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from _choices_in(part, f"{path}.{key}")
    elif isinstance(value, list):
        for part in value:
            yield from _choices_in(part, path)
    else:
        yield path, value
