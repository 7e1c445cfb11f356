"""Reads a force from text: Muster's own export, or the names of stock designs."""

import re
from collections.abc import Iterator, Sequence

from muster import limits
from muster.exporting.labels import split_label
from muster.files.validation import dotted, validate
from muster.game import Game, find_game
from muster.games.sandstorm.exporting import NUMBER_KEYS
from muster.games.sandstorm.rules.catalog import GAME_ID, SandstormCatalog
from muster.games.sandstorm.rules.design import ACTUATORS, FACINGS, RANKS, Design
from muster.games.sandstorm.rules.files import SandstormContext, SandstormList, SandstormUnit
from muster.games.sandstorm.rules.force import assess
from muster.games.sandstorm.rules.machines import find_chassis, find_kind
from muster.importing.report import ImportReport, Reading, Role, SourceLine, TextLine
from muster.importing.typed import number_in, read_common, take_id, take_last_price, take_price
from muster.resources import Table
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Message, all_translations, joined
from muster.text.names import fold

_COUNTED = re.compile(r"(?i)(?:([0-9]{1,3}) ?[x×]? |(?:une?|an?) )?(.+?)(?: [x×] ?([0-9]{1,3}))?")
_ROUND_SIZE = re.compile(r"(?<= )\d{2,4}00$")  # Of a title such as "Ma lance 5000".
_TONS = re.compile(r"(?i)[\s,;/(]*\b(\d{1,4}) ?(?:t|tons?|tonnes?)\b\)?")
_PART = re.compile(r"(.+?)(?: \(([^()]*)\))?")


def _design_called(name: str, catalog: SandstormCatalog) -> str | None:
    """Return the stock design of this name, which may be a plural."""
    return catalog.find("designs", name) or catalog.find("designs", name.rstrip("sS"))


def stock_line(line: str, catalog: SandstormCatalog) -> tuple[str, int] | None:
    """Return the stock design that a line names and how many, as in "2 Fennecs"."""
    found = _COUNTED.fullmatch(take_price(line[: limits.LINE_LENGTH])[0])
    design = found and _design_called(found[2], catalog)
    return (design, int(found[1] or found[3] or 1)) if found and design else None


def designs_named(line: str, catalog: SandstormCatalog) -> list[str]:
    """Return the stock designs that any word of a line names, as in "un Fennec piloté par Ana"."""
    words = re.findall(r"\w+", line[: limits.LINE_LENGTH])
    found = (_design_called(word, catalog) for word in words)
    return list(dict.fromkeys(filter(None, found)))


def read_force(lines: Sequence[TextLine], report: ImportReport) -> SandstormList:
    context, keys = report.context(find_game(GAME_ID)), dict[str, object]()
    units: list[tuple[SourceLine, Table]] = []
    answered = list(_answered(lines, report))
    for at, (line, text) in enumerate(answered):
        pair = split_label(text)
        below = split_label(answered[at + 1][1]) if at + 1 < len(answered) else None
        if pair and pair[0] == "limit":
            pair = "limit", _take_tons(pair[1], keys)
        if pair and (_term(*pair, keys) or read_common(*pair, keys, line, report)):
            line.role = Role.UNREAD if line.doubts else Role.HEADING
        elif pair and units:
            fields = [text] if pair[0] in ("pilot", "equipment") else text.split(" · ")
            for field in fields:
                if not _field(split_label(field), units[-1][1], context.catalog):
                    line.doubt("exchange.not-understood")
            line.role = Role.GEAR if line.role is not Role.UNIT else line.role
        elif below and below[0] in ("design", "kind", "tons"):  # An export names a unit above its fields.
            name, unit_id = take_id(take_last_price(text)[0])
            units.append((line, {"name": name.removeprefix("1 × "), **({"id": unit_id} if unit_id else {})}))
            line.role = Role.UNIT
        elif (stock := stock_line(text, context.catalog)) and stock[1]:
            units += [(line, {"design": stock[0]}) for _ in range(stock[1])]
            line.role = Role.UNIT
        else:
            _no_design(line, text, keys, context.catalog, is_first=at == 0 and report.host is None)
        if len(units) > limits.UNITS:
            raise refusal(FileCode.TOO_MANY, most=limits.UNITS)
    data = {"format": 1, "game": GAME_ID, **keys, "units": [unit for _, unit in units]}
    choices = validate(SandstormList, data, dotted)
    lean = tuple(_without_stock_values(unit, context.catalog) for unit in choices.units)
    game: Game[SandstormList, SandstormContext] = find_game(GAME_ID)
    choices = game.assign_unit_ids(choices.changed(units=lean), context)
    for (line, _), unit in zip(units, assess(choices, context).units, strict=True):
        line.meaning = joined(filter(None, [line.meaning, unit.description]))
    return choices


def _answered(lines: Sequence[TextLine], report: ImportReport) -> Iterator[tuple[SourceLine, str]]:
    """Yield each line with its text, or with the answer that takes its place."""
    seen: set[SourceLine] = set()
    for line in lines:
        answer = report.answers.get(line.source.number)
        if answer is None:
            yield line.source, line.text
        elif answer.strip() and line.source not in seen:
            line.source.text = " ".join(answer.split())
            yield line.source, line.source.text
        elif line.source not in seen:
            line.source.note("exchange.dropped")
        seen.add(line.source)


def _no_design(
    line: SourceLine, text: str, keys: dict[str, object], catalog: SandstormCatalog, *, is_first: bool
) -> None:
    """Doubt a line that names no design, or take it for the title if it is first and like none."""
    name, limit = take_price(_ROUND_SIZE.sub(r"\g<0> pts", text))
    found = _COUNTED.fullmatch(name)
    count = int(found[1] or found[3] or 0) if found else 0
    named = designs_named(name, catalog)
    near = named or catalog.index("designs").nearest(found[2] if found else name)
    if is_first and not count and not near:
        name = _take_tons(name, keys).strip(" ,:-–—")
        keys |= {"name": name[: limits.NAME_LENGTH]} | ({"limit": limit} if limit else {})
        line.role = Role.HEADING
        line.note("exchange.title")
        return
    line.role = Role.UNREAD
    line.doubt("sandstorm-formats.more-than-a-design" if named else "sandstorm-formats.no-design")
    for key in near:
        label = Message("common.counted", n=count or 1, name=catalog.designs[key].name)
        line.readings.append(Reading(f"{count or 1} × {key}", label))


def _term(label: str, value: str, keys: dict[str, object]) -> bool:
    """Read a labelled line about the whole force, and say whether it was one."""
    if label == "tons-limit":
        keys["tons_limit"] = number_in(value)
    elif label == "packs" and "classi" in fold(value):
        keys["packs"] = ["classic"]
    return label in ("tons-limit", "packs", "total") or (label == "limit" and not value)


def _take_tons(text: str, keys: dict[str, object]) -> str:
    """Take the limit in tons out of a title or a limit, as in "4000 pts, 100 t", and return the rest."""
    if found := _TONS.search(text):
        keys["tons_limit"] = int(found[1])
    return _TONS.sub("", text)


def _among(typed: str, keys: Sequence[str], prefix: str) -> str | None:
    """Return the key that was typed, as it is or as its message `<prefix><key>` words it."""
    return next(
        (key for key in keys if fold(typed) in map(fold, (key, *all_translations(f"{prefix}{key}")))), None
    )


def _field(pair: tuple[str, str] | None, unit: Table, catalog: SandstormCatalog) -> bool:
    """Read one labelled value of a unit, and say whether it was one."""
    label, value = pair or ("", "")
    key = label.replace("-", "_")
    if key in NUMBER_KEYS:
        unit[key] = value
    elif key == "design":
        unit[key] = catalog.find("designs", value) or value
    elif key == "kind":
        unit[key] = find_kind(value) or value
    elif key == "type":
        chassis = find_chassis(unit.get("kind", ""), value, catalog)
        unit[key] = chassis.type if chassis else value
    elif label in ("pilot", "piloting"):
        unit.setdefault("pilot", {})["name" if label == "pilot" else label] = value
    elif label == "rank":
        unit.setdefault("pilot", {})["rank"] = _among(value, RANKS, "sandstorm.rank-") or value
    elif label == "armour":
        places = (part.strip().rpartition(" ") for part in value.split(",") if part.strip())
        unit["armour"] = {_among(at, FACINGS, "sandstorm.code-") or at: points for at, _, points in places}
    elif label == "missing-actuators":
        unit[key] = [
            _among(each, ACTUATORS, "sandstorm-formats.actuator-") or each for each in value.split(",")
        ]
    elif label == "equipment":
        unit["equipment"] = [
            _part(found, catalog) for text in value.split(";") if (found := _PART.fullmatch(text.strip()))
        ]
    else:
        return False
    return True


def _part(found: re.Match[str], catalog: SandstormCatalog) -> dict[str, object]:
    words = [word.strip() for word in (found[2] or "").split(",") if word.strip()]
    rear = [word for word in words if fold(word) in map(fold, all_translations("sandstorm.rear"))]
    places = [_among(word, FACINGS, "sandstorm.code-") or word for word in words if word not in rear]
    item = catalog.item(found[1])
    return {"item": item.key if item else found[1], "rear": bool(rear), "at": places[0] if places else None}


def _without_stock_values(unit: SandstormUnit, catalog: SandstormCatalog) -> SandstormUnit:
    """Return the unit without what its stock design already says."""
    stock = catalog.stock(unit.design)
    if stock is None:
        return unit
    same = {key: None for key in Design.model_fields if getattr(unit, key) == getattr(stock, key)}
    return unit.changed(**same, name="" if unit.name in (stock.name.en, stock.name.fr) else unit.name)
