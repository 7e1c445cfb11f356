"""The roster of a force: its units as they deploy, then their prices and its club's figures."""

from collections.abc import Iterator
from dataclasses import replace

from muster.catalog.entries import Entry, flatten
from muster.catalog.view import FieldPath, word_name
from muster.games.sandstorm.catalog_view import SandstormView
from muster.games.sandstorm.combat.fighter import Fighter
from muster.games.sandstorm.rules.force import Force, armament, distinct_names, pilot_words, type_words
from muster.games.sandstorm.sheets.units import as_deployed, printed_units
from muster.games.sandstorm.sheets.wording import CLUB
from muster.paper.blocks import Column, RuledTable, heading, paragraphs, run_in, side_by_side
from muster.paper.marks import Pip, Strip, stack
from muster.paper.roster import roster_head
from muster.paper.style import ASIDE, PIP, SMALL_STRONG, STRONG, Paper
from muster.text.amounts import AmountError, read_amount
from muster.text.language import Words, amount, joined, t

_FOR_EVERY_FORCE = (
    "figures",
    "dice",
    "bite",
    "modifiers",
    "movement",
    "terrain",
    "heat",
    "locations",
    "criticals",
    "classes",
)
_WORDING = ("text", "colour", "equipment")  # Too long for a line: only named.


def force_roster(force: Force, paper: Paper) -> list[Strip]:
    """Return the head of the roster, then each unit's profile by kind. A wreck keeps its row, ticked."""
    columns = [
        Column(t("sandstorm-sheet.number"), 6, "right", STRONG),
        Column(t("paper.unit"), 38),
        Column(t("sandstorm-sheet.pilot"), 28),
        Column(t("sandstorm-sheet.speeds"), 17, "centre", SMALL_STRONG),
        Column(t("sandstorm-sheet.bite"), 14, "centre", SMALL_STRONG),
        Column(t("sandstorm-sheet.protection"), 16, "centre"),
        Column(t("sandstorm-sheet.weapons")),
        Column(t("sandstorm-sheet.lost"), 12),
    ]
    units, rows = as_deployed(printed_units(force)), []
    for number, unit in enumerate(units, 1):
        machine, fighter = unit.machine, unit.fighter
        name = [(unit.name, STRONG), (type_words(machine), ASIDE)]
        lost = Strip(PIP, [Pip(3.5, 0.3, "square", marked=unit.is_wreck)])
        figures = _speeds(fighter), machine.threshold, _protection(fighter)
        rows.append((number, name, pilot_words(machine), *figures, joined(armament(machine)), lost))
    wrecks = {unit.machine.id for unit in units if unit.is_wreck}
    fielded = replace(force, units=tuple(replace(u, count=0) if u.id in wrecks else u for u in force.units))
    return [*roster_head(fielded, paper.width), *RuledTable(columns, paper.width).rows(rows)]


def _speeds(fighter: Fighter) -> str:
    walk, run, jump = fighter.speeds()
    return joined([walk, run if run > walk else "–", jump or "–"], " / ")


def _protection(fighter: Fighter) -> str:
    if fighter.profile.is_troops:
        return t("sandstorm-sheet.headcount", n=fighter.strength)
    return joined([sum(map(fighter.armour_at, fighter.armour)), sum(fighter.structure.values())], " / ")


def force_sums(force: Force, paper: Paper) -> list[Strip]:
    """Return each unit's price, with its terms if it has several, the total, and the club's figures."""
    columns = [Column(), Column(width=14, align="right", style=STRONG)]
    table = RuledTable(columns, paper.column, 0.2)
    names, rows = distinct_names(force.machines), []
    for unit in force.units:
        terms = [
            f"{line.label} {amount(line.amount, signed=n > 0)}" for n, line in enumerate(unit.full_receipt)
        ]
        mark = CLUB if any(line.origin == "club" for line in unit.receipt) else ""
        sums = joined(terms, " · ") if len(terms) > 1 else ""
        name = run_in(f"{names.get(unit.id, unit.name)}{mark}", sums, table.room(0))
        rows.append(table.row(stack(name), amount(unit.total)))
    rows.append(table.row([(t("common.total"), STRONG)], amount(force.total), tinted=True))
    strips = [side_by_side(rows[: len(rows) // 2], rows[len(rows) // 2 :], paper)]
    if changed := paragraphs(_club_figures(force), paper.width):
        strips += [*heading(t("sandstorm-sheet.club-figures") + CLUB, paper.width), *changed]
    return strips


def _club_figures(force: Force) -> list[str]:
    """Return a line for each of the club's figures that this force's price or play rests on."""
    catalog, view = force.catalog, SandstormView(force.catalog)
    return [
        _changes(view, FieldPath(table, key), entry)
        for table, key in dict.fromkeys(_entries_in_play(force) if force.club else ())
        if (entry := catalog.table(table).get(key)) and entry.corrected
    ]


def _entries_in_play(force: Force) -> Iterator[tuple[str, str]]:
    """Yield the table and the id of each entry. A faulty design may ask for one that does not exist."""
    catalog = force.catalog
    for machine in force.machines:
        yield from (("weapons", each.item.weapon_key) for each in machine.mounted)
        yield "designs", machine.key
        if machine.chassis:
            yield from (("chassis", key) for key, each in catalog.chassis.items() if each is machine.chassis)
        else:
            yield "engines", str(machine.rating)
            yield "structure", str(machine.tons)
    yield from ((table, key) for table in _FOR_EVERY_FORCE for key in catalog.table(table))


def _changes(view: SandstormView, place: FieldPath, entry: Entry) -> str:
    name = view.entry_name(place.table, place.entry)
    if entry.origin == "club":
        return t("common.pair", label=name, value=t("sandstorm-sheet.club-own"))
    values = flatten(entry.model_dump(mode="json"))
    changes = []
    for column in (column for column, origin in entry.origins.items() if origin == "club"):
        field, _, row = column.partition(".")  # As in "armour.ctr".
        words = [view.catalog.column_label(field)]
        if field not in _WORDING:
            figures = [row, values.get(column)] if row else [values.get(column)]
            words += (_figure(view, place.within(field), each) for each in figures)
        changes.append(joined(words, " "))
    return t("common.pair", label=name, value=joined(dict.fromkeys(changes)))


def _figure(view: SandstormView, place: FieldPath, value: object) -> Words:
    """Put a stored value into words. An id goes by its name, and a figure that the club removed by a dash."""
    if value is None:
        return "–"
    if isinstance(value, bool):
        return t("clubs.yes" if value else "clubs.no")
    if isinstance(value, list):
        return joined((_figure(view, place, each) for each in value), "/")
    if isinstance(value, str) and (vocabulary := view.vocabulary(place)):
        return vocabulary.name(value)
    try:
        return amount(read_amount(str(value)))
    except AmountError:
        return word_name(view.catalog, place.field, str(value))
