"""Words the rules of a model, an army or the catalog: each once, with who has it and where it comes from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from muster.catalog.distances import with_distances
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.army_checks import names
from muster.games.middle_earth.rules.catalog import (
    FormationKind,
    MiddleEarthCatalog,
    Option,
    ReferenceRule,
    Scope,
    TableRule,
)
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.topics import rules_called_for
from muster.text.language import Message, Name, Words, joined, language, percent, t

# The groups of the rules that run any game: those of an ordinary turn, in its order, then the rarer ones.
TURN_GROUPS = ("turn", "move", "magic", "archery", "combat", "cavalry", "courage", "stores")
RARER_GROUPS = ("formations", "walls", "terrain", "long-shots", "war-beasts", "flyers", "campaign")


@dataclass(frozen=True)
class RulePassage:
    text: Name
    origin: str


@dataclass(frozen=True)
class WordedRule:
    """A rule as it is printed. Without passages or rows, it is a club's rule that the club has not worded."""

    rule: TableRule
    names: tuple[Name, ...]
    passages: tuple[RulePassage, ...]
    owners: tuple[Model, ...] = ()

    @property
    def identity(self) -> tuple[Name, tuple[RulePassage, ...]]:
        return self.rule.name, self.passages

    @property
    def title(self) -> str:
        """Return every name that it goes by, but for those that only lengthen another."""
        names = list(dict.fromkeys(str(name) for name in self.names))
        folded = {name.casefold(): name for name in reversed(names)}
        kept = [key for key in folded if not any(key.startswith(f"{other} ") for other in folded)]
        return joined((folded[key] for key in reversed(kept)), " / ")

    @property
    def group(self) -> str | None:
        if isinstance(self.rule, FormationKind):
            return "formations"
        return self.rule.place or self.rule.group if isinstance(self.rule, ReferenceRule) else None

    @property
    def runs_the_game(self) -> bool:
        return self.group in TURN_GROUPS + RARER_GROUPS

    @property
    def is_spell(self) -> bool:
        return isinstance(self.rule, Option) and self.rule.kind == "spell"

    @property
    def rows(self) -> dict[str, Name]:
        return self.rule.rows if isinstance(self.rule, ReferenceRule) else {}

    @property
    def origins(self) -> set[str]:
        tabled = [self.rule.origin_of("rows")] if self.rows or not self.passages else []
        return {*(passage.origin for passage in self.passages), *tabled}

    def texts(self, units: str) -> list[str]:
        return [with_distances(passage.text, units) for passage in self.passages]

    @property
    def is_blank(self) -> bool:
        return not (self.passages or self.rows)

    @property
    def scope(self) -> Scope:
        """Return what the rule bears on.

        What a club has written on an item is printed, though Muster had nothing to say.
        """
        rewritten = _is_reworded(self.rule) or (self.rule.origin == "club" and bool(self.passages))
        if self.rule.scope == "profile" and rewritten:
            return "play"
        is_plain_gear = isinstance(self.rule, Option) and not self.is_spell and self.is_blank
        return "profile" if is_plain_gear else self.rule.scope


def worded(rule: TableRule, catalog: MiddleEarthCatalog, profile: str | None = None) -> WordedRule:
    """Return a rule as a profile has it.

    A club's own words win over a variant, and over the rule that this one is the same as.
    """
    for entry in (rule, catalog.reference[rule.same_as]) if rule.same_as else (rule,):
        if _is_reworded(entry):
            break
        for variant in entry.variants.values():
            if profile in variant.profiles:
                return WordedRule(entry, (rule.name,), (RulePassage(variant.text, variant.origin),))
    parts = [("text", entry.text), ("addition", None if _is_reworded(entry) else entry.addition)]
    passages = tuple(
        RulePassage(text, entry.origin_of(f"{field}.{language()}")) for field, text in parts if text
    )
    shown = WordedRule(entry, (rule.name,), passages)
    # A spear is looked up under "Spear support"; a Hasharin's rule under the name on his profile.
    return replace(shown, names=(entry.name,)) if shown.runs_the_game else shown


def _is_reworded(rule: TableRule) -> bool:
    return rule.origin != "club" and "club" in (rule.origin_of("text.en"), rule.origin_of("text.fr"))


def merged(rules: Iterable[WordedRule]) -> list[WordedRule]:
    """Return each rule once, with all its names and all who have it."""
    found: dict[object, WordedRule] = {}
    for rule in rules:
        first = found.setdefault(rule.identity, rule)
        names, owners = dict.fromkeys(first.names + rule.names), dict.fromkeys(first.owners + rule.owners)
        found[rule.identity] = replace(first, names=tuple(names), owners=tuple(owners))
    return list(found.values())


def hero_rule_keys(model: Model, army: Army) -> list[str]:
    return [key for key, heroes in army.hero_rules.items() if model in heroes]


def can_use(model: Model, rule: TableRule) -> bool:
    """Tell whether a rule that a model has can come into play, with or without the mount that it has."""
    return not rule.later_edition and rule.mounted in (None, model.is_cavalry)


def rules_of(model: Model, army: Army) -> list[WordedRule]:
    """Return a model's special rules, then its wargear. Spells stand apart."""
    catalog = model.catalog
    items = [catalog.options[key] for key in model.all_held]
    keys = [*model.special_rules, *hero_rule_keys(model, army)]
    rules = [*(catalog.reference[key] for key in keys), *items]
    held = merged(_as_held(rule, model) for rule in rules)
    return [rule for rule in held if not rule.is_spell and can_use(model, rule.rule)]


def spells_of(model: Model) -> list[WordedRule]:
    return [_as_held(model.catalog.options[spell.key], model) for spell in model.spells]


def _as_held(rule: TableRule, model: Model) -> WordedRule:
    return replace(worded(rule, model.catalog, model.key), owners=(model,))


def _with_those_named(rules: list[WordedRule], catalog: MiddleEarthCatalog) -> list[WordedRule]:
    """Return the rules, then those that their texts name, so that none sends the reader to a book."""
    found = list(rules)
    for each in found:  # Grows as it is read: a named rule may name others.
        named = [
            *(catalog.reference[key] for key in each.rule.see),
            *(catalog.options[key] for key in each.rule.see_options),
        ]
        for rule in (worded(rule, catalog) for rule in named):
            usable = not each.owners or any(can_use(owner, rule.rule) for owner in each.owners)
            if usable and all(rule.rule is not other.rule for other in found):
                found.append(rule)
    return found


def model_rules(models: Iterable[Model], army: Army, others: Iterable[WordedRule] = ()) -> list[WordedRule]:
    """Return the rules, gear and spells of these models, any `others`, then those that their texts name."""
    own = (rule for model in models for rule in (*rules_of(model, army), *spells_of(model)))
    return _with_those_named(merged([*own, *others]), army.catalog)


def army_rules(army: Army) -> list[WordedRule]:
    """Return all that a game with this army calls on."""
    general: list[TableRule] = [army.catalog.reference[key] for key in rules_called_for(army)]
    general += [formation.kind for formation in army.formations]
    return model_rules(army.models, army, (worded(rule, army.catalog) for rule in general))


def all_rules(catalog: MiddleEarthCatalog) -> Iterator[tuple[WordedRule, list[Words]]]:
    """Yield every rule, formation, item and spell, then their variants with the profiles that have them."""
    rules = [*catalog.reference.values(), *catalog.formations.values(), *catalog.options.values()]
    for each in merged(worded(rule, catalog) for rule in rules):
        yield each, []
    for rule in rules:
        for variant in () if _is_reworded(rule) else rule.variants.values():
            profiles = [catalog.name_of("profiles", key) for key in variant.profiles]
            yield WordedRule(rule, (rule.name,), (RulePassage(variant.text, variant.origin),)), profiles


def rate_words(rule: TableRule, catalog: MiddleEarthCatalog) -> str:
    """Return what the rule does to a price, at the club's figures."""
    if isinstance(rule, Option) and rule.scope == "price" and rule.points is not None:
        key = "middle-earth.rate-over-horse" if rule.over_horse else "middle-earth.rate-item"
        return t(key, n=rule.points)
    per_hero = isinstance(rule, ReferenceRule) and rule.group == "heroes"
    rates = [_rate(key, catalog.figure(key), per_hero=per_hero) for key in rule.rates]
    return t("middle-earth.rates", rates=joined(rates)) if rates else ""


def _rate(figure: str, value: Fraction, *, per_hero: bool) -> Message:
    if figure.endswith("-surcharge"):
        return Message("middle-earth.rate-surcharge", share=percent(value))
    if figure.endswith("-discount"):
        return Message("middle-earth.rate-discount", share=percent(value))
    return Message("middle-earth.rate-per-hero" if per_hero else "middle-earth.rate-per-model", n=value)


def reminders(army: Army, units: str) -> Iterator[tuple[Words, str]]:
    """Yield the name and the reminder of each of the army's rules that has one."""
    for each in army_rules(army):
        if (rule := each.rule).reminder:
            owners = names(each.owners)
            label = Message("common.bracketed", main=rule.name, aside=owners) if owners else rule.name
            yield label, with_distances(rule.text if rule.text and _outdated(rule) else rule.reminder, units)


def _outdated(rule: TableRule) -> bool:
    """Tell whether a club has reworded the rule, and left Muster's reminder of the old one."""
    reworded = {figure.partition(".")[0] for figure, origin in rule.origins.items() if origin == "club"}
    return "text" in reworded and "reminder" not in reworded
