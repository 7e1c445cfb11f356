"""Starting a unit from nothing: its chassis and its speed."""

from collections.abc import Sequence

from muster.ask.desk import Desk
from muster.ask.question import Choice
from muster.core.text.language import t
from muster.sandstorm.rules.catalog import SandstormCatalog
from muster.sandstorm.rules.construction import tons_used
from muster.sandstorm.rules.design import MECH
from muster.sandstorm.rules.files import SandstormList, SandstormUnit
from muster.sandstorm.rules.machines import Machine

_FASTEST = 20
_USUAL_TONS = 50
_USUAL_WALK = 4


def as_mech(unit: SandstormUnit, catalog: SandstormCatalog) -> Machine:
    return Machine(unit, MECH, MECH, None, catalog)


def bare_mech(desk: Desk[SandstormList]) -> SandstormUnit:
    name = desk.ask.text(t("sandstorm-ask.unit-name"), t("sandstorm.kind-mech"))
    unit = SandstormUnit(
        kind=MECH, name=name, jump=0, heat_sinks=int(desk.context.catalog.figure("free-sinks"))
    )
    return choose_walk(desk, choose_tons(desk, unit))


def choose_tons(desk: Desk[SandstormList], unit: SandstormUnit) -> SandstormUnit:
    catalog: SandstormCatalog = desk.context.catalog
    tonnages = sorted(map(int, catalog.structure))
    choices = [
        Choice(
            tons,
            t("sandstorm.tons", n=tons),
            as_mech(unit.changed(tons=tons), catalog).weight_class.name,
            names=[tons],
        )
        for tons in tonnages
    ]
    return unit.changed(tons=desk.ask.pick(t("sandstorm-ask.which-tons"), choices, unit.tons or _USUAL_TONS))


def choose_walk(desk: Desk[SandstormList], unit: SandstormUnit) -> SandstormUnit:
    catalog: SandstormCatalog = desk.context.catalog
    machines = [as_mech(unit.changed(walk=walk), catalog) for walk in range(1, _FASTEST + 1)]
    choices = [
        Choice(
            m.walk,
            t("sandstorm-ask.speed", walk=m.walk, run=m.run),
            t("sandstorm-ask.engine-leaves", rating=m.rating, n=m.tons - tons_used(m)),
            names=[m.walk],
        )
        for m in machines
        if str(m.rating) in catalog.engines and (m.walk == unit.walk or _leaves_room(m))
    ]
    return unit.changed(walk=desk.ask.pick(t("sandstorm-ask.which-speed"), choices, unit.walk or _USUAL_WALK))


def _leaves_room(machine: Machine) -> bool:
    bare = machine.unit.changed(equipment=None, armour=None, jump=0, heat_sinks=None)
    return tons_used(as_mech(bare, machine.catalog)) <= machine.tons


def other_unit(desk: Desk[SandstormList], stock: Sequence[Choice[SandstormUnit]]) -> SandstormUnit:
    bare = [
        Choice(
            SandstormUnit(kind=each.kind, type=each.type),
            t("sandstorm-ask.to-arm", name=each.name),
            t("sandstorm.payload-summary", tons=each.payload, slots=each.slots),
        )
        for each in desk.context.catalog.chassis.values()
    ]
    return desk.ask.pick(t("sandstorm-ask.which-unit"), [*stock, *bare])
