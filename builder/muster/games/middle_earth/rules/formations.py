"""Checks the five formations (sizes, kit, the officer's Courage), and lays out their ranks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, repeat
from math import isqrt
from typing import NamedTuple

from muster.games.middle_earth.rules.army_checks import names
from muster.games.middle_earth.rules.catalog import FormationKind, MiddleEarthCatalog
from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.middle_earth.rules.files import MiddleEarthList
from muster.games.middle_earth.rules.models import Model
from muster.text.findings import Finding, error, warning
from muster.text.language import Message

NEEDED_KIT = {"square": "shield", "staggered": "bow"}
ON_FOOT = ("square", "staggered", "rectangle")
_SPEAR_RANKS = 3
_LACKS_KIT = {"shield": MiddleEarthCode.FORMATION_NEEDS_SHIELD, "bow": MiddleEarthCode.FORMATION_NEEDS_BOW}
_LACKS_ARM = {
    "plain": MiddleEarthCode.RECTANGLE_NEEDS_PLAIN,
    "spear": MiddleEarthCode.RECTANGLE_NEEDS_SPEAR,
    "pike": MiddleEarthCode.RECTANGLE_NEEDS_PIKE,
}
RECTANGLE_ARMS = {  # By the shape of their mark.
    "circle": Message("middle-earth-sheet.warriors"),
    "triangle": Message("middle-earth-sheet.spears"),
    "diamond": Message("middle-earth-sheet.pikes"),
}


class AssessedFormation(NamedTuple):
    """A formation with its kind, its officer and its members found."""

    key: str
    kind: FormationKind
    size: int
    officer: Model | None
    members: Mapping[Model, int]
    number: int  # Its place among the list's formations.

    @property
    def group_key(self) -> str:
        return formation_key(self.number)

    @property
    def step(self) -> int:
        return self.kind.step_for(self.size)

    @property
    def legal_size(self) -> int:
        """Return the size of its kind that is nearest to its own."""
        return self.kind.sizes[self.step]

    @property
    def title(self) -> Message:
        """Return its name at its legal size, which holds while its ranks are being filled."""
        return formation_title(self.kind, self.legal_size)


def formation_key(number: int) -> str:
    """Return the key of a formation's group in the army, which also starts the keys of its offers."""
    return f"formation-{number + 1}"


def formation_title(kind: FormationKind, size: int) -> Message:
    return Message("middle-earth.formation-title", kind=kind.name, size=size)


def base_of(model: Model) -> str | None:
    """Return what a model's base must match in a formation. None is the common foot or cavalry base."""
    if model.tags & {"monster", "beast"}:
        return model.key
    return breed(model) if model.mount and "large-base" in model.mount.tags else None


def takes_one_place(model: Model) -> bool:
    """Tell whether a purchase stands on one base.

    A beast and its crew do; an engine's crew or a pair does not.
    """
    return "monster" in model.tags or sum(part.role != "in-play" for part in model.parts) == 1


def may_stand_in(kind: str, model: Model) -> bool:
    """Tell whether a kind of formation takes models who move as this one does, on foot or mounted."""
    return model.is_cavalry if kind == "line" else not (model.is_cavalry and kind in ON_FOOT)


def breed(model: Model) -> str | None:
    if model.mount:
        return model.mount.breed or model.mount_key
    return model.key if model.is_cavalry else None


def arm_of(model: Model) -> str:
    """Return which ranks of a rectangle the model can fill: "pike", "spear" or "plain"."""
    return "pike" if "pike" in model.kinds else "spear" if "spear" in model.kinds else "plain"


def rectangle_needs(kind: FormationKind, step: int) -> dict[str, int]:
    """Return the least number of each arm. The third rank, left out here, takes spears or pikes."""
    ranks = kind.ranks[step] if kind.ranks else _SPEAR_RANKS
    width = kind.sizes[step] // ranks
    return {"plain": width, "spear": width, "pike": width * max(0, ranks - _SPEAR_RANKS)}


def assess_formations(
    choices: MiddleEarthList, models: Sequence[Model], catalog: MiddleEarthCatalog
) -> Iterator[AssessedFormation]:
    """Yield the list's formations, but for those of a kind that the catalog lacks."""
    by_id = {model.id: model for model in models}
    for number, stored in enumerate(choices.formations):
        if key := catalog.find("formations", stored.kind):
            members = {by_id[unit]: count for unit, count in stored.members.items() if unit in by_id}
            officer = by_id.get(stored.officer or "")
            yield AssessedFormation(key, catalog.formations[key], stored.size, officer, members, number)


def check_formations(
    choices: MiddleEarthList,
    formations: Sequence[AssessedFormation],
    models: Sequence[Model],
    catalog: MiddleEarthCatalog,
) -> Iterator[Finding]:
    ids, by_number = [unit.key for unit in choices.units], {each.number: each for each in formations}
    for number, stored in enumerate(choices.formations):
        findings = [
            error(MiddleEarthCode.FORMATION_UNKNOWN_UNIT, id=unit, ids=ids[:30])
            for unit in dict.fromkeys([*stored.members, *filter(None, [stored.officer])])
            if unit not in ids
        ]
        if formation := by_number.get(number):
            if stored.officer is None:
                findings.append(error(MiddleEarthCode.FORMATION_NEEDS_OFFICER, formation=formation.title))
            checks = (_check_size, _check_officer, _check_bases, _check_kit, _check_rectangle)
            findings += (finding for check in checks for finding in check(formation))
        else:
            hint = catalog.suggest("formations", stored.kind)
            findings.append(error(MiddleEarthCode.UNKNOWN_FORMATION, kind=stored.kind, hint=hint))
        yield from (replace(finding, part=formation_key(number)) for finding in findings)
    by_id = {model.id: model for model in models}
    for unit, count in choices.placed().items():
        if (model := by_id.get(unit)) and (excess := count - model.count) > 0:
            yield model.error(MiddleEarthCode.FORMATION_OVERDRAWN, placed=count, count=model.count, n=excess)


def _check_size(formation: AssessedFormation) -> Iterator[Finding]:
    if missing := formation.legal_size - formation.size:
        code = MiddleEarthCode.FORMATION_TOO_SMALL if missing > 0 else MiddleEarthCode.FORMATION_TOO_LARGE
        yield error(code, formation=formation.title, n=abs(missing), sizes=formation.kind.sizes)


def _check_officer(formation: AssessedFormation) -> Iterator[Finding]:
    if (officer := formation.officer) is None:
        return
    if not officer.unit.officer:
        yield officer.error(MiddleEarthCode.FORMATION_LEADER_NOT_OFFICER, formation=formation.title)
    needed, courage = formation.kind.courage[formation.step], officer.stats.number("courage")
    if courage < needed:
        yield officer.error(
            MiddleEarthCode.FORMATION_COURAGE, formation=formation.title, needed=needed, courage=courage
        )


def _check_bases(formation: AssessedFormation) -> Iterator[Finding]:
    def misplaced(code: MiddleEarthCode, culprits: list[Model]) -> Finding:
        return error(code, culprits[0].id, formation=title, names=names(culprits))

    title, models = formation.title, [model for model in formation.members if takes_one_place(model)]
    if teams := [model for model in formation.members if model not in models]:
        yield misplaced(MiddleEarthCode.FORMATION_OF_PARTS, teams)
    places: Counter[str | None] = Counter()
    for model in models:
        places[base_of(model)] += formation.members[model]
    if len(places) > 1:
        usual = max(places, key=lambda base: (places[base], base is None))
        yield misplaced(MiddleEarthCode.FORMATION_BASE_SIZE, [m for m in models if base_of(m) != usual])
        models = [model for model in models if base_of(model) == usual]
    if formation.members and all(model.is_hero for model in formation.members):
        yield warning(MiddleEarthCode.FORMATION_OF_HEROES, formation=title)
    riders, walkers = [m for m in models if m.is_cavalry], [m for m in models if not m.is_cavalry]
    if formation.key in ON_FOOT and riders:
        yield misplaced(MiddleEarthCode.FORMATION_ON_FOOT, riders)
    elif formation.key == "line" and walkers:
        yield misplaced(MiddleEarthCode.FORMATION_MOUNTED, walkers)
    elif riders and walkers:
        mixed = {"riders": names(riders), "walkers": names(walkers)}
        yield error(MiddleEarthCode.FORMATION_MIXED, formation=title, **mixed)
    breeds = {breed(rider): rider for rider in reversed(riders)}
    if formation.key == "line" and len(breeds) > 1:
        mounts = [
            rider.catalog.name_of("options" if rider.mount else "profiles", str(key))
            for key, rider in reversed(breeds.items())
        ]
        yield error(MiddleEarthCode.FORMATION_ONE_MOUNT, formation=title, mounts=mounts)


def _check_kit(formation: AssessedFormation) -> Iterator[Finding]:
    kit = NEEDED_KIT.get(formation.key)
    if kit and (bare := [model for model in formation.members if kit not in model.kinds]):
        count, lacking = sum(formation.members[model] for model in bare), [m.distinct_name for m in bare]
        yield error(_LACKS_KIT[kit], bare[0].id, formation=formation.title, n=count, names=lacking)


def _check_rectangle(formation: AssessedFormation) -> Iterator[Finding]:
    if formation.key != "rectangle":
        return
    arms, needs = _arms(formation), rectangle_needs(formation.kind, formation.step)
    for arm, needed in needs.items():
        if arms[arm] < needed:
            yield error(_LACKS_ARM[arm], formation=formation.title, n=needed - arms[arm])
    if (excess := arms["plain"] - needs["plain"]) > 0:
        yield error(MiddleEarthCode.RECTANGLE_UNARMED, formation=formation.title, n=excess)


def _arms(formation: AssessedFormation) -> Counter[str]:
    return Counter(arm_of(model) for model, count in formation.members.items() for _ in range(count))


def _rank_lengths(formation: AssessedFormation) -> list[int]:
    size = formation.legal_size
    if formation.key == "triangle":  # The larger ones are not perfect: their rear ranks take the rest.
        lengths = list(range(1, (isqrt(8 * size + 1) + 1) // 2))
        for extra in range(size - sum(lengths)):
            lengths[-1 - extra] += 1
        return lengths
    count = formation.kind.ranks[formation.step] if formation.kind.ranks else isqrt(size)
    return [size // count + (rank < size % count) for rank in range(count)]


def rank_shapes(formation: AssessedFormation) -> list[list[str]]:
    """Return the mark of each model, rank by rank.

    A rectangle's third rank takes the spears that its second leaves over, and then pikes.
    """
    lengths = _rank_lengths(formation)
    if formation.key != "rectangle":
        return [["circle"] * length for length in lengths]
    warrior, spear, pike = RECTANGLE_ARMS
    third = min(max(_arms(formation)["spear"] - lengths[0], 0), lengths[0])
    order = chain([warrior] * lengths[0], [spear] * (lengths[0] + third), repeat(pike))
    return [list(islice(order, length)) for length in lengths]
