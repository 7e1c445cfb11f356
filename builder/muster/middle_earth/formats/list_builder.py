"""The JSON of the MESBG List Builder, which gives slugs and no names or prices."""

import json
import re
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from muster.core import limits
from muster.core.codes import FileCode
from muster.core.model.fields import Amount, Label, Record, Whole
from muster.core.model.findings import refusal
from muster.core.model.validation import dotted, validate
from muster.core.text.language import Message
from muster.exchange.import_report import ImportReport
from muster.middle_earth.formats.builder import Builder
from muster.middle_earth.rules.files import MiddleEarthList

_MODEL_ID = re.compile(r"(?:\[([^\]]*)\])?\s*(.*?)(?:-\d+)?")


class _Theirs(Record):
    model_config = ConfigDict(extra="ignore", protected_namespaces=())


class _Option(_Theirs):
    name: Label = ""
    id: Label = ""
    quantity: Whole | None = 1


class _Unit(_Theirs):
    model_id: Label | None = None
    name: Label | None = None
    quantity: Whole | None = 1
    options: Annotated[list[_Option], Field(max_length=limits.ITEMS)] | None = None


class _Warband(_Theirs):
    hero: _Unit | None = None
    units: Annotated[list[_Unit | None], Field(max_length=limits.UNITS)] | None = None


class _Metadata(_Theirs):
    maxpoints: Amount | None = None


class _Roster(_Theirs):
    name: Label | None = None
    armylist: Label | None = None
    metadata: _Metadata | None = None
    warbands: Annotated[list[_Warband], Field(max_length=limits.UNITS)]


def read_list_builder(text: str, name: str, report: ImportReport) -> MiddleEarthList:
    roster = validate(_Roster, _one_roster(text, name), lambda path: f"{name}, {dotted(path)}")
    builder = Builder(report)
    builder.keys["name"] = roster.name or ""
    if roster.metadata and roster.metadata.maxpoints:
        builder.keys["limit"] = roster.metadata.maxpoints
    builder.head(roster.armylist or "")
    for warband in roster.warbands:
        for unit in (warband.hero, *(warband.units or ())):
            if unit and (unit.model_id or unit.name):  # The builder leaves empty places in a warband.
                _add(unit, builder)
    return builder.finish()


def _one_roster(text: str, name: str) -> Any:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as problem:
        raise refusal(
            "middle-earth-formats.bad-json", Message("file.line", file=name, line=problem.lineno)
        ) from None
    except RecursionError:
        raise refusal(FileCode.TOO_DEEP, name, most=limits.NESTING) from None
    except ValueError:
        raise refusal(FileCode.NUMBER_TOO_LARGE, name) from None
    data = data[0] if isinstance(data, list) and len(data) == 1 else data
    if not isinstance(data, dict) or "warbands" not in (key.strip().lower() for key in data):
        raise refusal("middle-earth-formats.not-list-builder", name)
    return data


def _add(unit: _Unit, builder: Builder) -> None:
    found = _MODEL_ID.fullmatch(unit.model_id or "")
    builder.head(found[1] or "" if found else "")
    name = unit.name or (found[2] if found else "").replace("-", " ")
    count = 1 if unit.quantity is None else unit.quantity
    options = [option for option in unit.options or () if option.quantity != 0]
    source = f"{count} × {name}" + (f" ({', '.join(option.name for option in options)})" if options else "")
    profile = builder.named(source, name)
    if profile is None or (group := builder.add(source, profile, count)) is None:
        return
    for option in options:
        wanted = re.sub(r"(?i)^(?:exchange|swap|replace) .* (?:for|with) ", "", option.name)
        parts = (
            [wanted]
            if builder.gear_named(group, wanted) is not None
            else re.split(r"(?i),| and | & | with ", wanted)
        )
        for part in parts:
            if (keys := builder.gear_named(group, part)) is None:
                builder.report.lose(
                    source, "middle-earth-formats.unknown-gear", typed=part.strip() or option.id
                )
            group.gear.update(dict.fromkeys(keys or (), min(99, option.quantity or 1)))
