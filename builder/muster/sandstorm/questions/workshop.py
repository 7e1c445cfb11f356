"""The workshop: each answer changes one thing, and the bench shows what is left."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from muster.ask.desk import Action, Desk
from muster.ask.question import Choice
from muster.core.text.language import joined, t
from muster.sandstorm.advice import advise, best_place, free_room, may_carry
from muster.sandstorm.game import weapon_summary
from muster.sandstorm.questions.chassis import choose_tons, choose_walk
from muster.sandstorm.rules.catalog import Item
from muster.sandstorm.rules.construction import armour_tons, most_armour, spread_armour
from muster.sandstorm.rules.design import (
    ARMS,
    LOCATIONS,
    RANKS,
    REAR,
    Design,
    Part,
    Pilot,
    location_name,
    rank_name,
)
from muster.sandstorm.rules.explanation import heat_summary
from muster.sandstorm.rules.files import SandstormList, SandstormUnit
from muster.sandstorm.rules.force import Force, pilot_words
from muster.sandstorm.rules.machines import Machine, machine_of
from muster.sandstorm.rules.slots import layout_of

_MOST_SINKS = 60


def workbench(machine: Machine, force: Force) -> list[str]:
    tons, slots = free_room(machine)
    lines = [t("sandstorm-ask.bench", tons=tons, slots=slots, value=force.priced(machine).extras["value"])]
    if machine.chassis is None:
        lines.append(t("sandstorm-ask.bench-heat", heat=heat_summary(machine)))
    return [*lines, joined(each.label for each in machine.mounted)] if machine.mounted else lines


class Workshop:
    def __init__(self, desk: Desk[SandstormList], machine: Machine) -> None:
        self.desk, self.ask, self.machine, self.catalog = desk, desk.ask, machine, machine.catalog
        self.unit = machine.unit

    def entries(self) -> list[Choice[Action]]:
        desk, machine, unit = self.desk, self.machine, self.unit
        steps: list[tuple[str, Callable[[], SandstormUnit], object]] = [
            ("sandstorm-ask.add-item", self._browse_items, "")
        ]
        if unit.equipment:
            steps.append(("sandstorm-ask.change-item", self._change_item, ""))
        if machine.chassis is None:
            points = sum(machine.armour.values())
            steps += [
                (
                    "sandstorm-ask.spread-armour",
                    self._spread_armour,
                    t("sandstorm-ask.armour-now", n=points, tons=armour_tons(machine, points)),
                ),
                ("sandstorm-ask.hand-armour", self._hand_armour, ""),
                ("sandstorm-sheet.sinks", self._sinks, machine.sinks),
                ("sandstorm-ask.jets", self._jets, machine.jump),
                (
                    "sandstorm-ask.change-speed",
                    partial(choose_walk, desk, unit),
                    t("sandstorm-ask.speed", walk=machine.walk, run=machine.run),
                ),
                (
                    "sandstorm-ask.tonnage",
                    partial(choose_tons, desk, unit),
                    t("sandstorm.tons", n=machine.tons),
                ),
            ]
        steps.append(("sandstorm-sheet.pilot", self._pilot, pilot_words(machine)))
        steps.append(
            (
                "ask.name",
                lambda: unit.changed(name=self.ask.text(t("sandstorm-ask.unit-name"), str(machine.name))),
                machine.name,
            )
        )
        entries: list[Choice[Action]] = [
            Choice(self._action(step), t(key), aside) for key, step, aside in steps
        ]
        entries.append(
            Choice(
                desk.action(lambda: desk.take_advice(advise(desk.choices, desk.context, machine.id))),
                t("ask.advice"),
            )
        )
        return entries + [
            Choice(
                self._action(partial(self._mount, each.value)),
                t("ask.add", name=each.label),
                each.aside,
                each.help,
                each.names,
                hidden=True,
            )
            for each in self._items()
        ]

    def _action(self, step: Callable[[], SandstormUnit]) -> Action:
        def keep() -> SandstormList:
            """Only what differs is written, so that a stock design stays one."""
            new, typed = step(), self.desk.choices.unit(self.machine.id)
            keys = [
                key
                for key in (*Design.model_fields, "name", "pilot")
                if getattr(new, key) != getattr(self.unit, key)
            ]
            return self.desk.choices.replacing(typed.changed(**{key: getattr(new, key) for key in keys}))

        return self.desk.action(keep)

    def _previewed(self, unit: SandstormUnit) -> Machine:
        self.desk.preview(self.desk.choices.replacing(unit))
        return machine_of(unit, self.catalog) or self.machine

    def _items(self, kind: str | None = None) -> list[Choice[Item]]:
        armed, packs = {each.item.key for each in self.machine.weapons}, self.desk.assess().packs
        items = [item for item in self.catalog.items.values() if may_carry(self.machine, item, packs)]
        items = [item for item in items if not item.is_ammo or item.weapon_key in armed]
        return [
            Choice(
                item,
                item.name,
                partial(self._figures, item),
                partial(self._rule, item),
                () if item.is_ammo else (item.key, *item.weapon.spellings),
            )
            for item in items
            if kind in (None, "ammo" if item.is_ammo else item.weapon.type)
        ]

    def _figures(self, item: Item) -> str:
        return (
            t("sandstorm-ask.bin", tons=item.tons, n=item.rounds)
            if item.is_ammo
            else weapon_summary(item.weapon)
        )

    def _rule(self, item: Item) -> str:
        rules = [
            rule.text for rule in self.catalog.reference.values() if f"type:{item.weapon.type}" in rule.when
        ]
        return joined([*rules, f"({t(f'common.origin-{item.origin}')})"], " ")

    def _browse_items(self) -> SandstormUnit:
        families: dict[str, list[Item]] = {}
        for each in self._items():
            families.setdefault("ammo" if each.value.is_ammo else each.value.weapon.type, []).append(
                each.value
            )
        groups: list[Choice[str | Item]] = [
            Choice(
                kind,
                t("sandstorm-sheet.ammunition") if kind == "ammo" else self._family(items),
                help=self._rule(items[0]),
            )
            for kind, items in families.items()
        ]
        direct = [Choice(c.value, c.label, c.aside, c.help, c.names, hidden=True) for c in self._items()]
        picked = self.ask.pick(t("sandstorm-ask.which-family"), [*groups, *direct])
        return self._mount(
            picked
            if isinstance(picked, Item)
            else self.ask.pick(t("sandstorm-ask.which-item"), self._items(picked))
        )

    def _family(self, items: list[Item]) -> str:
        """The words that the names share: "Autocannon", from "Autocannon 2" to "Autocannon 20"."""
        first, *others = (str(item.name).split() for item in items)
        shared = [word for word in first if all(word.lower() in map(str.lower, other) for other in others)]
        name = " ".join(shared or first)
        return name[0].upper() + name[1:]

    def _mount(self, item: Item) -> SandstormUnit:
        unit = self._placed(self.unit, item)
        fed = any(each.item.weapon_key == item.key for each in self.machine.ammunition)
        if item.is_ammo or fed or not item.weapon.shots_per_ton:
            return unit
        self._previewed(unit)
        loads = [[self.catalog.items[f"{item.key}-ammo"]] * tons for tons in range(1, 4)]
        loads += [[half]] if (half := self.catalog.items.get(f"{item.key}-ammo-half")) else []
        choices = [
            Choice(
                load,
                t(
                    "sandstorm-ask.bin",
                    tons=sum((each.tons for each in load), Fraction()),
                    n=sum(each.rounds for each in load),
                ),
            )
            for load in loads
        ]
        load = self.ask.pick(
            t("sandstorm-ask.how-much-ammo", weapon=item.name),
            [*choices, Choice([], t("sandstorm-ask.no-ammo"))],
        )
        return self._placed(unit, load[0], len(load)) if load else unit

    def _placed(
        self, unit: SandstormUnit, item: Item, count: int = 1, part_id: str | None = None
    ) -> SandstormUnit:
        at, rear = None, False
        if self.machine.chassis is None:
            machine = self._previewed(unit)
            room = layout_of(machine).room
            places = [
                Choice(
                    (key, False), location_name(key), t("sandstorm-ask.free-slots", n=room[key]), names=[key]
                )
                for key in LOCATIONS
            ]
            places += [
                Choice(
                    (key, True),
                    t("sandstorm-ask.facing-rear", at=location_name(key)),
                    t("sandstorm-ask.free-slots", n=room[key]),
                )
                for key in LOCATIONS
                if key not in ARMS and not item.is_ammo
            ]
            question = t("sandstorm-ask.where", item=item.name, n=item.slots * count)
            at, rear = self.ask.pick(question, places, (best_place(machine, item), False))
        return unit.changed(
            equipment=(*(unit.equipment or ()), *[Part(item=item.key, at=at, rear=rear, id=part_id)] * count)
        )

    def _change_item(self) -> SandstormUnit:
        parts = self.unit.equipment or ()
        labels = {each.id: each.label for each in self.machine.mounted}
        choices = [
            Choice(n, labels.get(part.id or "", part.item)) for n, part in enumerate(self.machine.parts)
        ]
        number = self.ask.pick(t("sandstorm-ask.which-item"), choices)
        rest = self.unit.changed(equipment=parts[:number] + parts[number + 1 :])
        item = self.catalog.item(parts[number].item)
        if item is None or self.machine.chassis:
            return rest
        move = self.ask.pick(
            str(choices[number].label), [Choice(False, t("ask.remove")), Choice(True, t("ask.move"))]
        )
        return self._placed(rest, item, part_id=parts[number].id) if move else rest

    def _spread_armour(self) -> SandstormUnit:
        machine = self.machine
        most = armour_tons(machine, sum(most_armour(machine, location) for location in LOCATIONS))
        free = armour_tons(machine, sum(machine.armour.values())) + free_room(machine)[0]
        usual = max(Fraction(), min(most, Fraction(int(2 * free), 2)))
        return self.unit.changed(
            armour=spread_armour(machine, self.ask.amount(t("sandstorm-ask.armour-tons", most=most), usual))
        )

    def _hand_armour(self) -> SandstormUnit:
        armour = dict(self.machine.armour)
        for location in LOCATIONS:
            room = most_armour(self.machine, location)
            for facing in (location, *filter(None, [REAR.get(location)])):
                self._previewed(self.unit.changed(armour=dict(armour)))
                question = t("sandstorm-ask.armour-at", at=location_name(facing), most=room)
                armour[facing] = self.ask.whole(question, min(room, armour[facing]), 0, room)
                room -= armour[facing]
        return self.unit.changed(armour=armour)

    def _sinks(self) -> SandstormUnit:
        least = int(self.catalog.figure("free-sinks"))
        sinks = self.ask.whole(
            t("sandstorm-ask.how-many-sinks", least=least),
            max(least, self.machine.sinks),
            least,
            least + _MOST_SINKS,
        )
        return self.unit.changed(heat_sinks=sinks)

    def _jets(self) -> SandstormUnit:
        most = self.machine.walk
        return self.unit.changed(
            jump=self.ask.whole(
                t("sandstorm-ask.how-many-jets", most=most), min(most, self.machine.jump), 0, most
            )
        )

    def _pilot(self) -> SandstormUnit:
        old, best = self.unit.pilot, int(self.catalog.figure("best-piloting"))
        name = self.ask.text(t("sandstorm-ask.pilot-name"), old.name)
        piloting = self.ask.whole(t("sandstorm-ask.piloting", most=best), self.machine.piloting, 1, best)
        rank = self.ask.pick(
            t("sandstorm-ask.rank"), [Choice(rank, rank_name(rank)) for rank in RANKS], old.rank
        )
        return self.unit.changed(
            pilot=Pilot.model_validate({"name": name, "piloting": piloting, "rank": rank})
        )
