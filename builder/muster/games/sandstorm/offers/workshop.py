"""The offers that change a machine's frame, armour, pilot and name."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from muster.games.sandstorm.fitting import free_room, refuse_lost_limbs
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.construction import armour_tons, most_armour, spread_armour, tons_used
from muster.games.sandstorm.rules.design import LOCATIONS, MECH, RANKS, REAR, Pilot, location_name, rank_name
from muster.games.sandstorm.rules.files import SandstormList, SandstormUnit
from muster.games.sandstorm.rules.force import SandstormDocument, pilot_words
from muster.games.sandstorm.rules.machines import Machine, machine_of
from muster.lists.offers import EditOffer
from muster.offers import Alternative, AmountField, OfferField, OneOfField, TextField, Values, WholeField
from muster.text.language import Message, Words

_USUAL_TONS = 50
_USUAL_WALK = 4
_FASTEST = 20
_MOST_EXTRA_SINKS = 60


def refitted(document: SandstormDocument, machine: Machine, **changes: object) -> SandstormList:
    """Return the list with a machine changed. Only what differs is written, so a stock design stays one."""
    damage = (document.context.careers or {}).get(machine.id)
    if damage and (after := machine_of(machine.unit.changed(**changes), machine.catalog)):
        refuse_lost_limbs(machine, after, damage)
    differences = {key: value for key, value in changes.items() if value != getattr(machine.unit, key)}
    return document.choices.replacing(document.choices.unit(machine.id).changed(**differences))


def frame_offers(document: SandstormDocument, machine: Machine) -> list[EditOffer]:
    """Return the offers that only a mech has."""
    refit, least = partial(refitted, document, machine), int(machine.catalog.figure("free-sinks"))
    sinks = WholeField(
        "heat_sinks",
        Message("sandstorm-sheet.sinks"),
        default=machine.sinks,
        low=least,
        high=least + _MOST_EXTRA_SINKS,
        question=Message("sandstorm-edit.how-many-sinks", least=least),
    )
    jets = WholeField(
        "jump",
        Message("sandstorm-edit.jets"),
        default=machine.jump,
        high=machine.walk,
        question=Message("sandstorm-edit.how-many-jets", most=machine.walk),
    )
    speed, tons = speed_field(machine.unit, machine.catalog), tons_field(machine.unit, machine.catalog)
    return [
        _spread_armour_offer(document, machine),
        EditOffer(
            "armour",
            Message("sandstorm-edit.hand-armour"),
            lambda **armour: refit(armour=machine.armour | armour),
            partial(_armour_fields, machine),
        ),
        EditOffer("sinks", sinks.label, refit, [sinks], aside=str(machine.sinks)),
        EditOffer("jets", jets.label, refit, [jets], aside=str(machine.jump)),
        EditOffer("walk", speed.label, refit, [speed], aside=_speed_words(machine)),
        EditOffer("tons", tons.label, refit, [tons], aside=Message("sandstorm.tons", n=machine.tons)),
    ]


def pilot_offer(document: SandstormDocument, machine: Machine) -> EditOffer:
    label, pilot = Message("sandstorm-sheet.pilot"), machine.unit.pilot
    return EditOffer(
        "pilot",
        label,
        lambda **values: refitted(document, machine, pilot=Pilot(**values)),
        [
            TextField("name", label, default=pilot.name, question=Message("sandstorm-edit.pilot-name")),
            piloting_field(machine),
            rank_field(pilot.rank),
        ],
        aside=pilot_words(machine),
    )


def name_offer(document: SandstormDocument, machine: Machine) -> EditOffer:
    field = name_field(machine.name)
    return EditOffer(
        "machine-name", field.label, partial(refitted, document, machine), [field], aside=machine.name
    )


def name_field(usual: Words) -> TextField:
    question = Message("sandstorm-edit.unit-name")
    return TextField("name", Message("ask.name"), default=str(usual), question=question)


def piloting_field(machine: Machine) -> WholeField:
    best = int(machine.catalog.figure("best-piloting"))
    return WholeField(
        "piloting",
        Message("sandstorm-edit.piloting"),
        default=machine.piloting,
        low=1,
        high=best,
        question=Message("sandstorm-edit.which-piloting", most=best),
    )


def rank_field(usual: str) -> OneOfField:
    return OneOfField(
        "rank",
        Message("sandstorm-edit.rank"),
        alternatives=[Alternative(rank, rank_name(rank)) for rank in RANKS],
        default=usual,
        question=Message("sandstorm-edit.which-rank"),
    )


def tons_field(unit: SandstormUnit, catalog: SandstormCatalog) -> OneOfField:
    mechs = {tons: _as_mech(unit.changed(tons=tons), catalog) for tons in sorted(map(int, catalog.structure))}
    return OneOfField(
        "tons",
        Message("sandstorm-edit.tonnage"),
        alternatives=[
            Alternative(tons, Message("sandstorm.tons", n=tons), mech.weight_class.name, names=[tons])
            for tons, mech in mechs.items()
        ],
        default=unit.tons or _USUAL_TONS,
        question=Message("sandstorm-edit.which-tons"),
    )


def speed_field(unit: SandstormUnit, catalog: SandstormCatalog) -> OneOfField:
    """Return a choice of each speed whose engine exists and is not too heavy for the bare frame."""
    speeds = []
    for walk in range(1, _FASTEST + 1):
        mech = _as_mech(unit.changed(walk=walk), catalog)
        if str(mech.rating) in catalog.engines and (walk == unit.walk or _frame_leaves_room(mech)):
            left = Message("sandstorm-edit.engine-leaves", rating=mech.rating, n=mech.tons - tons_used(mech))
            speeds.append(Alternative(walk, _speed_words(mech), left, names=[walk]))
    return OneOfField(
        "walk",
        Message("sandstorm-edit.speed"),
        alternatives=speeds,
        default=unit.walk or _USUAL_WALK,
        question=Message("sandstorm-edit.which-speed"),
    )


def _as_mech(unit: SandstormUnit, catalog: SandstormCatalog) -> Machine:
    return Machine(unit, MECH, MECH, None, catalog)


def _frame_leaves_room(mech: Machine) -> bool:
    bare = mech.unit.changed(equipment=None, armour=None, jump=0, heat_sinks=None)
    return tons_used(_as_mech(bare, mech.catalog)) <= mech.tons


def _speed_words(mech: Machine) -> Words:
    return Message("sandstorm-edit.walk-and-run", walk=mech.walk, run=mech.run)


def _spread_armour_offer(document: SandstormDocument, machine: Machine) -> EditOffer:
    """Return the offer that spreads armour. Its default is the most that the free half tons allow."""
    points = sum(machine.armour.values())
    now = armour_tons(machine, points)
    fullest = armour_tons(machine, sum(most_armour(machine, location) for location in LOCATIONS))
    affordable = Fraction(int(2 * (now + free_room(machine)[0])), 2)
    summary = Message("sandstorm-edit.armour-now", n=points, tons=now)
    field = AmountField(
        "tons",
        Message("sandstorm-edit.armour-tons", most=fullest),
        default=max(Fraction(), min(fullest, affordable)),
        question=Message("sandstorm-edit.how-many-armour-tons", most=fullest),
    )
    return EditOffer(
        "spread",
        Message("sandstorm-edit.spread-armour"),
        lambda tons: refitted(document, machine, armour=spread_armour(machine, Fraction(tons))),
        [field],
        verb=Message("sandstorm-edit.spread"),
        aside=summary,
    )


def _armour_fields(machine: Machine, values: Values) -> Iterator[OfferField]:
    """Yield a field for each facing, named after it.

    Front and rear may together pass their location's most, which is then a finding: on a page, points can
    only be moved from one to the other one box at a time.
    """

    def field(facing: str, label: str, usual: int, room: int) -> WholeField:
        question = Message("sandstorm-edit.armour-at", at=location_name(facing), most=room)
        high = max(most, machine.armour[facing])
        return WholeField(facing, Message(label), default=usual, high=high, question=question)

    for front in LOCATIONS:
        most = most_armour(machine, front)
        yield field(front, "sandstorm.armour", machine.armour[front], most)
        if rear := REAR.get(front):
            room, usual = max(0, most - values[front]), machine.armour[rear]
            is_changed = values[front] != machine.armour[front]
            yield field(rear, "sandstorm-edit.rear-armour", min(usual, room) if is_changed else usual, room)
