"""What a firer reads on his sheet: the weapons, their modifiers, the dice and the ammunition."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from math import ceil
from string import ascii_uppercase

from muster.games.sandstorm.combat.allowed import Blow
from muster.games.sandstorm.combat.attacks import blow_impacts
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.combat.profile import Gun
from muster.games.sandstorm.combat.rulebook import NO_ADJUSTMENT, Adjustment, Rulebook
from muster.games.sandstorm.rules.design import location_code
from muster.games.sandstorm.rules.machines import MountedItem
from muster.games.sandstorm.rules.tables import DIE_FACES, Dice
from muster.games.sandstorm.sheets.wording import adjustment_words, club_mark, signed
from muster.paper.blocks import Column, RuledTable, label, paragraph, run_in
from muster.paper.fonts import text_width
from muster.paper.marks import PIP_CORNERS, Group, Pip, Shape, Strip, gap, rule, stack, together
from muster.paper.style import FAINT, HAIRLINE, LABEL, PIP, SMALL, SMALL_STRONG, TINY_STRONG
from muster.paper.trackers import InlineItem, flow, pips
from muster.text.language import joined, t

_ONE_BOX_EACH = 99
_SHOTS_PER_BOX = 5
_MOST_BOXES = 50
_BIN_TITLE = 34.8  # It leaves a column room for three fives.
_PADDING = 0.35
# The width, the height, the grey and the top of the letter, for each shape of dice.
_DICE_MARKS = {
    "square": (3.2, 3.2, 0.0, 0.2),
    "triangle": (4.6, 3.5, 1.0, 0.8),
    "diamond": (4.6, 3.7, 0.78, 0.2),
}


def dice_mark(dice: Dice) -> Strip:
    """Return the symbol of a colour of dice. Shape, grey and initial each tell it from the others."""
    width, height, grey, top = _DICE_MARKS[dice.shape]
    corners = tuple(((x - 0.5) * width, (0.5 - y) * height) for x, y in PIP_CORNERS[dice.shape])
    initial = label(
        1.8, top, str(dice.colour)[:1].upper(), TINY_STRONG._replace(grey=float(not grey)), "centre"
    )
    return Strip(SMALL.leading, [Shape(1.8, 1.65, corners, HAIRLINE * 1.5, fill=grey, closed=True), initial])


def dice_table(colours: Iterable[Dice], width: float) -> list[Strip]:
    """Return the impacts of each face of these dice, and the structure that they take for each critical."""
    columns = [
        Column("", 5),
        Column(t("sandstorm-sheet.faces")),
        *(Column(face + 1, 4.6, "centre", SMALL_STRONG) for face in range(DIE_FACES)),
        Column(t("sandstorm-sheet.one-critical-for"), 24, "right"),
    ]
    rows = [
        (
            dice_mark(dice),
            t("common.bracketed", main=dice.name, aside=dice.colour) + club_mark(dice),
            *dice.faces,
            t("sandstorm-sheet.structure-lost", n=dice.critical_every),
        )
        for dice in colours
    ]
    return together(RuledTable(columns, width, _PADDING).rows(rows))


def modifier_lines(rules: Rulebook, firer: Sequence[str], firer_ending: str, width: float) -> list[Strip]:
    """Return the steps of a shot. `firer` has the keys of the modifiers that the unit itself can incur."""

    def line(title: str, keys: Sequence[str], ending: str = "") -> list[Strip]:
        counted = (key for key in keys if rules.modifiers[key] != NO_ADJUSTMENT)
        parts = [
            t(f"sandstorm-sheet.step-{key}", steps=adjustment_words(rules.modifiers[key])) for key in counted
        ]
        return run_in(t(title), joined(filter(None, [*parts, ending])), width)

    return [
        *line("sandstorm-sheet.range-steps", ("medium-range", "long-range", "minimum-range")),
        *line("sandstorm-sheet.firer-steps", firer, firer_ending),
        *line("sandstorm-sheet.target-steps", ("light-cover", "heavy-cover"), t("sandstorm-sheet.its-move")),
    ]


def _step_columns(rules: Rulebook) -> list[Column]:
    return [Column(signed(step), 4.6, "centre", SMALL if step else SMALL_STRONG) for step in rules.steps]


def weapon_table(width: float, rules: Rulebook, *, located: bool) -> RuledTable:
    columns = [
        Column("", 4.2),
        Column(t("sandstorm-sheet.weapon")),
        *([Column("", 6.8, "centre")] if located else []),
        Column(t("sandstorm-sheet.heat"), 10.4, "centre", SMALL_STRONG),
        Column(t("sandstorm-sheet.minimum"), 6.4, "centre"),
        Column(t("sandstorm-sheet.ranges"), 12, "centre"),
        Column("", 5),
        *_step_columns(rules),
    ]
    return RuledTable(columns, width, _PADDING)


def weapon_rows(fighter: Fighter, width: float) -> list[Strip]:
    """Return a unit's weapons and blows. A destroyed weapon is struck through."""
    guns, table = fighter.profile.guns, weapon_table(width, fighter.rules, located=fighter.profile.is_mech)
    alike = Counter((gun.volley_key, gun.fires_behind) for gun in guns if gun.attacks)
    letters = dict(zip((kind for kind, n in alike.items() if n > 1), cycle(ascii_uppercase)))
    caption = label(width - 0.7, 0, t("sandstorm-sheet.dice-by-steps"), LABEL, "right")
    strips = [Strip(LABEL.leading, [caption], keep=True), *table.head()]
    strips += [
        _weapon_row(table, fighter, gun, letters.get((gun.volley_key, gun.fires_behind), "")) for gun in guns
    ]
    strips += [*_blow_rows(fighter, width), gap(0.6)]
    if letters:
        most, more = (fighter.rules.figures[key] for key in ("volley-size", "volley-threshold"))
        strips += paragraph(t("sandstorm-sheet.volley-key", n=most, more=more), width, SMALL)
    return strips


def weapon_reminders(fighter: Fighter, width: float) -> list[Strip]:
    """Return a line for each of its weapons that has rules of its own. The reference gives them in full."""
    notes: dict[str, list[str]] = {}
    for gun in fighter.profile.guns:
        if note := joined(filter(None, _notes(gun, fighter.rules)), " "):
            notes.setdefault(note, []).append(str(gun.mounted.item.name))
    return [
        strip for note, names in notes.items() for strip in run_in(joined(dict.fromkeys(names)), note, width)
    ]


def _weapon_row(table: RuledTable, fighter: Fighter, gun: Gun, volley: str) -> Strip:
    rules, each, weapon = fighter.rules, gun.mounted, gun.mounted.weapon
    out, damage = gun.id in fighter.condition.destroyed_parts, fighter.condition.ready.get(gun)
    asides = [
        volley and f"[{volley}]",
        gun.fires_behind and t("sandstorm-sheet.rear"),
        damage and t("sandstorm-sheet.damaged-aim", n=damage),
    ]
    place = [location_code(each.at) if each.at else "?"] if fighter.profile.is_mech else []
    row = table.row(
        Strip(PIP, [Pip(0, 0.3, "square", PIP - 0.2, out)]),
        joined([f"{each.item.name}{club_mark(weapon)}", *filter(None, asides)], " "),
        *place,
        gun.heat,
        "–" if weapon.smart else weapon.minimum_range or "–",  # A smart rack's counts in its price alone.
        joined(weapon.ranges, "/"),
        dice_mark(gun.colour),
        *("" if out else rules.scaled(gun.dice, Adjustment(step)) or "–" for step in rules.steps),
    )
    if out:
        row.marks.append(rule(4.2, _PADDING + SMALL.leading / 2, table.width - 4.2, 0.3))
    return row


def _blow_rows(fighter: Fighter, width: float) -> Iterator[Strip]:
    rules, condition = fighter.rules, fighter.condition
    table = RuledTable([Column(), Column("", 5), *_step_columns(rules)], width, _PADDING)
    for blow, count in ((Blow.PUNCH, condition.punches), (Blow.KICK, int(condition.kicks))):
        if count:
            impacts = (blow_impacts(fighter, blow, Adjustment(step)) for step in rules.steps)
            yield table.row(t(f"sandstorm-sheet.blow-{blow}", n=count), dice_mark(rules.blow_dice), *impacts)


def _notes(gun: Gun, rules: Rulebook) -> list[object]:
    """Return a reminder of each rule that changes what the weapon's impacts do."""
    impacts = gun.impact_rule
    return [
        impacts.critical_every and t("sandstorm-sheet.note-critical", n=impacts.critical_every),
        impacts.against_troops > 1 and t("sandstorm-sheet.note-troops", n=impacts.against_troops),
        impacts.against_machines and t("sandstorm-sheet.note-threshold", n=impacts.against_machines),
        impacts.group and t("sandstorm-sheet.note-area", n=impacts.group),
        gun.is_emp and t("sandstorm-sheet.note-emp"),
        gun.mounted.weapon.type == "portable-emp" and t("sandstorm-sheet.note-portable"),
        gun.is_harpoon and t("sandstorm-sheet.note-harpoon", n=rules.figures["harpoon-drag"]),
        gun.mounted.weapon.smart and t("sandstorm-sheet.note-smart"),
        gun.intercepts and t("sandstorm-sheet.note-intercepts", n=gun.intercepts),
    ]


def ammunition_rows(fighter: Fighter, width: float) -> list[Strip]:
    return [
        _ammunition_row(fighter, each, width) for each in fighter.profile.machine.mounted if each.item.rounds
    ]


def _ammunition_row(fighter: Fighter, each: MountedItem, width: float) -> Strip:
    """Return a bin's row, with a box for each shot unless there are too many to draw."""
    rounds, left = each.item.rounds, fighter.rounds_in(each.id)
    per_box = fighter.rules.catalog.burst_of(each.weapon)
    if rounds > _ONE_BOX_EACH * per_box:
        per_box = max(_SHOTS_PER_BOX * per_box, ceil(rounds / _MOST_BOXES))
    count = [rounds if each.at else t("sandstorm-sheet.rounds", n=rounds)]  # A mech's stand under a heading.
    if per_box > 1:
        count.append(t("sandstorm-sheet.rounds-a-box", n=per_box))
    state = [t("sandstorm-sheet.rounds-left", n=left)] if left < rounds else []
    if each.weapon.ammo_inert:
        state.append(t("sandstorm-sheet.rounds-inert"))
    if each.id in fighter.condition.destroyed_parts:
        state = [t("sandstorm-sheet.rounds-lost")]
    words = t("common.pair", label=_bin_name(fighter, each), value=[*count, *state])
    *lines, last = paragraph(words, width, SMALL)
    title = InlineItem(max(_BIN_TITLE, text_width(words, SMALL)), [Group(0, -0.2, last.marks)], 1.6)
    total, unticked = ceil(rounds / per_box), ceil(left / per_box)
    boxes, row = pips(total, "square", total - unticked), PIP + 0.7
    below = [*flow([title], width, row), *flow(boxes, width, row)]
    # Where both take as many rows, the boxes stay together below the title.
    rows = min(below, flow([title, *boxes], width, row), key=len)
    return stack([*lines, *rows, Strip(0.7, [rule(0, 0.3, width, grey=FAINT)])])


def _bin_name(fighter: Fighter, each: MountedItem) -> str:
    """Return a bin's weapon and location, with the slot that tells two bins of one location apart."""
    if not each.at:
        return str(each.weapon.name)
    slots, at = fighter.profile.slots.get(each.at, []), location_code(each.at)
    is_bin = each.item.is_ammo and each in slots
    place = t("sandstorm-sheet.bin-place", at=at, n=slots.index(each) + 1) if is_bin else at
    return t("common.bracketed", main=each.weapon.name, aside=place)
