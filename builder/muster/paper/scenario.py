"""A scenario on paper: its map beside its rules, then its victory points with room to count them."""

from collections.abc import Sequence
from math import cos, sin, tau

from muster.catalog.scenarios import Scenario
from muster.lists.briefing import Briefing
from muster.paper.blocks import Column, RuledTable, heading, label, paragraph, run_in
from muster.paper.fonts import displayed
from muster.paper.marks import Group, Mark, Shape, Strip, beside, box, gap, stack, together
from muster.paper.pages import Section
from muster.paper.style import ASIDE, BODY, HAIRLINE, LABEL, RULE, SECTION, STRONG, TINT, Paper
from muster.text.language import dot_joined, joined, t

_MAP_WIDTH, _MAP_HEIGHT = 64.0, 48.0  # At most.
_NARROWEST_NAME = 11.0  # That of a thinner zone runs over its edges.
_GUTTER = 4.0
_SIDE_BY_SIDE = 130.0  # In a narrower column, the map stands above the rules.
_SCORE_WIDTH = 27.0
_CIRCLE_SIDES = 36


def scenario_section(briefing: Briefing, paper: Paper) -> Section:
    strips = scenario_strips(briefing, paper.width, paper.units, game=paper.game)
    return Section(str(briefing.title), strips, unbroken=True)


def scenario_strips(
    briefing: Briefing, width: float, units: str, scorers: Sequence[str] = (), game: str = ""
) -> list[Strip]:
    """Return the whole scenario, under its title. Each of `scorers` heads an empty column of points."""
    title = dot_joined(briefing.title, briefing.subtitle)
    drawn, drawn_width = scenario_map(briefing.scenario)
    text_width = width - drawn_width - _GUTTER if width >= _SIDE_BY_SIDE else width
    text = paragraph(joined([briefing.story, briefing.origin], " ").strip(), text_width, ASIDE)
    for name, words in briefing.paragraphs(units):
        text += [gap(0.8), *run_in(name, words, text_width, BODY, STRONG)]
    if width >= _SIDE_BY_SIDE:
        body = [beside((0, drawn), (drawn_width + _GUTTER, text))]
    else:
        body = [beside(((width - drawn_width) / 2, drawn)), gap(1), *text]
    head = heading(title, width, displayed(SECTION, game, title), space=0)
    return together([*head, *body, gap(1.5), *_goals(briefing, width, units, scorers)])


def scenario_map(scenario: Scenario) -> tuple[Strip, float]:
    """Return the deployment map, and its width."""
    scale = min(_MAP_WIDTH / scenario.width, _MAP_HEIGHT / scenario.height)
    marks: list[Mark] = []
    for zone in scenario.zones.values():
        x, y, width, height = (scale * each for each in (zone.x, zone.y, zone.width, zone.height))
        frame = box(x, y, width, height, fill=TINT if zone.kind == "deployment" else None)
        room = max(width - 1, _NARROWEST_NAME)
        name = stack(paragraph(zone.name, room, LABEL, "centre"))
        marks.append(frame._replace(dashed=zone.kind == "ground"))
        marks.append(Group(x + (width - room) / 2, y + (height - name.height) / 2, name.marks))
    for marker in scenario.markers.values():
        x, y = scale * marker.x, scale * marker.y
        if marker.reach:
            marks.append(Shape(x, y, _circle(scale * marker.reach), HAIRLINE * 2, closed=True, dashed=True))
        marks.append(Shape(x, y, _circle(0.9), fill=0.0, closed=True))
        marks.append(label(x, y + scale * marker.label_offset + 0.3, str(marker.name), LABEL, "centre"))
    width, height = scale * scenario.width, scale * scenario.height
    return Strip(height + 0.5, [Group(0, 0.3, [*marks, box(0, 0, width, height, RULE)])]), width


def _circle(radius: float) -> tuple[tuple[float, float], ...]:
    angles = (tau * side / _CIRCLE_SIDES for side in range(_CIRCLE_SIDES))
    return tuple((radius * cos(angle), radius * sin(angle)) for angle in angles)


def _goals(briefing: Briefing, width: float, units: str, scorers: Sequence[str]) -> list[Strip]:
    columns = [Column(t("scenario.victory-points"), style=BODY), Column(width=40, style=STRONG)]
    columns += [Column(name, _SCORE_WIDTH, "centre") for name in scorers]
    rows = [(briefing.goal_words(goal, units), goal.worth) for goal in briefing.scenario.goals.values()]
    return RuledTable(columns, width, 1.0 if scorers else 0.5).rows(rows)
