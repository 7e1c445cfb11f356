"""The offers that form, change and disband formations."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from muster.games.middle_earth.advice.formations import (
    Pool,
    attempts_at,
    best_leader,
    best_members,
    formation_tips,
    free_models,
)
from muster.games.middle_earth.offers.summaries import rule_summary
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.games.middle_earth.rules.files import MiddleEarthList
from muster.games.middle_earth.rules.formations import (
    AssessedFormation,
    formation_key,
    formation_title,
    may_stand_in,
)
from muster.games.middle_earth.rules.lines import formed, led_by, with_formation
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.stats import stat_name
from muster.lists.offers import EditOffer, OfferEntry, OfferGroup
from muster.offers import Alternative, CountsField, OfferField, OneOfField, Values, WholeField
from muster.text.findings import refusal
from muster.text.language import Message


def formations_group(army: Army) -> OfferGroup:
    def entries() -> Iterator[OfferEntry]:
        yield from suggestions(army)
        yield forming_offer(army)
        for formation in army.formations:
            label = Message("middle-earth-edit.formation-edit", formation=formation.title)
            yield OfferGroup(formation.group_key, label, partial(changing_offers, army, formation))
        yield from (disband_offer(army, number) for number in range(len(army.choices.formations)))

    return OfferGroup("formation", Message("middle-earth.formations"), entries)


def suggestions(army: Army) -> Iterator[EditOffer]:
    """Yield the formations that are ready or narrowly missed. One that is missed asks for its men."""
    for tip in formation_tips(army):
        shape = f"{tip.data['kind']}-{tip.data['size']}"
        offer = forming_offer(army, shape).changed(key=f"formation-suggested-{shape}", label=tip.words)
        if tip.result:
            offer = offer.changed(make=tip.result.changed, fields=(), aside=Message("ask.apply"))
        yield offer


def forming_offer(army: Army, shape: str = "") -> EditOffer:
    """Return the offer that makes a new formation, with the best officer and men by default.

    It asks for the `shape`, such as "square-16", unless that is given.
    """

    def fields(values: Values) -> Iterator[OfferField]:
        if refused:
            return
        if not shape:
            yield _shape_field(army.catalog, shapes)
        kind, size = _kind_and_size(shape or values["shape"])
        members = best_members(kind, size, army)
        yield _officer_field(army, best_leader(kind, size, members, army))
        yield _members_field(free_models(army), kind, members, size)

    def make(officer: str, members: dict[str, int], shape: str = shape) -> MiddleEarthList:
        return formed(
            army.choices, _kind_and_size(shape)[0], _require_members(members), officer, army.catalog
        )

    shapes = [] if shape else list(_shapes_within_reach(army))
    label, verb = Message("middle-earth-edit.formation-by-hand"), Message("middle-earth-edit.form-up")
    refused = "" if shape or shapes else Message("middle-earth-edit.nobody-free")
    return EditOffer("formation-new", label, make, fields, verb=verb, refused=refused)


def _shapes_within_reach(army: Army) -> Iterator[tuple[str, int]]:
    """Yield the kinds that some free model suits, in the sizes that those models fill or come nearest to."""
    free = free_models(army)
    for key, kind in army.catalog.formations.items():
        for attempt in attempts_at(key, free, army.catalog):
            if attempt.members and kind.sizes[kind.step_for(sum(attempt.members.values()))] == attempt.size:
                yield key, attempt.size


def changing_offers(army: Army, formation: AssessedFormation) -> Iterator[EditOffer]:
    """Yield the offers that change a formation's officer, its shape and its members."""
    choices, catalog, number, key = army.choices, army.catalog, formation.number, formation.group_key
    stored = choices.formations[number]

    def changed(members: dict[str, int], kind: str = stored.kind) -> MiddleEarthList:
        return with_formation(choices, number, stored.changed(kind=kind, members=_require_members(members)))

    def reshaped(shape: str) -> MiddleEarthList:
        """Change its shape. Its men stay if they are the right number, and are otherwise called first."""
        kind, size = _kind_and_size(shape)
        called = best_members(kind, size, army, stored)
        return changed(called if called and size != stored.size else stored.members, kind)

    def led(officer: str) -> MiddleEarthList:
        return led_by(choices, number, officer, catalog)

    officer = _officer_field(army, formation.officer)
    shapes = [(name, size) for name, kind in catalog.formations.items() for size in kind.sizes]
    shape = _shape_field(catalog, shapes, f"{formation.key}-{formation.legal_size}")
    members = _members_field(free_models(army, stored), formation.key, stored.members, None)
    yield EditOffer(f"{key}-officer", officer.label, led, [officer])
    yield EditOffer(f"{key}-shape", shape.label, reshaped, [shape])
    yield EditOffer(f"{key}-members", members.label, changed, [members])
    if completion := completing_offer(army, formation):
        yield completion


def completing_offer(army: Army, formation: AssessedFormation) -> EditOffer | None:
    """Return the offer that brings a formation to its exact size with the models at hand, if they can."""
    stored, size = army.choices.formations[formation.number], formation.legal_size
    if (
        stored.size == size
        or sum((members := best_members(formation.key, size, army, stored)).values()) != size
    ):
        return None
    return EditOffer(
        f"{formation.group_key}-complete",
        Message("middle-earth-edit.fill-ranks" if stored.size < size else "middle-earth-edit.thin-ranks"),
        partial(with_formation, army.choices, formation.number, stored.changed(members=members)),
    )


def disband_offer(army: Army, number: int) -> EditOffer:
    """Return the offer that disbands a formation. Its officer gives up his rank, unless he leads another."""
    known = next((each for each in army.formations if each.number == number), None)
    title, officer = (known.title, known.officer) if known else (army.choices.formations[number].kind, None)
    result = with_formation(led_by(army.choices, number, "", army.catalog), number, None)
    relieved = officer if officer and officer.unit.officer and not result.unit(officer.id).officer else None
    return EditOffer(
        f"{formation_key(number)}-disband",
        Message("middle-earth-edit.formation-remove", formation=title),
        result.changed,
        verb=Message("middle-earth-edit.disband"),
        aside=Message("middle-earth-edit.relieved", name=relieved.short_name) if relieved else "",
    )


def unknown_formations(army: Army) -> Iterator[EditOffer]:
    """Yield the offers that disband formations of kinds that the catalog lacks."""
    unknown = set(range(len(army.choices.formations))) - {each.number for each in army.formations}
    return (disband_offer(army, number) for number in sorted(unknown))


def _require_members(members: dict[str, int]) -> dict[str, int]:
    if not members:
        raise refusal("middle-earth-edit.no-members")
    return members


def _kind_and_size(shape: str) -> tuple[str, int]:
    kind, _, size = shape.rpartition("-")
    return kind, int(size)


def _shape_field(
    catalog: MiddleEarthCatalog, shapes: Iterable[tuple[str, int]], usual: str = ""
) -> OneOfField:
    alternatives = []
    for key, size in shapes:
        kind = catalog.formations[key]
        courage = Message("middle-earth-edit.needs-courage", n=kind.courage[kind.step_for(size)])
        about = partial(rule_summary, kind)
        alternatives.append(Alternative(f"{key}-{size}", formation_title(kind, size), courage, about))
    return OneOfField(
        "shape",
        Message("middle-earth-edit.formation"),
        alternatives=alternatives,
        default=usual or alternatives[0].value,
        question=Message("middle-earth-edit.which-formation"),
    )


def _officer_field(army: Army, usual: Model | None) -> OneOfField:
    heroes = [model for model in army.models if model.is_hero or model is usual]
    leaders = [
        Alternative(hero.id, hero.distinct_name, f"{stat_name('courage')} {hero.stats.shown('courage')}")
        for hero in sorted(heroes, key=lambda model: not model.unit.officer)
    ]
    return OneOfField(
        "officer",
        Message("middle-earth.officer"),
        alternatives=[*leaders, Alternative("", Message("middle-earth-edit.officer-later"))],
        default=usual.id if usual else "",
        question=Message("middle-earth-edit.which-officer"),
    )


def _members_field(free: Pool, kind: str, usual: Mapping[str, int], most: int | None) -> CountsField:
    rows = [
        WholeField(
            model.id,
            model.distinct_name,
            default=min(count, usual.get(model.id, 0)),
            high=count,
            question=Message("middle-earth-edit.how-many-members", name=model.distinct_name, free=count),
            hint=Message("middle-earth-edit.free", n=count) if model.count > 1 else "",
        )
        for model, count in free.items()
        if model.id in usual or may_stand_in(kind, model)
    ]
    if most:  # The rows are then asked in turn.
        rows.sort(key=lambda row: row.name not in usual)
    return CountsField("members", Message("middle-earth-edit.members"), rows=rows, most=most)
