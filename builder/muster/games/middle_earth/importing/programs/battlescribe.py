"""Reads the rosters of BattleScribe and New Recruit, in XML or in JSON of the same shape."""

from collections.abc import Iterator
from fractions import Fraction
from xml.etree.ElementTree import Element, ParseError, SubElement

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from muster import limits
from muster.exporting.post import unit_line
from muster.games.middle_earth.importing.assembly import assemble_list
from muster.games.middle_earth.importing.parsed import ParsedList
from muster.games.middle_earth.importing.programs.units import add_gear, add_unit
from muster.games.middle_earth.importing.words.tokens import word_set_of
from muster.games.middle_earth.importing.words.vocabulary import is_worded_as
from muster.games.middle_earth.rules.files import MiddleEarthList
from muster.importing.report import ImportReport, Role
from muster.importing.typed import number_in
from muster.text.amounts import add_up
from muster.text.codes import FileCode
from muster.text.findings import refusal
from muster.text.language import Message
from muster.text.names import fold

_MOST_TAGS = 200_000
_JSON_LISTS = ("forces", "selections", "profiles", "costs", "costLimits")


def read_roster(text: str, name: str, report: ImportReport) -> MiddleEarthList:
    if text.count("<") > _MOST_TAGS:
        raise refusal(FileCode.TOO_MANY, name, most=_MOST_TAGS)
    try:
        root = fromstring(text.lstrip(), forbid_dtd=True)
    except ParseError as problem:
        place = Message("file.line", file=name, line=problem.position[0])
        raise refusal("middle-earth-formats.bad-xml", place) from None
    except DefusedXmlException:
        raise refusal("middle-earth-formats.xml-entities", name) from None
    if root.tag.rpartition("}")[2] != "roster":
        raise refusal("exchange.unknown-xml", name)
    return _read(root, name, report)


def read_roster_json(roster: dict[str, object], name: str, report: ImportReport) -> MiddleEarthList:
    return _read(_element("roster", roster, name, 0), name, report)


def _element(tag: str, table: dict[str, object], name: str, depth: int) -> Element:
    """Return New Recruit's JSON as the XML element that it mirrors."""
    if depth > limits.NESTING:
        raise refusal(FileCode.TOO_DEEP, name, most=limits.NESTING)
    attributes = {key: str(value) for key, value in table.items() if not isinstance(value, list | dict)}
    element = Element(tag, attributes)
    for key in _JSON_LISTS:
        if isinstance(items := table.get(key), list):
            inner, tables = key.removesuffix("s"), (item for item in items if isinstance(item, dict))
            SubElement(element, key).extend([_element(inner, item, name, depth + 1) for item in tables])
    return element


def _read(root: Element, name: str, report: ImportReport) -> MiddleEarthList:
    system = root.get("gameSystemName", "").strip()
    if system and not is_worded_as("our-game", fold(system)):  # Without a name, its units will tell.
        raise refusal("exchange.other-game", name, game=system)
    parsed = ParsedList(report)
    parsed.name_list(root.get("name", ""))
    if limit := _points(root, "{*}costLimits/{*}costLimit"):
        parsed.keys["limit"] = limit
    for force in root.iterfind(".//{*}force"):
        parsed.head(force.get("catalogueName", ""))
        _visit(force, parsed, name, 0)
    return assemble_list(parsed)


def _points(node: Element, path: str = "{*}costs/{*}cost") -> Fraction:
    costs = (cost for cost in node.iterfind(path) if fold(_name(cost)) in ("points", "pts"))
    values = (cost.get("value", "").strip() for cost in costs)
    return add_up(number_in(value) or Fraction() for value in values if not value.startswith("-"))


def _children(node: Element) -> list[Element]:
    return node.findall("{*}selections/{*}selection")


def _with_nested(node: Element) -> list[Element]:
    return [node, *node.iterfind(".//{*}selection")]


def _name(node: Element) -> str:
    return node.get("name", "").strip()


def _number(node: Element) -> int:
    return int(number_in(node.get("number", "1")) or 0)


def _kinds(node: Element) -> set[str]:
    return {fold(profile.get("typeName", "")) for profile in node.iterfind("{*}profiles/{*}profile")}


def _holds_models(node: Element) -> bool:
    return any(each.get("type") in ("model", "unit") or "hero" in _kinds(each) for each in _with_nested(node))


def _visit(node: Element, parsed: ParsedList, name: str, depth: int) -> None:
    """Add the units of a force or of a selection, however deeply they are nested."""
    if depth > limits.NESTING:
        raise refusal(FileCode.TOO_DEEP, name, most=limits.NESTING)
    inner = [child for child in _children(node) if _holds_models(child)]
    loose = [child for child in _children(node) if child not in inner]
    counters = [child for child in inner if _is_counter(child, node)]
    if counters:
        for child in counters:
            _unit(_name(node), child, [*_children(child), *loose], parsed, _points(node))
    elif node.get("type") == "model" or (depth and not inner and _holds_models(node)):
        _unit(_name(node), node, loose, parsed, Fraction())
    else:
        for child in loose:
            if any(map(_points, _with_nested(child))):
                _unit(_name(child), child, _children(child), parsed, Fraction())
            else:
                parsed.report.add(len(parsed.report.lines) + 1, _name(child), Role.NOISE)
    for child in inner:
        if child not in counters:
            _visit(child, parsed, name, depth + 1)


def _is_counter(model: Element, wrapper: Element) -> bool:
    """Say whether a model only gives the number of the unit that wraps it, and has no profile."""
    if model.get("type") != "model" or _kinds(model) or wrapper.get("type") == "model":
        return False
    return bool(_kinds(wrapper)) or word_set_of(_name(model)) < word_set_of(_name(wrapper))


def _items(gear: list[Element]) -> Iterator[tuple[str, int, Fraction]]:
    """Yield each item's name, number and cost. One that is nested in a wrapper of its name counts once."""
    for outer in gear:
        nodes = _with_nested(outer)
        for name in dict.fromkeys(map(_name, nodes)):
            same = [node for node in nodes if _name(node) == name]
            if any(node.get("number") != "0" for node in same):
                yield name, max(1, *map(_number, same)), add_up(map(_points, same))


def _unit(name: str, model: Element, gear: list[Element], parsed: ParsedList, extra: Fraction) -> None:
    items = list(_items(gear))
    bought = ", ".join(item for item, _, cost in items if cost)
    line = parsed.report.add(len(parsed.report.lines) + 1, unit_line(_number(model), name, bought))
    mention = add_unit(parsed, line, name, _number(model))
    if price := extra + _points(model) + add_up(cost for _, _, cost in items):
        mention.prices.append(price)
    if mention.name.has_parts and mention.count != 1 and _name(model) != name:  # That counts the crew.
        mention.count = max(1, round(price / mention.name.likeliest.points))
    for item, number, cost in items:
        add_gear(parsed, mention, line, item, number, cost)
