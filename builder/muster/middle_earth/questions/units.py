"""Finding a profile, and adding, counting or splitting a line."""

from functools import partial

from muster.ask.desk import Desk
from muster.ask.question import Choice
from muster.core import limits
from muster.core.preferences import preference
from muster.core.text.language import joined, t
from muster.middle_earth.questions.options import equip, rule_summary
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.catalog import MiddleEarthCatalog
from muster.middle_earth.rules.edits import id_stem, split_line, with_unit
from muster.middle_earth.rules.files import MiddleEarthList, MiddleEarthUnit

MiddleEarthDesk = Desk[MiddleEarthList]


def profile_choices(desk: MiddleEarthDesk, faction: str | None = None) -> list[Choice[str]]:
    """The army's own factions come first, then its side; a character already fielded is left out."""
    army: Army = desk.assess()
    catalog = army.catalog
    factions = {key for model in army.models for key in model.profile.factions}
    sides = {model.profile.side for model in army.models}
    fielded = {model.profile.character for model in army.models} - {None}
    plain = {each.warrior for each in catalog.factions.values()}

    def order(key: str) -> tuple[bool, bool, bool]:
        profile = catalog.profiles[key]
        return profile.side not in sides, factions.isdisjoint(profile.factions), key not in plain

    keys = [
        key
        for key, p in catalog.profiles.items()
        if p.character not in fielded and faction in (None, *(p.factions or [""]))
    ]
    return [
        Choice(
            key,
            catalog.profiles[key].name,
            partial(_price, desk, key),
            partial(_summary, key, catalog),
            _search_words(key, catalog),
        )
        for key in sorted(keys, key=order)
    ]


def _search_words(key: str, catalog: MiddleEarthCatalog) -> tuple[object, ...]:
    profile = catalog.profiles[key]
    return profile.name, key, *profile.spellings, f"{profile.name} {catalog.peoples[profile.people].name}"


def _price(desk: MiddleEarthDesk, key: str) -> str:
    cost = desk.cost(lambda: with_unit(desk.choices, MiddleEarthUnit(profile=key), desk.context.catalog))
    return f"{t(f'middle-earth-ask.kind-{desk.context.catalog.profiles[key].kind}')}  {cost():>8}"


def _summary(key: str, catalog: MiddleEarthCatalog) -> str:
    profile = catalog.profiles[key]
    gear = joined(catalog.options[item].name for item in (*profile.wargear, *profile.spells))
    rules = [catalog.reference[rule] for rule in profile.special_rules]
    worded = [rule_summary(rule.name, rule.text) for rule in rules]
    return "\n".join(filter(None, [profile.stats.line(preference("units")), gear, *worded]))


def browse(desk: MiddleEarthDesk) -> str:
    catalog: MiddleEarthCatalog = desk.context.catalog
    models = desk.assess().models
    factions = [
        Choice(("faction", key), each.name, names=each.spellings) for key, each in catalog.factions.items()
    ]
    if any(not profile.factions for profile in catalog.profiles.values()):
        factions.append(Choice(("faction", ""), t("middle-earth-ask.no-faction")))
    direct = [
        Choice(("profile", c.value), c.label, c.aside, c.help, c.names, hidden=True)
        for c in profile_choices(desk)
    ]
    usual = ("faction", models[-1].profile.factions[0]) if models and models[-1].profile.factions else None
    kind, key = desk.ask.pick(t("middle-earth-ask.which-faction"), [*factions, *direct], usual)
    return (
        key
        if kind == "profile"
        else desk.ask.pick(t("middle-earth-ask.which-profile"), profile_choices(desk, key))
    )


def add_profile(desk: MiddleEarthDesk, key: str) -> MiddleEarthList:
    profile = desk.context.catalog.profiles[key]
    count = (
        1
        if profile.kind == "hero"
        else desk.ask.whole(t("middle-earth-ask.how-many", name=profile.name), 1, 1)
    )
    choices = with_unit(desk.choices, MiddleEarthUnit(profile=key, count=count), desk.context.catalog)
    return equip(desk, choices, choices.units[-1].key)


def re_equip(desk: MiddleEarthDesk, unit_id: str) -> MiddleEarthList:
    return equip(desk, desk.choices, unit_id)


def swap_profile(desk: MiddleEarthDesk, unit_id: str) -> MiddleEarthList:
    return desk.choices.replacing(desk.choices.unit(unit_id).changed(profile=browse(desk)))


def recount(desk: MiddleEarthDesk, unit_id: str) -> MiddleEarthList:
    unit = desk.choices.unit(unit_id)
    name = desk.assess().units[desk.choices.position(unit_id)].name
    count = desk.ask.whole(t("middle-earth-ask.how-many", name=name), unit.count, 1, limits.COUNT)
    return desk.choices.replacing(unit.changed(count=count))


def split(desk: MiddleEarthDesk, unit_id: str) -> MiddleEarthList:
    unit = desk.choices.unit(unit_id)
    count = desk.ask.whole(t("middle-earth-ask.split-count"), unit.count // 2, 1, unit.count - 1)
    choices, new_id = split_line(desk.choices, unit_id, count, id_stem(unit, desk.context.catalog))
    return equip(desk, choices, new_id) if desk.assess().model(unit_id) else choices
