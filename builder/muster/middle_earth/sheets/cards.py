"""A card for each model as equipped, each spell, each rule in play and each formation."""

from collections.abc import Iterator, Sequence

from muster.core.model.distances import distance, with_distances
from muster.core.text.language import joined, t
from muster.middle_earth.rules.army import Army
from muster.middle_earth.rules.army_checks import names
from muster.middle_earth.rules.catalog import TableRule
from muster.middle_earth.rules.explanation import cast_roll, profile_notes, shot_phrases, spell_phrases
from muster.middle_earth.rules.formations import Ranks
from muster.middle_earth.rules.models import Model, Spell, counted
from muster.middle_earth.rules.stats import Stats, short_name
from muster.middle_earth.rules.topics import items_in_play, rules_in_play
from muster.middle_earth.sheets.diagrams import rank_diagram
from muster.middle_earth.sheets.record import PROFILE, own_rules, plain_gear, stat_cell, trackers
from muster.middle_earth.sheets.reference import PAGE_GROUPS, lacks_wording
from muster.paper.blocks import Column, Table, paragraph, run_in
from muster.paper.cards import INNER, Card
from muster.paper.marks import Strip, gap, together
from muster.paper.style import ASIDE, BODY, CARD, STRONG

_MOST_BOXES = 50


def army_cards(army: Army, units: str) -> Iterator[Card]:
    alike: dict[object, list[Model]] = {}
    casters: dict[Spell, list[Model]] = {}
    for model in army.models:
        chosen = (frozenset(model.asked.items()), joined(model.roles), model.unit.hero_rules, model.advances)
        alike.setdefault((model.key, chosen), []).append(model)
        for spell in model.spells:
            casters.setdefault(spell, []).append(model)
    yield from (_model_card(models, army, units) for models in alike.values())
    yield from (_formation_card(ranks, units) for ranks in army.formations)
    for spell, models in casters.items():
        reach = run_in(
            t("middle-earth-sheet.range"),
            distance(spell.range, units) if spell.range else "–",
            INNER,
            BODY,
            STRONG,
        )
        card = _rule_card(
            t("middle-earth-sheet.card-spell"), army.catalog.options[spell.key], models, units, reach
        )
        card.corner = cast_roll(spell.cast)
        yield card
    for item, models in items_in_play(army):
        yield _rule_card(
            t("middle-earth-sheet.card-ring" if item.kind == "ring" else "middle-earth-sheet.card-gear"),
            item,
            models,
            units,
        )
    for rule, models in rules_in_play(army):
        if rule.group not in PAGE_GROUPS:
            kind = {
                "optional": "middle-earth-sheet.card-optional",
                "heroes": "middle-earth-sheet.card-heroes",
            }.get(rule.group or "")
            yield _rule_card(t(kind or "middle-earth-sheet.card-special"), rule, models, units)


def _model_card(models: list[Model], army: Army, units: str) -> Card:
    model, catalog = models[0], army.catalog
    count = sum(each.count for each in models)
    body = [*paragraph(joined(model.details), INNER, STRONG), gap(0.8)]
    body += _stat_block(model.stats, t("middle-earth-sheet.on-foot") if model.mount else "", units)
    if model.is_hero:
        body += trackers(model.stats, 1, INNER, model)
    elif count <= _MOST_BOXES:  # A larger line is tracked on the record sheet alone.
        body += trackers(model.stats, count, INNER)
    if model.mount_key and (stats := model.mount_stats):
        body += [gap(1), *_stat_block(stats, str(catalog.options[model.mount_key].name), units)]
        body += trackers(stats, 1, INNER) if model.is_hero else []
    lists: dict[str, Sequence[object]] = {
        "middle-earth-sheet.gear": plain_gear(model),
        "middle-earth-sheet.shooting": shot_phrases(model, units),
        "middle-earth-sheet.rules": [catalog.reference[key].name for key in own_rules(model, army)],
        "middle-earth-sheet.group-spells": spell_phrases(model, units),
        "middle-earth-sheet.notes": profile_notes(model),
    }
    for key, words in lists.items():
        body += [gap(1.2), *run_in(t(key), joined(words), INNER)] if words else []
    kind = t("middle-earth-sheet.card-hero" if model.is_hero else "middle-earth-sheet.card-warrior")
    corner = t("common.pts", n=army.prices[model.id].unit.each)
    return Card(
        str(counted(kind, count)),
        str(model.profile.name),
        body,
        corner,
        str(catalog.peoples[model.profile.people].name),
    )


def _stat_block(stats: Stats, title: str, units: str) -> list[Strip]:
    table = Table([Column(short_name(name), None, "centre") for name in PROFILE], INNER, padding=0.8)
    cells = [stat_cell(stats.shown(name), table.room(0)) for name in PROFILE]
    move = run_in(
        joined(filter(None, [title, short_name("move")]), " · "), distance(stats.move, units), INNER
    )
    return [*together([*move, gap(0.5), *table.rows([cells])]), gap(1.2)]


def _rule_card(
    kind: str, rule: TableRule, models: list[Model], units: str, lead: Sequence[Strip] = ()
) -> Card:
    body = [*paragraph(joined(names(models)), INNER, ASIDE), gap(1), *lead, gap(1)]
    body += paragraph(with_distances(rule.text or "", units), INNER, CARD)
    blank = lacks_wording(rule)
    foot = t("middle-earth-sheet.not-in-text") if blank else t(f"common.origin-{rule.origin_of('text')}")
    return Card(kind, str(rule.name), body, foot=foot, to_write_on=blank)


def _formation_card(ranks: Ranks, units: str) -> Card:
    officer = ranks.officer.short_name if ranks.officer else t("common.none")
    members = joined(counted(model.short_name, count) for model, count in ranks.members)
    body = [
        *rank_diagram(ranks, INNER),
        gap(1.5),
        *paragraph(with_distances(ranks.kind.text or "", units), INNER, BODY),
        gap(1.2),
    ]
    body += [*run_in(t("middle-earth.officer"), officer, INNER), *paragraph(members, INNER, ASIDE)]
    corner = f"{short_name('courage')} {ranks.kind.courage[ranks.step]}"
    return Card(t("middle-earth-sheet.card-formation"), str(ranks.title), body, corner)
