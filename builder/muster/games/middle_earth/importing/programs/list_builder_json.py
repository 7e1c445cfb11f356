"""Reads the JSON of the MESBG List Builder, which gives slugs and no names or prices."""

import re
from typing import Annotated

from pydantic import ConfigDict, Field

from muster import limits
from muster.exporting.post import unit_line
from muster.files.fields import Amount, Label, Record, Whole
from muster.files.validation import dotted, validate
from muster.games.middle_earth.importing.assembly import assemble_list
from muster.games.middle_earth.importing.parsed import ParsedList
from muster.games.middle_earth.importing.programs.units import add_gear, add_unit
from muster.games.middle_earth.rules.files import MiddleEarthList
from muster.importing.report import ImportReport
from muster.text.language import t

_MODEL_ID = re.compile(r"(?:\[([^\]]*)\])?\s*(.*?)(?:-\d+)?")


class _JsonRecord(Record):
    model_config = ConfigDict(extra="ignore", protected_namespaces=())


class _JsonOption(_JsonRecord):
    name: Label = ""
    option: Label = ""  # The name, in some older versions.
    quantity: Whole | None = 1
    opt_quantity: Whole | None = None

    @property
    def number(self) -> int:
        return next((each for each in (self.opt_quantity, self.quantity) if each is not None), 1)


class _JsonUnit(_JsonRecord):
    model_id: Label | None = None
    name: Label | None = None
    quantity: Whole | None = 1
    options: Annotated[list[_JsonOption], Field(max_length=limits.ITEMS)] | None = None


class _JsonWarband(_JsonRecord):
    hero: _JsonUnit | None = None
    units: Annotated[list[_JsonUnit | None], Field(max_length=limits.UNITS)] | None = None


class _JsonMetadata(_JsonRecord):
    maxpoints: Amount | None = None


class _JsonRoster(_JsonRecord):
    name: Label | None = None
    armylist: Label | None = None
    metadata: _JsonMetadata | None = None
    warbands: Annotated[list[_JsonWarband], Field(max_length=limits.UNITS)]


def read_list_builder(data: object, name: str, report: ImportReport) -> MiddleEarthList:
    roster = validate(_JsonRoster, data, lambda path: f"{name}, {dotted(path)}")
    parsed = ParsedList(report)
    parsed.name_list(roster.name or "")
    if roster.metadata and roster.metadata.maxpoints:
        parsed.keys["limit"] = roster.metadata.maxpoints
    parsed.head(roster.armylist or "")
    places = (unit for warband in roster.warbands for unit in (warband.hero, *(warband.units or ())))
    units = [unit for unit in places if unit and (unit.model_id or unit.name)]  # Some places are left empty.
    numbered = [_add(unit, parsed) for unit in units]
    if (names := [typed for typed in numbered if typed]) and len(units) + 1 not in report.answers:
        text = t("middle-earth-formats.options-of", names=list(dict.fromkeys(names)))
        line = report.add(len(units) + 1, text)
        line.doubt("middle-earth-formats.options-by-number")
    return assemble_list(parsed)


def _add(unit: _JsonUnit, parsed: ParsedList) -> str | None:
    """Add a unit. Return its name if it has options that the file only numbers."""
    found = _MODEL_ID.fullmatch(unit.model_id or "")
    parsed.head(found[1] or "" if found else "")
    name = unit.name or re.sub("[-_]", " ", found[2] if found else "")
    count = 1 if unit.quantity is None else unit.quantity
    taken = [option for option in unit.options or () if option.number]
    named = [option for option in taken if option.name or option.option]
    details = ", ".join(option.name or option.option for option in named)
    line = parsed.report.add(len(parsed.report.lines) + 1, unit_line(count, name, details, ""))
    mention = add_unit(parsed, line, name, count)
    for option in named:
        add_gear(parsed, mention, line, option.name or option.option, option.number, is_on_all=True)
    return name if len(named) < len(taken) else None
