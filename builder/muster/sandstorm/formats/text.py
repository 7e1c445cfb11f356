"""A force as text: the body of our export, and the reader of it and of typed stock names."""

import re
from collections.abc import Iterator, Sequence

from muster.core import limits
from muster.core.codes import FileCode
from muster.core.model.findings import refusal
from muster.core.model.validation import dotted, validate
from muster.core.resources import Table
from muster.core.text.language import both, joined, t
from muster.core.text.names import fold, slug
from muster.exchange.import_report import ImportReport
from muster.exchange.labels import labelled, split_label
from muster.exchange.typed import number_in, read_common, take_id, take_last_price, take_price
from muster.sandstorm.game import PLUGIN
from muster.sandstorm.rules.catalog import GAME, SandstormCatalog
from muster.sandstorm.rules.design import FACINGS, RANKS, Design, kind_name, location_code, rank_name
from muster.sandstorm.rules.files import SandstormList, SandstormUnit
from muster.sandstorm.rules.force import Force, assess
from muster.sandstorm.rules.machines import filled_in, find_kind

_NUMBERS = ("tons", "walk", "jump", "heat_sinks", "strength")
_COUNTED = re.compile(r"(?i)(?:([0-9]{1,3}) ?[x×]? )?(.+?)(?: [x×] ?([0-9]{1,3}))?")
_PART = re.compile(r"(.+?)(?: \(([^()]*)\))?")


def term_lines(choices: SandstormList, force: Force) -> Iterator[str]:
    if force.tons_limit is not None:
        yield labelled("tons-limit", force.tons_limit)
    yield labelled("packs", t("sandstorm.pack-classic" if force.packs else "sandstorm.no-packs"))


def unit_lines(typed: SandstormUnit, catalog: SandstormCatalog) -> Iterator[str]:
    unit, pilot = filled_in(typed, catalog), typed.pilot
    kind = find_kind(unit.kind or "")
    fields: dict[str, object] = {
        "design": typed.design,
        "kind": kind_name(kind) if kind else unit.kind,
        "type": unit.type,
    }
    fields |= {slug(key): getattr(unit, key) for key in _NUMBERS} | {
        "piloting": pilot.piloting,
        "rank": rank_name(pilot.rank),
    }
    yield joined((labelled(label, value) for label, value in fields.items() if value is not None), " · ")
    if pilot.name:
        yield labelled("pilot", pilot.name)
    if unit.armour is not None:
        yield labelled("armour", [f"{location_code(at)} {points}" for at, points in unit.armour.items()])
    if unit.equipment is not None:
        parts = []
        for part in unit.equipment:
            item = catalog.item(part.item)
            where = joined(
                filter(None, [part.at and location_code(part.at), part.rear and t("sandstorm.rear")])
            )
            name = str(item.name if item else part.item)
            parts.append(f"{name} ({where})" if where else name)
        yield labelled("equipment", joined(parts, " ; "))


def stock_line(line: str, catalog: SandstormCatalog) -> tuple[str, int] | None:
    found = _COUNTED.fullmatch(take_price(line[: limits.LINE_LENGTH])[0])
    design = found and (catalog.find("designs", found[2]) or catalog.find("designs", found[2].rstrip("sS")))
    return (design, int(found[1] or found[3] or 1)) if found and design else None


def read_force(lines: Sequence[str], report: ImportReport) -> SandstormList:
    context, keys, units = report.context(PLUGIN), dict[str, object](), list[Table]()
    pairs = [split_label(line) for line in lines]
    for number, (line, pair) in enumerate(zip(lines, pairs, strict=True)):
        described = (pairs[number + 1 : number + 2] or [None])[0]
        if pair and (read_common(*pair, keys, line, report) or _term(*pair, keys)):
            continue
        if pair and units:
            for field in [line] if pair[0] in ("pilot", "equipment") else line.split(" · "):
                if not _field(split_label(field), units[-1], context.catalog):
                    report.lose(field, "exchange.not-understood")
        elif described and described[0] in ("design", "kind", "tons"):
            name, unit_id = take_id(take_last_price(line)[0])
            units.append({"name": name.removeprefix("1 × "), **({"id": unit_id} if unit_id else {})})
        elif (stock := stock_line(line, context.catalog)) and stock[1]:
            units += [{"design": stock[0]} for _ in range(stock[1])]
        elif number == 0:
            name, limit = take_price(line)
            keys |= {"name": name[: limits.NAME_LENGTH]} | ({"limit": limit} if limit else {})
            report.guess(line, "exchange.title")
        else:
            report.lose(
                line,
                "sandstorm-formats.no-design",
                hint=context.catalog.suggest("designs", take_price(line)[0]),
            )
        if len(units) > limits.UNITS:
            raise refusal(FileCode.TOO_MANY, most=limits.UNITS)
    choices = validate(SandstormList, {"format": 1, "game": GAME, **keys, "units": units}, dotted)
    choices = PLUGIN.identified(
        choices.changed(units=tuple(_lean(unit, context.catalog) for unit in choices.units)), context
    )
    for unit in assess(choices, context).units:
        report.match(str(unit.name), unit.description)
    return choices


def _term(label: str, value: str, keys: dict[str, object]) -> bool:
    if label == "tons-limit":
        keys["tons_limit"] = number_in(value)
    elif label == "packs" and "classi" in fold(value):
        keys["packs"] = ["classic"]
    return label in ("tons-limit", "packs", "total")


def _among(typed: str, keys: Sequence[str], prefix: str) -> str | None:
    return next((key for key in keys if fold(typed) in map(fold, (key, *both(f"{prefix}{key}")))), None)


def _field(pair: tuple[str, str] | None, unit: Table, catalog: SandstormCatalog) -> bool:
    label, value = pair or ("", "")
    key = label.replace("-", "_")
    if key in (*_NUMBERS, "design", "type", "kind"):
        unit[key] = find_kind(value) or value if key == "kind" else value
    elif label in ("pilot", "piloting", "rank"):
        unit.setdefault("pilot", {})["name" if label == "pilot" else label] = (
            _among(value, RANKS, "sandstorm.rank-") or value if label == "rank" else value
        )
    elif label == "armour":
        places = (part.strip().rpartition(" ") for part in value.split(",") if part.strip())
        unit["armour"] = {_among(at, FACINGS, "sandstorm.code-") or at: points for at, _, points in places}
    elif label == "equipment":
        unit["equipment"] = [
            _part(found, catalog) for text in value.split(";") if (found := _PART.fullmatch(text.strip()))
        ]
    else:
        return False
    return True


def _part(found: re.Match[str], catalog: SandstormCatalog) -> dict[str, object]:
    words = [word.strip() for word in (found[2] or "").split(",") if word.strip()]
    rear = [word for word in words if fold(word) in map(fold, both("sandstorm.rear"))]
    places = [_among(word, FACINGS, "sandstorm.code-") or word for word in words if word not in rear]
    item = catalog.item(found[1])
    return {"item": item.key if item else found[1], "rear": bool(rear), "at": places[0] if places else None}


def _lean(unit: SandstormUnit, catalog: SandstormCatalog) -> SandstormUnit:
    """Without what its stock design already says."""
    stock = catalog.designs.get(catalog.find("designs", unit.design or "") or "")
    if stock is None:
        return unit
    same = {key: None for key in Design.model_fields if getattr(unit, key) == getattr(stock, key)}
    return unit.changed(**same, name="" if unit.name in (stock.name.en, stock.name.fr) else unit.name)
