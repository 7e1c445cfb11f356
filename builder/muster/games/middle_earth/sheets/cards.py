"""The deck: a card for each profile and formation, then the rules and spells that found no room on those."""

from collections.abc import Iterator, Sequence

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.duels import courage_roll
from muster.games.middle_earth.rules.formations import RECTANGLE_ARMS, AssessedFormation, rank_shapes
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.wording import WordedRule, army_rules, merged, model_rules, worded
from muster.games.middle_earth.sheets.model_cards import ModelCards
from muster.games.middle_earth.sheets.rule_entries import by_title, rule_entry
from muster.paper.blocks import paragraph, run_in
from muster.paper.cards import INNER, Card, body_room
from muster.paper.marks import Pip, Strip, gap, total_height
from muster.paper.style import ASIDE, CARD, PIP, Paper
from muster.paper.trackers import InlineItem, flow, pips, word
from muster.text.language import counted, joined, t
from muster.text.names import fold

_PITCH = PIP + 0.7
_WELL_FILLED = 0.5


def army_cards(army: Army, paper: Paper) -> Iterator[Card]:
    namesakes: dict[str, list[Model]] = {}
    for model in sorted(army.models, key=lambda model: not model.is_hero):
        namesakes.setdefault(f"{model.key} {model.own_name}", []).append(model)
    on_a_card: set[object] = set()
    for models in namesakes.values():
        yield from ModelCards(models, army, paper).cards(on_a_card)
    yield from (_formation_card(formation, army, paper.units) for formation in army.formations)

    carried = [rule for rule in model_rules(army.models, army) if rule.scope == "play"]
    in_play = army_rules(army)
    left = [rule for rule in carried if not rule.runs_the_game and rule.identity not in on_a_card]
    left += [rule for rule in in_play if rule.group == "rings"]  # The powers of the Three, Seven and Nine.
    general = [
        rule for rule in merged([*carried, *in_play]) if rule.runs_the_game and rule.group != "formations"
    ]
    yield from _rule_cards(left, general, paper)


def _rule_cards(rules: Sequence[WordedRule], general: Sequence[WordedRule], paper: Paper) -> Iterator[Card]:
    """Yield whole rules in alphabetical order. Rules of the game fill a card that would be half empty."""
    room = body_room(t("middle-earth-sheet.card-rules", letters="A–Z"), paper)
    cards: list[tuple[list[str], list[Strip]]] = []
    for rule in by_title(rules):
        text = rule_entry(rule, INNER, paper.units)
        if not cards or total_height([*cards[-1][1], *text[:-1]]) > room:
            cards.append(([], []))
        cards[-1][0].append(fold(rule.title)[:1].upper())
        cards[-1][1].extend(text)
    spare = (rule_entry(rule, INNER, paper.units) for rule in general)
    for initials, body in cards:
        while total_height(body) < room * _WELL_FILLED and (text := next(spare, [])):
            body.extend(text if total_height([*body, *text]) <= room else [])
        letters = joined(dict.fromkeys([initials[0], initials[-1]]), "–")
        key = "middle-earth-sheet.card-rules" if len(cards) > 1 else "middle-earth-sheet.card-all-rules"
        yield Card(t("paper.reference"), t(key, letters=letters), body)


def _formation_card(formation: AssessedFormation, army: Army, units: str) -> Card:
    effects = joined(worded(formation.kind, army.catalog).texts(units), " ")
    members = joined(counted(m.short_name if m.is_hero else m.label, n) for m, n in formation.members.items())
    if formation.officer:
        roll = courage_roll(formation.officer.stats.number("courage"))
        officer = t("middle-earth-sheet.forms-up", name=formation.officer.short_name, n=roll)
    else:
        officer = t("common.none")
    body = [
        *_rank_diagram(formation),
        gap(1.2),
        *paragraph(effects, INNER, CARD),
        gap(1.2),
        *run_in(t("middle-earth.officer"), officer, INNER),
        gap(0.6),
        *run_in(t("middle-earth-sheet.members"), members, INNER),
    ]
    return Card(t("middle-earth-sheet.card-formation"), str(formation.title), body)


def _rank_diagram(formation: AssessedFormation) -> list[Strip]:
    """Return a formation seen from above, its front at the top."""
    strips = paragraph(t("middle-earth-sheet.front"), INNER, ASIDE, "centre")
    pitch = _PITCH * (1.4 if formation.key in ("staggered", "line") else 1)
    for rank, shapes in enumerate(rank_shapes(formation)):
        length = len(shapes)
        shift = pitch * (0.25 if rank % 2 else -0.25) if formation.key == "staggered" else 0
        if (length + 1) * pitch > INNER:
            strips += flow([pip for shape in shapes for pip in pips(1, shape, space=0.4)], INNER)
        else:
            left = (INNER - (length - 1) * pitch - PIP) / 2 + shift
            strips.append(
                Strip(_PITCH, [Pip(left + file * pitch, 0.4, shape) for file, shape in enumerate(shapes)])
            )
    if formation.key == "rectangle":
        legend: list[InlineItem] = []
        for shape, arm in RECTANGLE_ARMS.items():
            legend += [*pips(1, shape, space=0.8), word(str(arm), space=2.5)]
        strips += flow(legend, INNER)
    return strips
