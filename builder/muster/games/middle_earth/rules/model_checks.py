"""Checks what one line of a list may take, whatever the rest of the army."""

from collections.abc import Iterator

from muster.games.middle_earth.rules.catalog import Eligibility, MiddleEarthCatalog, Option
from muster.games.middle_earth.rules.codes import MiddleEarthCode
from muster.games.middle_earth.rules.models import TWO_WEAPONS, Model
from muster.games.middle_earth.rules.options import is_open
from muster.text.findings import Finding, warning
from muster.text.language import Message, Words

ONE_PER_MODEL = {
    "mount": MiddleEarthCode.ONE_MOUNT,
    "bow": MiddleEarthCode.ONE_BOW,
    "ring": MiddleEarthCode.ONE_RING,
    "barding": MiddleEarthCode.ONE_BARDING,
    "armour": MiddleEarthCode.ONE_ARMOUR,
}
_WORDED_TAGS = ("elf", "royal-mount", "sorcerer", "two-weapons")


def check_model(model: Model) -> tuple[Finding, ...]:
    """Return a line's own faults."""
    checks = (_options, _kit, _swaps, _king, _officer, _personal)
    return tuple(finding for check in checks for finding in check(model))


def _options(model: Model) -> Iterator[Finding]:
    catalog = model.catalog
    most = {purchase.key: purchase.offer.max for purchase in model.purchases}
    for key, count in model.asked.items():
        option = catalog.options.get(key)
        if option is None:
            hint = catalog.suggest("options", key)
            yield model.error(MiddleEarthCode.UNKNOWN_OPTION, option=key, hint=hint)
        elif key in (*model.profile.wargear, *model.profile.spells):
            yield model.error(MiddleEarthCode.OPTION_BUILT_IN, option=option.name)
        elif not is_open(key, model.key, catalog, caster=model.casts_unaided):
            yield model.error(MiddleEarthCode.OPTION_NOT_ALLOWED, option=option.name, why=_why(option, model))
        elif count > most[key]:
            yield model.error(
                MiddleEarthCode.OPTION_REPEATED, option=option.name, most=most[key], n=count - most[key]
            )
        else:
            yield from _conditions(model, key, option)


def _conditions(model: Model, key: str, option: Option) -> Iterator[Finding]:
    if option.needs_rule and option.needs_rule not in model.rules:
        rule = model.catalog.reference[option.needs_rule].name
        yield model.error(
            MiddleEarthCode.OPTION_NEEDS_RULE, rule=rule, key=option.needs_rule, option=option.name
        )
    if option.kind == "barding" and not (model.mount and "horse" in model.mount.tags):
        yield model.error(MiddleEarthCode.BARDING_NEEDS_HORSE, option=option.name)
    if key == TWO_WEAPONS and not model.fights_with_two_weapons:
        fight = model.catalog.figure("two-weapons-fight")
        yield model.error(MiddleEarthCode.TWO_WEAPONS_NEED_FIGHT, fight=fight, option=option.name)
    if option.needs_consent and not any(p.key == key and p.origin == "club" for p in model.purchases):
        yield model.warning(MiddleEarthCode.RING_NEEDS_CONSENT, option=option.name)
    if option.hurts == model.profile.side:
        yield model.warning(MiddleEarthCode.SPELL_HURTS_OWN_SIDE, option=option.name)


def _why(option: Option, model: Model) -> Message:
    if option.who:
        return Message("middle-earth.open-to", who=[_who_words(who, model.catalog) for who in option.who])
    names = [model.catalog.options[key].name for key in model.profile.options]
    key = "middle-earth.profile-offers" if names else "middle-earth.profile-offers-none"
    return Message(key, options=names)


def _who_words(who: Eligibility, catalog: MiddleEarthCatalog) -> Words:
    groups: list[Words] = [catalog.name_of("profiles", key) for key in (*who.profiles, *who.characters)]
    groups += [catalog.name_of("peoples", key) for key in who.peoples]
    groups += [Message("middle-earth.who-kings", people=catalog.name_of("peoples", k)) for k in who.king_of]
    groups += [Message(f"middle-earth.tag-{tag}") if tag in _WORDED_TAGS else tag for tag in who.tags]
    conditions = filter(None, (who.kind, who.side, who.caster and "caster"))
    limits = [Message(f"middle-earth.who-{word}") for word in conditions]
    if groups and limits:
        return Message("common.bracketed", main=groups, aside=limits)
    return Message("common.words", words=groups or limits)


def _kit(model: Model) -> Iterator[Finding]:
    for kind, code in ONE_PER_MODEL.items():
        keys = model.bought(kind) if kind == "armour" else model.holding(kind)
        if len(keys) > 1:
            names = [model.catalog.options[key].name for key in keys]
            yield model.error(code, options=names)
    for key in model.profile.wargear:
        ring = model.catalog.options[key]
        if ring.needs_consent and ring.origin_of("points") != "club":
            yield model.warning(MiddleEarthCode.RING_NEEDS_CONSENT, option=ring.name)
    if model.shield_is_idle:
        yield model.warning(MiddleEarthCode.SHIELD_WITH_BOW)


def _swaps(model: Model) -> Iterator[Finding]:
    options = model.catalog.options
    for item in model.profile.wargear:
        if len(takers := [options[p.key].name for p in model.purchases if item in p.offer.replaces]) > 1:
            yield model.error(MiddleEarthCode.ONE_SWAP, item=options[item].name, options=takers)
    if most := model.profile.most_options:
        own = [options[p.key].name for p in model.purchases if p.key in model.profile.options]
        if len(own) > most:
            yield model.error(MiddleEarthCode.TOO_MANY_OPTIONS, most=most, options=own, n=len(own) - most)


def _king(model: Model) -> Iterator[Finding]:
    peoples = [model.catalog.peoples[key].name for key in model.profile.king_of]
    if model.unit.king and not model.may_reign:
        yield model.error(MiddleEarthCode.NOT_A_KING)
    elif model.unit.king and peoples and model.reigns_over is None:
        yield model.error(MiddleEarthCode.KING_NEEDS_PEOPLE, peoples=peoples)
    elif model.unit.people and model.reigns_over is None:
        yield model.warning(MiddleEarthCode.PEOPLE_WITHOUT_KING)


def _officer(model: Model) -> Iterator[Finding]:
    needed, courage = model.catalog.figure("officer-courage"), model.stats.number("courage")
    if model.unit.officer and not model.is_hero:
        yield model.error(MiddleEarthCode.OFFICER_NOT_HERO)
    elif model.unit.officer and courage < needed:
        yield model.error(MiddleEarthCode.OFFICER_COURAGE, courage=courage, needed=needed)


def _personal(model: Model) -> Iterator[Finding]:
    if model.unit.hero_rules and not model.heroes:
        yield model.error(MiddleEarthCode.HERO_RULE_ON_WARRIOR)
    if model.career and model.count > 1:
        yield model.error(MiddleEarthCode.ADVANCE_IS_PERSONAL)
    if model.unit.name and model.count > 1:
        yield warning(MiddleEarthCode.NAME_IS_PERSONAL, model.id, name=model.unit.name, n=model.count)
