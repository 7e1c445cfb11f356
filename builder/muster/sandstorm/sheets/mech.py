"""A mech's record sheet. Its blocks never move; what overflows one continues on a second page."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import ceil

from muster.core.text.language import amount, joined, t
from muster.paper.blocks import Column, Table, heading, paragraph, rich, run_in
from muster.paper.booklet import titled
from muster.paper.fonts import shortened, text_width
from muster.paper.marks import Group, Mark, Strip, Text, gap, stack, together
from muster.paper.pages import Page, fill, paginate
from muster.paper.roster import masthead
from muster.paper.style import BODY, FIGURE, LABEL, MARGIN, SMALL, STRONG, TINY, TINY_STRONG, TITLE, Paper
from muster.paper.trackers import flow, pips
from muster.sandstorm.rules.catalog import SandstormCatalog
from muster.sandstorm.rules.construction import spread_armour
from muster.sandstorm.rules.damage import Damage
from muster.sandstorm.rules.design import FACINGS, LOCATIONS, location_name
from muster.sandstorm.rules.files import SandstormUnit
from muster.sandstorm.rules.force import Force, pilot_words, type_words
from muster.sandstorm.rules.heat import movement_heat
from muster.sandstorm.rules.machines import Machine
from muster.sandstorm.rules.slots import layout_of, struck_slots
from muster.sandstorm.sheets import silhouette
from muster.sandstorm.sheets.armoury import ammunition_rows, dice_legend, weapon_rows, weapon_table
from muster.sandstorm.sheets.internals import critical_slots, heat_scale
from muster.sandstorm.sheets.reference import topics
from muster.sandstorm.sheets.silhouette import Points

_TOP = 14.5
_HEADING = 5.6
_UPPER_LEAST = 127.5
_HEAT_WIDTH = 50.0
_AMMO_HEIGHT = 30.0
_GAP = 4.0


class _Sheet:
    def __init__(self, machine: Machine, paper: Paper) -> None:
        self.machine, self.catalog, self.paper = machine, machine.catalog, paper
        self.left = paper.width - silhouette.size()[0] - _GAP
        self.lower = _TOP + _UPPER_LEAST + (paper.height - 254.4) * 0.6
        self.marks: list[Mark] = []
        self.overflow: list[Strip] = []

    def block(self, x: float, y: float, title: str, width: float, marks: list[Mark]) -> None:
        self.marks += [
            Group(x, y, stack(heading(title, width, space=0)).marks),
            Group(x, y + _HEADING, marks),
        ]

    def head(self, name: str, figure: str, line: str) -> None:
        room = self.paper.width - text_width(f"{figure} {t('paper.points')}", TITLE) - 5
        short, brief = shortened(name, TITLE, room), shortened(line, BODY, self.paper.width)
        if (short, brief) != (name, line):
            self.overflow += [*paragraph(name, self.paper.width, STRONG), *paragraph(line, self.paper.width)]
        self.marks += [
            Group(0, 0, stack(masthead(short, figure, t("paper.points"), self.paper.width)).marks),
            Text(0, 9.6, brief, BODY),
        ]

    def armoury(
        self, top: list[Strip], weapons: list[Strip], ammunition: list[Strip], fillers: Sequence[list[Strip]]
    ) -> None:
        """Ammunition keeps its place at the foot of the column, and rises only when it needs the room."""
        room = self.lower - _TOP - 1.5
        waiting = deque([*top, *heading(t("sandstorm-sheet.weapons"), self.left, space=1.5), *weapons])
        wanted = sum(strip.height for strip in ammunition) + _HEADING + 1
        upper = fill(waiting, room - min(wanted, _AMMO_HEIGHT))
        ammo_top = max(upper.height + 1, room - max(wanted, _AMMO_HEIGHT))
        for filler in fillers:
            if (longer := stack([upper, gap(0.9), *filler])).height <= ammo_top - 1:
                upper = longer
        rounds = deque(ammunition)
        self.marks.append(Group(0, _TOP, upper.marks))
        boxes = fill(rounds, room - ammo_top - _HEADING, force=False)
        self.block(0, _TOP + ammo_top, t("sandstorm-sheet.ammunition"), self.left, boxes.marks)
        if waiting:
            self.overflow += [
                *heading(t("sandstorm-sheet.weapons"), self.paper.width),
                *filter(None, [waiting[0].header]),
                *waiting,
            ]
        if rounds:
            self.overflow += [*heading(t("sandstorm-sheet.ammunition"), self.paper.width), *rounds]

    def body(self, points: list[Points], *, numbered: bool) -> None:
        marks, beyond = silhouette.draw(points, numbered=numbered)
        width, height = silhouette.size()
        slack = (self.lower - _TOP - _HEADING - height) / 2
        self.block(
            self.left + _GAP,
            _TOP,
            t("sandstorm-sheet.armour-and-structure"),
            width,
            [Group(0, max(0, slack - 0.5), marks)],
        )
        for x, layer in ((0.5, "armour"), (width - 15.5, "structure")):
            legend = flow(pips(1, silhouette.SHAPES[layer], title=t(f"sandstorm.{layer}")), 16)
            self.marks.append(Group(self.left + _GAP + x, _TOP + _HEADING + 0.5, stack(legend).marks))
        for each in beyond:
            self.overflow += heading(
                f"{t(f'sandstorm.{each.layer}')} · {location_name(each.location)}", self.paper.width
            )
            self.overflow += flow(
                pips(each.count, silhouette.SHAPES[each.layer], each.lost), self.paper.width
            )

    def internals(self, damage: Damage) -> None:
        height, width = self.paper.height - self.lower - _HEADING, self.paper.width - _HEAT_WIDTH - _GAP
        slots = layout_of(self.machine).slots
        marks, (x, y, span) = critical_slots(
            slots, struck_slots(self.machine, damage), self.catalog, width, height
        )
        marks.append(
            Group(x, y, fill(deque(self._consequences(damage, span)), height - y, force=False).marks)
        )
        self.block(0, self.lower, t("sandstorm-sheet.critical-slots"), width, marks)
        scale, beyond = heat_scale(self.catalog, _HEAT_WIDTH, height)
        self.block(width + _GAP, self.lower, t("sandstorm-sheet.heat-scale"), _HEAT_WIDTH, scale.marks)
        if beyond:
            self.overflow += [
                *heading(t("sandstorm-sheet.heat-scale"), self.paper.width),
                *paragraph("\n".join(beyond), self.paper.width),
            ]

    def _consequences(self, damage: Damage, width: float) -> Iterator[Strip]:
        yield from paragraph(t("sandstorm-sheet.destroyed-by"), width, LABEL)
        for key, part in self.catalog.criticals.items():
            if part.fatal_hits:
                hits = sum(count for name, count in damage.criticals.items() if name[3:] == key)
                yield from flow(
                    pips(part.fatal_hits, "square", hits, title=shortened(str(part.name), LABEL, 20)), width
                )
        for key in ("slot-hit", "ammunition-explosion", "transfer"):
            rule = self.catalog.reference[key]
            yield from together([gap(0.6), *run_in(rule.name, rule.text, width, TINY, TINY_STRONG)])

    def pages(self, title: str) -> list[Page]:
        page = Page([Group(MARGIN, MARGIN, self.marks)], [(title, 0)])
        rest = (
            [titled(t("sandstorm-sheet.continued", name=title), self.paper, self.overflow)]
            if self.overflow
            else []
        )
        return [page, *paginate(rest, self.paper)]


def mech_pages(machine: Machine, force: Force, paper: Paper) -> list[Page]:
    sheet, damage = _Sheet(machine, paper), force.damage(machine)
    sheet.head(str(machine.name), amount(force.priced(machine).total), status_line(machine, force))
    weapons = [
        *weapon_rows(machine, damage, sheet.left),
        gap(0.6),
        *flow(dice_legend(machine.catalog), sheet.left),
    ]
    ammunition = ammunition_rows(machine, damage, sheet.left) or paragraph(
        t("sandstorm-sheet.no-ammunition"), sheet.left, TINY
    )
    present = topics([machine])
    rules = [
        rule
        for rule in machine.catalog.reference.values()
        if rule.group == "weapons" and present & set(rule.when)
    ]
    notes = [run_in(rule.name, rule.text, sheet.left, TINY, TINY_STRONG) for rule in rules]
    sheet.armoury(
        [*_movement(machine, sheet.left), *_melee(machine, sheet.left), *markers(sheet.left)],
        weapons,
        ammunition,
        notes,
    )
    points = [Points("armour", at, machine.armour[at], damage.armour[at]) for at in FACINGS]
    sheet.body(
        points
        + [Points("structure", at, machine.structure.at(at), damage.structure[at]) for at in LOCATIONS],
        numbered=True,
    )
    sheet.internals(damage)
    return sheet.pages(str(machine.name))


def status_line(machine: Machine, force: Force) -> str:
    damage = force.damage(machine)
    flags = [
        damage.wrecked and t("sandstorm-sheet.wreck").upper(),
        any(finding.unit == machine.id for finding in force.errors) and t("sandstorm-sheet.illegal").upper(),
    ]
    kills = damage.kills and t("sandstorm-sheet.kills", n=damage.kills)
    return joined(filter(None, [*flags, type_words(machine), pilot_words(machine), kills]), " · ")


def _movement(machine: Machine | None, width: float) -> list[Strip]:
    titles = (
        "sandstorm-sheet.walk",
        "sandstorm-sheet.run",
        "sandstorm-sheet.jump",
        "sandstorm-sheet.sinks",
        "sandstorm-sheet.bite",
    )
    table = Table([Column(t(title), None, "centre") for title in titles], width, padding=0.6)
    cells = [gap(FIGURE.leading)] * len(titles)
    if machine:
        heat = movement_heat(machine)
        speeds = {"walk": machine.walk, "run": machine.run, "jump": machine.jump}
        figures = [
            (str(speed or "–"), t("sandstorm-sheet.move-heat", n=heat[mode]) if speed else "")
            for mode, speed in speeds.items()
        ]
        figures += [(str(machine.sinks), ""), (str(machine.bite), "")]
        cells = [
            stack(rich([(big, FIGURE), (f" {small}", TINY)], table.room(0), "centre"))
            for big, small in figures
        ]
    return [*heading(t("sandstorm-sheet.movement"), width, space=0), *table.rows([cells]), gap(0.9)]


def _melee(machine: Machine, width: float) -> list[Strip]:
    figure = machine.catalog.figure
    punch, kick = (ceil(machine.tons / figure(key)) for key in ("punch-divisor", "kick-divisor"))
    target = figure("piloting-target")
    test = t(
        "sandstorm-sheet.piloting-test",
        piloting=machine.piloting,
        target=target,
        jump=target + figure("jump-test"),
    )
    return [
        *paragraph(test, width, SMALL),
        *paragraph(t("sandstorm-sheet.melee", punch=punch, kick=kick), width, SMALL),
    ]


def markers(width: float) -> list[Strip]:
    boxes = [
        *pips(1, "square", title=t("sandstorm-sheet.emp-now")),
        *pips(1, "square", title=t("sandstorm-sheet.emp-next")),
    ]
    return [gap(0.6), *flow([*boxes, *pips(1, "square", title=t("sandstorm-sheet.harpooned"))], width)]


def blank_mech_page(catalog: SandstormCatalog, paper: Paper) -> Page:
    """With the pips of the heaviest mech: the player inks out those that his does not have."""
    heaviest = Machine(
        SandstormUnit(tons=max(map(int, catalog.structure)), walk=9, heat_sinks=0), "", "mech", None, catalog
    )
    sheet = _Sheet(heaviest, paper)
    sheet.head(t("sandstorm.kind-mech"), "", t("sandstorm-sheet.blank-line"))
    table = weapon_table(sheet.left, catalog, located=True)
    weapons = [*table.rows([[gap(4)]] * 10), gap(0.6), *flow(dice_legend(catalog), sheet.left)]
    ammunition = [stack([*flow(pips(20, "square"), sheet.left), gap(1.4)]) for _ in range(6)]
    sheet.armoury([*_movement(None, sheet.left), *markers(sheet.left)], weapons, ammunition, [])
    points = [Points("armour", at, count) for at, count in spread_armour(heaviest, heaviest.tons).items()]
    sheet.body(
        points + [Points("structure", at, heaviest.structure.at(at)) for at in LOCATIONS], numbered=False
    )
    sheet.internals(Damage())
    return sheet.pages(t("sandstorm.kind-mech"))[0]
