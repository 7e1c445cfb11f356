"""The card of a profile: the figures and boxes of each of its lines, then its own rules and spells."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.duels import courage_roll, fighters, roll_to_wound
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.phrases import profile_notes, shot_phrases
from muster.games.middle_earth.rules.stats import short_name
from muster.games.middle_earth.rules.wording import RulePassage, WordedRule, model_rules
from muster.games.middle_earth.sheets.rows import PROFILE, kit_of, plain_gear, stat_cell, trackers
from muster.games.middle_earth.sheets.rule_entries import casting_of, rule_entry
from muster.paper.blocks import Column, RuledTable, paragraph, run_in
from muster.paper.cards import INNER, Card, body_room
from muster.paper.marks import Strip, gap, together, total_height
from muster.paper.pages import fill
from muster.paper.style import SMALL_STRONG, Paper
from muster.text.language import counted, joined, t

_MOST_TRACKED = 50  # A larger line is tracked on the roster alone.
_ROW = 8.0  # About the height of a row of figures with its label.
_USUAL_DEFENCES = range(3, 9)


class ModelCards:
    """The card of the lines that share a profile and a name; several, if their figures overflow one."""

    def __init__(self, models: Sequence[Model], army: Army, paper: Paper) -> None:
        self.models, self.army, self.units = models, army, paper.units
        self.title = str(models[0].full_name)
        self.room = body_room(self.title, paper)
        self.rules = [rule for rule in model_rules(models, army) if rule.scope == "play"]
        self.kits: dict[object, list[Model]] = {}
        for model in models:
            chosen = (
                frozenset(model.asked.items()),
                joined(model.roles),
                model.unit.hero_rules,
                model.career,
            )
            self.kits.setdefault(chosen, []).append(model)

    def cards(self, worded: set[object]) -> Iterator[Card]:
        """Yield the cards. `worded` holds the rules that the deck has in full, and gains those put here."""
        model = self.models[0]
        kind = t("middle-earth-sheet.card-hero" if model.is_hero else "middle-earth-sheet.card-warrior")
        count = sum(each.count for each in self.models)
        prices = sorted({self.army.price_of(each).each for each in self.models})
        corner = t("common.pts", n=prices[0]) if len(prices) == 1 else ""
        roles = model.roles if len(self.kits) == 1 else ()
        for body in self._bodies(worded):
            yield Card(joined(roles) or str(counted(kind, count)), self.title, body, corner)

    def _bodies(self, worded: set[object]) -> list[list[Strip]]:
        names = total_height(self._names([]))
        figures = self._figures(boxes_for_all=True)
        if total_height(figures) + names > self.room:
            figures = self._figures(boxes_for_all=False)
        waiting, bodies = deque(figures), []
        while waiting and (needed := total_height(waiting) + names) > self.room:
            even_share = needed / ceil(needed / self.room)
            bodies.append([fill(waiting, min(self.room, even_share + _ROW))])
        last = [fill(waiting, self.room)]
        last += self._rules(self.room - total_height(last), worded)
        bodies.append(last)
        for rolls in (self._rolls_to_wound(), self._courage()):
            if total_height([*(emptiest := min(bodies, key=total_height)), *rolls]) <= self.room:
                emptiest.extend(rolls)
        return bodies

    def _figures(self, *, boxes_for_all: bool) -> list[Strip]:
        """Return the characteristics of each way that the profile is equipped, with the heroes' boxes."""
        stats = [Column(short_name(name), None, "centre") for name in PROFILE]
        table = RuledTable([Column(short_name("move"), 10.5, "centre"), *stats], INNER, padding=0.4)
        strips = table.head()
        for lines in self.kits.values():
            model, count = lines[0], sum(line.count for line in lines)
            for number, row in enumerate(model.rows):
                cells = [stat_cell(row.stats.shown(name), table.room(1)) for name in PROFILE]
                label = self._row_label(model, count, number)
                strips += together([*label, table.row(row.stats.shown_move(self.units), *cells)])
                # A plain rider's box does for his horse too.
                has_boxes = model.is_hero or number == 0 or len(model.parts) > 1
                if has_boxes and count <= _MOST_TRACKED and (row.is_hero or boxes_for_all):
                    strips += [gap(0.4), *trackers(row, count, INNER)]
        return strips

    def _row_label(self, model: Model, count: int, number: int) -> list[Strip]:
        """Return what stands over a row of figures: the name of a mount or a crew, or else the line's kit."""
        row = model.rows[number]
        if number:
            return _run_in(counted(row.name, row.count), joined(kit_of(row, model, self.units)))
        if len(self.kits) == 1:
            return _run_in(row.name, "") if model.profile.first_part else []
        chosen = joined(model.details) or t("middle-earth-sheet.plain")
        return _run_in(f"{count} × {chosen}", t("common.pts", n=self.army.price_of(model).each))

    def _rules(self, room: float, worded: set[object]) -> list[Strip]:
        """Return as many of the profile's own rules as fit, then the names of the others.

        Those that have a reminder matter most. It stands in for a text that is too long.
        """
        own = [rule for rule in self.rules if not rule.runs_the_game]
        own.sort(key=lambda rule: (not rule.rule.reminder, rule.identity in worded, _rank(rule)))
        said: list[WordedRule] = []
        texts: list[Strip] = [gap(0.8)]
        for rule in own:
            for version in filter(None, [rule, _as_reminder(rule)]):
                text = rule_entry(version, INNER, self.units, self._casting(rule))
                if total_height([*texts, *text, *self._names([*said, rule])]) <= room:
                    said.append(rule)
                    texts += text
                    worded.add(version.identity)
                    break
        return [*(texts if said else ()), *self._names(said)]

    def _casting(self, rule: WordedRule) -> str:
        return casting_of(rule, rule.owners[0], self.units) if rule.is_spell and rule.owners else ""

    def _names(self, said: Sequence[WordedRule]) -> list[Strip]:
        """Return the names of the spells, rules and gear that the card does not word."""
        models, profile = self.models, self.models[0].profile
        # A special rule that one of its texts only names is not the model's own.
        own = [rule for rule in self.rules if rule.owners or rule.runs_the_game]
        left = [rule for rule in own if all(rule is not other for other in said)]
        named = {name for rule in self.rules for name in rule.names}
        shared = [key for key in models[0].held if all(key in model.held for model in models)]
        gear = plain_gear(models[0], shared)
        shots = (shot for model in models for shot in model.parts[0].shots)
        note = [profile.note] if profile.note and profile.origin == "text" else []
        spells = [f"{rule.title} {self._casting(rule)}" for rule in left if rule.is_spell]
        lists: dict[str, Sequence[object]] = {
            "middle-earth-sheet.group-spells": spells,
            "middle-earth-sheet.shooting": shot_phrases(shots, self.army.catalog, self.units),
            "middle-earth-sheet.rules": [rule.title for rule in left if not rule.is_spell],
            "middle-earth-sheet.gear": [name for name in gear if name not in named],
            "middle-earth-sheet.notes": [*(each for model in models for each in profile_notes(model)), *note],
        }
        lines = (_run_in(t(key), joined(dict.fromkeys(words))) for key, words in lists.items() if words)
        return [strip for line in lines for strip in line]

    def _rolls_to_wound(self) -> list[Strip]:
        """Return the lines of the wound chart that the profile's strikes and shots use."""
        strengths = {fighter.strength for model in self.models for fighter in fighters(model)}
        strengths |= {shot.strength for model in self.models for shot in model.shots}
        columns = [Column(n, None, "centre") for n in _USUAL_DEFENCES]
        table = RuledTable([Column(t("middle-earth.stat-defence"), 15), *columns], INNER, padding=0.3)
        rows = [
            [
                f"{t('middle-earth.stat-strength')} {strength}",
                *(roll_to_wound(strength, defence, self.army.catalog) or "–" for defence in _USUAL_DEFENCES),
            ]
            for strength in sorted(strengths, reverse=True)
        ]
        title = paragraph(t("middle-earth-sheet.wound-chart"), INNER, SMALL_STRONG)
        return [gap(1.2), *title, gap(0.3), *table.rows(rows)] if rows else []

    def _courage(self) -> list[Strip]:
        values = {model.stats.number("courage") for model in self.models}
        if len(values) > 1 or not any(values) or "fearless" in self.models[0].special_rules:
            return []
        words = t("middle-earth-sheet.courage-roll", n=courage_roll(values.pop()))
        return [gap(0.8), *_run_in(self.army.catalog.reference["courage-test"].name, words)]


def _rank(rule: WordedRule) -> int:
    """Return 0 for an item, 1 for a special rule, 2 for a spell and 3 for a rule that every hero has."""
    if rule.group is None:
        return 2 if rule.is_spell else 0
    return 3 if rule.group == "heroes" else 1


def _as_reminder(rule: WordedRule) -> WordedRule | None:
    reminder = rule.rule.reminder
    if reminder is None or "club" in rule.origins:  # A club's own words may have outdated it.
        return None
    return replace(rule, passages=(RulePassage(reminder, rule.rule.origin),))


def _run_in(title: object, words: str) -> list[Strip]:
    return [gap(0.4), *run_in(title, words, INNER)]
