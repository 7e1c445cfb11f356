"""The boxes of an army's live record sheet, and what their marks add up to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.formations import AssessedFormation
from muster.games.middle_earth.rules.models import Model
from muster.games.middle_earth.rules.parts import FIRST, MOUNT, ModelPart
from muster.games.middle_earth.rules.stats import STORES, Stats, stat_name
from muster.play.sheets import Box, Marks
from muster.text.language import Message, Words
from muster.text.names import namesake_numbers

DESTRUCTION = "destruction"
_MOST_FOLLOWED = 20  # Beyond this, a line has only a count of its losses.
_MOST_BANNERS = 20


@dataclass(frozen=True)
class ModelTracker:
    """The boxes of one model that is followed wound by wound."""

    name: Words
    wounds: Box
    stores: Sequence[Box]  # Might, Will and Fate.
    renewed: Sequence[Box]  # Those of its stores that are full again every turn.
    removed: Box | None  # Fled or banished. One that has a single wound needs no such box.
    formation: int | None

    @property
    def boxes(self) -> list[Box]:
        return [self.wounds, *self.stores, *filter(None, [self.removed])]

    def lost(self, marks: Marks) -> int:
        return int(not marks[self.wounds] or bool(self.removed and marks[self.removed]))


@dataclass(frozen=True)
class LossCounter:
    """One box for several models, of which only the losses are counted."""

    losses: Box
    formation: int | None

    @property
    def boxes(self) -> list[Box]:
        return [self.losses]

    def lost(self, marks: Marks) -> int:
        return marks[self.losses]


@dataclass(frozen=True)
class RowTracker:
    """The boxes of one of a line's rows: the profile itself, its mounts, or its crew."""

    part: ModelPart
    followed: Sequence[ModelTracker] = ()
    counters: Sequence[LossCounter] = ()

    @property
    def trackers(self) -> list[ModelTracker | LossCounter]:
        return [*self.followed, *self.counters]

    def lost(self, marks: Marks) -> int:
        return sum(each.lost(marks) for each in self.trackers)


@dataclass(frozen=True)
class LineTracker:
    """The boxes of one line of the list."""

    model: Model
    rows: Sequence[RowTracker]

    @property
    def boxes(self) -> list[Box]:
        return [box for row in self.rows for each in row.trackers for box in each.boxes]

    def numbers(self, marks: Marks) -> list[int]:
        return [marks[box] for box in self.boxes]

    def fallen(self, marks: Marks) -> int:
        """Count the losses of the profile itself, whatever becomes of its mounts and crew."""
        return self.rows[0].lost(marks)

    def lost(self, marks: Marks) -> int:
        """Count the whole purchases lost: a destroyed engine or beast, or a team with nobody left."""
        first = self.rows[0]
        team = [row for row in self.rows if row.part.bodies and row.part.key != MOUNT]
        wiped_out = min((row.lost(marks) // row.part.count for row in team), default=0)
        return wiped_out if first.part.is_hero and first.part.bodies else max(wiped_out, first.lost(marks))


@dataclass(frozen=True)
class FormationTracker:
    """A formation's members, and the boxes that tell whether it holds."""

    assessed: AssessedFormation
    title: Words
    members: Sequence[ModelTracker | LossCounter]
    refilled: Box
    lost_earlier: Box  # Before this turn.

    def lost(self, marks: Marks) -> int:
        return sum(each.lost(marks) for each in self.members)


class ArmySheet:
    """The boxes of one side's army: those of its lines, of its formations, and its own."""

    def __init__(self, army: Army, side: str) -> None:
        self.army, self.side = army, side
        titles = [formation.title for formation in army.formations]
        self._titles = list(map(_numbered, titles, namesake_numbers([*map(str, titles)])))
        numbers = namesake_numbers([str(model.distinct_name) for model in army.models])
        self.numbers = {model.id: number for model, number in zip(army.models, numbers, strict=True)}
        self.lines = [
            LineTracker(model, [self._row_tracker(model, part) for part in model.rows])
            for model in sorted(army.models, key=lambda model: not model.is_hero)
        ]
        self.formations = [self._formation_tracker(n, each) for n, each in enumerate(army.formations)]
        captured = Message("middle-earth-campaign.banners-taken")
        self.banners = Box(f"{side}/banners", captured, _MOST_BANNERS)
        self.stone_held = Box(f"{side}/stone-held", Message("middle-earth-play.stone-held"))
        self.stone_lost = Box(f"{side}/stone-lost", Message("middle-earth-play.stone-lost"))

    def boxes(self) -> Iterator[Box]:
        yield from (self.banners, self.stone_held, self.stone_lost)
        for formation in self.formations:
            yield from (formation.refilled, formation.lost_earlier)
        for line in self.lines:
            yield from line.boxes

    def begin_turn(self, marks: Marks) -> None:
        """Note each formation's losses so far, and refill the stores that are renewed every turn."""
        for formation in self.formations:
            marks[formation.lost_earlier] = formation.lost(marks)
        for row in (row for line in self.lines for row in line.rows):
            for box in (box for tracker in row.followed for box in tracker.renewed):
                marks[box] = box.most

    def bodies_lost(self, marks: Marks) -> int:
        """Count the losses that bring the army nearer to half its size."""
        return sum(row.lost(marks) for line in self.lines for row in line.rows if row.part.bodies)

    @property
    def heroes(self) -> list[LineTracker]:
        """Return the heroes' lines, the costliest first: he is the army's general."""
        heroes = (line for line in self.lines if line.model.is_hero)
        return sorted(heroes, key=lambda line: -self.army.price_of(line.model).each)

    def has_lost_half(self, marks: Marks) -> bool:
        counts = self.army.counts
        return counts.bodies > 0 and self.bodies_lost(marks) >= counts.half

    def fallen_dark_lords(self, marks: Marks) -> list[LineTracker]:
        lords = (line for line in self.lines if DESTRUCTION in line.model.special_rules)
        return [line for line in lords if line.fallen(marks)]

    def is_at_half(self, marks: Marks) -> bool:
        """Whether it has lost half its models, or counts as if it had."""
        return self.has_lost_half(marks) or bool(self.fallen_dark_lords(marks) or marks[self.stone_lost])

    def _row_tracker(self, model: Model, part: ModelPart) -> RowTracker:
        key, stats, is_first = f"{self.side}/{model.id}/{part.key}", part.stats, part.key == FIRST
        places = self._formation_numbers(model) if is_first else [None] * model.count * part.count
        name = _numbered(model.distinct_name, self.numbers[model.id])
        is_whole = is_first and part.name == model.short_name
        owner = name if is_whole else Message("play.owned", owner=name, label=part.name)
        has_more_to_lose = stats.number("wounds") > 1 or any(map(stats.number, STORES))
        is_heros = part.is_hero or (part.key == MOUNT and model.is_hero)
        if (is_heros or has_more_to_lose) and len(places) <= _MOST_FOLLOWED:
            return RowTracker(part, followed=list(_model_trackers(key, owner, stats, places)))
        label = name if is_first and len(model.parts) == 1 else owner
        return RowTracker(part, counters=list(self._loss_counters(key, label, places)))

    def _formation_numbers(self, model: Model) -> Sequence[int | None]:
        """Return the formation that each of a line's models stands in, or None for one in none."""
        formations = enumerate(self.army.formations)
        numbers = [number for number, each in formations for _ in range(each.members.get(model, 0))]
        return [*numbers, *[None] * model.count][: model.count]

    def _loss_counters(self, key: str, owner: Words, places: Sequence[int | None]) -> Iterator[LossCounter]:
        """Yield a counter for each formation that the line stands in, since each breaks on its own losses."""
        distinct = list(dict.fromkeys(places))
        for place in distinct:
            label = Message("middle-earth-play.losses")
            if len(distinct) > 1:
                where = Message("middle-earth-play.unformed") if place is None else self._titles[place]
                label = Message("common.bracketed", main=label, aside=where)
            suffix = "lost" if place is None else f"lost-in-{place + 1}"
            yield LossCounter(Box(f"{key}/{suffix}", label, places.count(place), owner), place)

    def _formation_tracker(self, number: int, formation: AssessedFormation) -> FormationTracker:
        key, title = f"{self.side}/formation-{number + 1}", self._titles[number]
        members = [each for line in self.lines for each in line.rows[0].trackers if each.formation == number]
        refilled = Box(f"{key}/refilled", Message("middle-earth-play.refilled"), formation.size, title)
        earlier = Box(f"{key}/lost-earlier", Message("middle-earth-play.lost-earlier"), formation.size, title)
        return FormationTracker(formation, title, members, refilled, earlier)


def _model_trackers(
    key: str, owner: Words, stats: Stats, places: Sequence[int | None]
) -> Iterator[ModelTracker]:
    wounds = max(1, stats.number("wounds"))
    amounts = {"wounds": wounds} | {store: stats.number(store) or stats.per_turn(store) for store in STORES}
    for number, place in enumerate(places, 1):
        name = Message("play.numbered", name=owner, n=number) if len(places) > 1 else owner
        boxes = {
            stat: Box(f"{key}/{number}/{stat}", stat_name(stat), most, name, start=most, counts_down=True)
            for stat, most in amounts.items()
            if most
        }
        stores = [boxes[store] for store in STORES if store in boxes]
        renewed = [boxes[store] for store in STORES if stats.per_turn(store)]
        removed = Box(f"{key}/{number}/removed", Message("middle-earth-play.removed"), 1, name)
        yield ModelTracker(
            name, boxes["wounds"], stores, renewed, removed if stores or wounds > 1 else None, place
        )


def _numbered(name: Words, number: int) -> Words:
    return Message("middle-earth-play.nth", name=name, n=number) if number else name
