"""Rosters of BattleScribe and New Recruit."""

import re
from collections import Counter
from fractions import Fraction
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from muster.core import limits
from muster.core.codes import FileCode
from muster.core.model.findings import refusal
from muster.core.text.amounts import add_up
from muster.core.text.language import Message
from muster.core.text.names import fold
from muster.exchange.import_report import ImportReport
from muster.exchange.typed import number_in
from muster.middle_earth.formats.builder import Builder, Group
from muster.middle_earth.formats.lexicon import words_of
from muster.middle_earth.rules.files import MiddleEarthList

_OUR_GAME = re.compile(
    "middle earth|lord of the rings|hobbit|mesbg|lotr|terre du milieu|seigneur des anneaux"
)
_MOST_TAGS = 200_000


def read_roster(text: str, name: str, report: ImportReport) -> MiddleEarthList:
    if text.count("<") > _MOST_TAGS:
        raise refusal(FileCode.TOO_MANY, name, most=_MOST_TAGS)
    try:
        root = fromstring(text.lstrip(), forbid_dtd=True)
    except ParseError as problem:
        raise refusal(
            "middle-earth-formats.bad-xml", Message("file.line", file=name, line=problem.position[0])
        ) from None
    except DefusedXmlException:
        raise refusal("middle-earth-formats.xml-entities", name) from None
    if root.tag.rpartition("}")[2] != "roster":
        raise refusal("middle-earth-formats.not-a-roster", name)
    if not _OUR_GAME.search(fold(system := root.get("gameSystemName", "?"))):
        raise refusal("exchange.other-game", name, game=system)
    builder = Builder(report)
    builder.keys["name"] = root.get("name", "")[: limits.NAME_LENGTH]
    if limit := _points(root, "{*}costLimits/{*}costLimit"):
        builder.keys["limit"] = limit
    builder.total = _points(root) or None
    for force in root.iterfind(".//{*}force"):
        builder.head(force.get("catalogueName", ""))
        _visit(force, builder, name, 0)
    return builder.finish()


def _points(node: Element, path: str = "{*}costs/{*}cost") -> Fraction:
    values = [
        cost.get("value", "").strip()
        for cost in node.iterfind(path)
        if fold(cost.get("name", "")) in ("points", "pts")
    ]
    return add_up(number_in(value) or Fraction() for value in values if not value.startswith("-"))


def _children(node: Element) -> list[Element]:
    return node.findall("{*}selections/{*}selection")


def _name(node: Element) -> str:
    return node.get("name", "").strip()


def _number(node: Element) -> int:
    return int(number_in(node.get("number", "1")) or 0)


def _kinds(node: Element) -> set[str]:
    return {fold(profile.get("typeName", "")) for profile in node.iterfind("{*}profiles/{*}profile")}


def _holds_models(node: Element) -> bool:
    return any(
        each.get("type") in ("model", "unit") or "hero" in _kinds(each)
        for each in (node, *node.iterfind(".//{*}selection"))
    )


def _visit(node: Element, builder: Builder, name: str, depth: int) -> None:
    if depth > limits.NESTING:
        raise refusal(FileCode.TOO_DEEP, name, most=limits.NESTING)
    inner = [child for child in _children(node) if _holds_models(child)]
    loose = [child for child in _children(node) if child not in inner]
    # A wrapper that has the profile and the gear, around a model that has only the number.
    counters = [
        child
        for child in inner
        if child.get("type") == "model" and not _kinds(child) and _is_counter(child, node)
    ]
    for child in counters:
        _unit(_name(node), child, [*_children(child), *loose], builder, _points(node))
    if not counters and (node.get("type") == "model" or (depth and not inner and _holds_models(node))):
        _unit(_name(node), node, loose, builder, Fraction())
    elif not counters:
        for child in loose:
            if any(_points(each) for each in (child, *child.iterfind(".//{*}selection"))):
                _unit(_name(child), child, _children(child), builder, Fraction())
            else:
                builder.report.guess(_name(child), "middle-earth-formats.bookkeeping")
    for child in inner:
        if child not in counters:
            _visit(child, builder, name, depth + 1)


def _is_counter(model: Element, wrapper: Element) -> bool:
    return wrapper.get("type") != "model" and (
        bool(_kinds(wrapper)) or set(words_of(_name(model))) < set(words_of(_name(wrapper)))
    )


def _unit(name: str, model: Element, gear: list[Element], builder: Builder, extra: Fraction) -> None:
    source = f"{_number(model)} × {name}"
    profile = builder.named(source, name)
    if profile is None or (group := builder.add(source, profile, _number(model))) is None:
        return
    items = [item for each in gear for item in (each, *each.iterfind(".//{*}selection"))]
    builder.prices.append((source, extra + add_up(map(_points, (model, *items))), [group]))
    for item in items:
        _equip(group, item, builder)


def _equip(group: Group, item: Element, builder: Builder) -> None:
    cost, number = _points(item), _number(item)
    keys = builder.gear_named(group, re.sub(r"\s*\(.*", "", _name(item)))
    if keys is None or not (cost or all(builder.may_buy(group, key) for key in keys)):
        if cost:
            builder.report.lose(group.source, "middle-earth-formats.unknown-gear", typed=_name(item))
        elif not _children(item):
            builder.report.guess(_name(item), "middle-earth-formats.free-extra")
        return
    if not keys:
        return
    # The cost is already multiplied: a spear for six orcs has number 1 and cost 6.
    option = builder.catalog.options.get(keys[0])
    offer = builder.catalog.profiles[group.profile].options.get(keys[0])
    rare = bool(option and option.one_bearer and not (offer and cost == offer.points * group.count))
    if number == 1 and not rare and cost % group.count == 0:
        number = group.count
    if number >= group.count:
        group.gear.update(dict.fromkeys(keys, min(99, number // group.count)))
    elif number:
        group.shares.append((number, Counter(keys)))
