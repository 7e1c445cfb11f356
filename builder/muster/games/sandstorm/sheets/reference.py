"""The rules as they print: an ordinary turn in its order, then the rarer rules, and a worked turn."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from muster.games.sandstorm.combat.rulebook import rulebook_of
from muster.games.sandstorm.combat.worked_turn import worked_turn
from muster.games.sandstorm.rules.catalog import SandstormCatalog
from muster.games.sandstorm.rules.design import KINDS, MECH
from muster.games.sandstorm.rules.force import Force
from muster.games.sandstorm.rules.tables import PlayRule
from muster.games.sandstorm.sheets.rule_tables import RULEBOOK_TABLES, TABLES, RuleTable, modifier_table
from muster.games.sandstorm.sheets.wording import rule_strips
from muster.paper.blocks import paragraph
from muster.paper.marks import Strip
from muster.paper.pages import Section, titled
from muster.paper.reference import origins_note, rule_group, worked_turn_section
from muster.paper.style import ASIDE, Paper
from muster.text.language import Message, t

_TURN = ("initiative", "movement", "fire", "damage", "melee", "heat")
_RARER = ("mishaps", "weapons", "units", "other", "set-up", "rulings")
_BACKGROUND = "background"  # It changes no roll, so only the whole rulebook has it.
_ACTIONS = (
    ".example-return-fire",
    ".example-volleys",
    ".declares",
    ".rolls",
    ".kicks",
    ".test-passed",
    ".test-failed",
    ".heat",
)


def force_reference(force: Force, opponent: Force | None, paper: Paper) -> list[Section]:
    """Return the rules that the units of either force bring into play."""
    catalog, machines = force.catalog, [*force.machines, *(opponent.machines if opponent else ())]
    present = {"always", *(f"kind:{machine.kind}" for machine in machines)}
    present |= {f"type:{each.weapon.type}" for machine in machines for each in machine.weapons}
    if any(m.strength > 1 for m in machines) and any(m.chassis and m.chassis.hold for m in machines):
        present.add("passengers")

    def is_printed(rule: PlayRule) -> bool:
        if rule.corrected:  # A club's rule prints even as background, or with no topic.
            return not rule.when or not present.isdisjoint(rule.when)
        return rule.group != _BACKGROUND and not present.isdisjoint(rule.when)

    rules = {key: rule for key, rule in _rules(catalog).items() if is_printed(rule)}
    return _sections(rules, catalog, paper, {MECH, *(machine.kind for machine in machines)}, {})


def whole_reference(catalog: SandstormCatalog, paper: Paper) -> list[Section]:
    """Return every rule, with the rulings that a club could switch on, and a worked turn."""
    off = {
        f"ruling {key}": each.changed(group="rulings") for key, each in catalog.rulings.items() if not each.on
    }
    sections = _sections(_rules(catalog) | off, catalog, paper, set(KINDS), RULEBOOK_TABLES)
    return [*sections, worked_example(catalog, paper)]


def _rules(catalog: SandstormCatalog) -> dict[str, PlayRule]:
    """Return the rules in force by id, less those that print with a scenario."""
    elsewhere = {scenario.rule for scenario in catalog.scenarios.values()}
    rules = {key: rule for key, rule in catalog.reference.items() if key not in elsewhere}
    return rules | {f"ruling {key}": ruling for key, ruling in catalog.rulings.items() if ruling.on}


def _sections(
    rules: dict[str, PlayRule],
    catalog: SandstormCatalog,
    paper: Paper,
    kinds: set[str],
    more_tables: dict[str, RuleTable],
) -> list[Section]:
    tables = TABLES | {"steps": (partial(modifier_table, kinds=kinds),)}
    rulebook, width = rulebook_of(catalog), paper.column

    def entry(key: str) -> Iterator[Strip]:
        yield from rule_strips(rules[key], catalog, width)
        for table in tables.get(key, ()):
            yield from table(rulebook, width)
        if key in more_tables:
            yield from more_tables[key](rulebook, width)

    def columns(groups: Iterable[str]) -> Iterator[Strip]:
        for group in groups:
            keys = [key for key, rule in rules.items() if _group_of(rule) == group]
            strips = [strip for key in keys for strip in entry(key)]
            yield from rule_group(t(f"sandstorm-sheet.group-{group}"), strips, paper)

    rarer = [*columns([*_RARER, _BACKGROUND]), *_sources(rules.values(), width)]
    return [
        titled(t("sandstorm-sheet.a-turn"), paper, columns=list(columns(_TURN)), new_page=True),
        titled(t("sandstorm-sheet.rarer-rules"), paper, columns=rarer),
    ]


def _group_of(rule: PlayRule) -> str | None:
    return rule.group if rule.group in (*_TURN, *_RARER, _BACKGROUND) else "other"


def _sources(rules: Iterable[PlayRule], width: float) -> list[Strip]:
    def source(origin: str) -> str:
        return t(f"sandstorm-sheet.source-{origin if origin in ('text', 'club') else 'house'}")

    sources = [
        (rule.name, {source(each) for each in (rule.origin, *rule.origins.values())}) for rule in rules
    ]
    return [
        *origins_note(sources, source("house"), width),
        *paragraph(t("sandstorm-sheet.source-tables"), width, ASIDE),
    ]


def worked_example(catalog: SandstormCatalog, paper: Paper) -> Section:
    phases = worked_turn(catalog)[0]
    told = ((t(f"sandstorm-sheet.group-{phase.group}"), _by_action(phase.lines)) for phase in phases)
    return worked_turn_section(told, paper)


def _by_action(lines: Sequence[Message]) -> list[str]:
    """Join the log's lines into one paragraph for each action."""
    paragraphs: list[str] = []
    for line in lines:
        if paragraphs and not line.key.endswith(_ACTIONS):
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(str(line))
    return paragraphs
