"""The units that may be added to a force: stock designs, bare chassis, and a mech of the player's own."""

from collections.abc import Callable, Iterator
from functools import partial

from muster.games.sandstorm.offers.workshop import name_field, speed_field, tons_field
from muster.games.sandstorm.rules.design import MECH
from muster.games.sandstorm.rules.files import SandstormList, SandstormUnit
from muster.games.sandstorm.rules.force import SandstormDocument, armament, type_words
from muster.games.sandstorm.rules.machines import Machine, id_stem, machine_of
from muster.lists.offers import EditOffer, OfferEntry, OfferGroup, cost_in
from muster.offers import OfferField, Values
from muster.text.language import Message, Words, dot_joined, joined, t


def additions(document: SandstormDocument) -> list[OfferEntry]:
    stock_mechs = OfferGroup(
        "mechs",
        Message("sandstorm-edit.stock-mechs"),
        partial(_stock_offers, document, mechs=True),
        menu_label=Message("sandstorm-edit.add-stock"),
        question=Message("sandstorm-edit.which-design"),
        about=lambda units: t("ask.add-help"),
        adds=True,
    )
    own_mech = _bare_mech_offer(document, "add-mech", t("sandstorm.kind-mech"), partial(_with, document))
    others = OfferGroup(
        "others",
        Message("sandstorm-edit.stock-others"),
        lambda: [*_stock_offers(document, mechs=False), *_chassis_offers(document)],
        menu_label=Message("sandstorm-edit.add-other"),
        question=Message("sandstorm-edit.which-unit"),
        adds=True,
    )
    return [stock_mechs, own_mech.changed(opens_line=True), others]


def rebuild_offer(document: SandstormDocument, unit: str) -> EditOffer:
    """Return the offer that makes a mech of a line that is no machine. It keeps its gear and its pilot."""
    old = document.choices.unit(unit)

    def rebuilt(mech: SandstormUnit) -> SandstormList:
        kept = mech.changed(id=old.id, equipment=old.equipment, armour=old.armour, pilot=old.pilot)
        return document.choices.replacing(kept)

    offer = _bare_mech_offer(document, "rebuild", old.name or t("sandstorm.kind-mech"), rebuilt)
    return offer.changed(label=Message("sandstorm-edit.rebuild"))


def _with(document: SandstormDocument, unit: SandstormUnit) -> SandstormList:
    return document.choices.adding(unit, id_stem(unit, document.context.catalog))


def _stock_offers(document: SandstormDocument, *, mechs: bool) -> Iterator[EditOffer]:
    catalog = document.context.catalog
    for key, design in sorted(catalog.designs.items(), key=lambda pair: pair[1].tons or 0):
        unit = SandstormUnit(design=key)
        if (machine := machine_of(unit, catalog)) and (machine.kind == MECH) == mechs:
            yield EditOffer(
                f"add-{key}",
                machine.name,
                partial(_with, document, unit),
                aside=type_words(machine),
                about=partial(machine_glance, machine),
                names=(design.name, key, *design.spellings, *(machine.chassis or design).spellings),
                cost_of=cost_in(document),
                notice=Message("sandstorm-edit.added"),
            )


def machine_glance(machine: Machine, units: str = "") -> str:
    """Return a machine's moves, armour and weapons on one line."""
    chassis = machine.chassis
    moves = [chassis.move] if chassis else filter(None, [machine.walk, machine.run, machine.jump])
    armour = chassis.armour if chassis else sum(machine.armour.values())
    return dot_joined(
        t("sandstorm-edit.glance-move", moves=joined(moves, "/")),
        chassis and chassis.strength > 1 and t("sandstorm-edit.glance-strength", n=chassis.strength),
        armour and t("sandstorm-edit.glance-armour", n=armour),
        joined(armament(machine)),
    )


def _chassis_offers(document: SandstormDocument) -> Iterator[EditOffer]:
    for key, chassis in document.context.catalog.chassis.items():
        yield EditOffer(
            f"add-bare-{key}",
            Message("sandstorm-edit.to-arm", name=chassis.name),
            partial(_with, document, SandstormUnit(kind=chassis.kind, type=chassis.type)),
            aside=Message("sandstorm.payload-summary", tons=chassis.payload, slots=chassis.slots),
            names=chassis.spellings,
            cost_of=cost_in(document),
            opens_line=True,
        )


def _bare_mech_offer(
    document: SandstormDocument, key: str, name: Words, place: Callable[[SandstormUnit], SandstormList]
) -> EditOffer:
    """Return the offer that makes a bare mech, which `place` puts in the list."""
    catalog = document.context.catalog
    bare = SandstormUnit(kind=MECH, jump=0, heat_sinks=int(catalog.figure("free-sinks")))

    def fields(values: Values) -> Iterator[OfferField]:
        yield name_field(name)
        yield tons_field(bare, catalog)
        yield speed_field(bare.changed(tons=values["tons"]), catalog)

    label = Message("sandstorm-edit.add-bare")
    return EditOffer(key, label, lambda **values: place(bare.changed(**values)), fields)
