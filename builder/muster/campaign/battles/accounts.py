"""Turns what is told of a battle into what the ledger keeps: what each army fielded, and what befell it."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.losses import (
    LEFT_BEHIND,
    RESERVES,
    FieldedList,
    Loss,
    LossCounts,
    LossKind,
    PossibleLoss,
    as_losses,
)
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Battle, Fielded, Report
from muster.lists.choices import ListFile
from muster.lists.document import AnyDocument
from muster.resources import Table
from muster.text.findings import refusal
from muster.text.language import Message
from muster.text.names import NameIndex

SideT = TypeVar("SideT")
Score = tuple[int, int]


def list_digest(stored_list: Table) -> str:
    """Return a short code that differs between lists whose units differ."""
    units = json.dumps(stored_list.get("units"), sort_keys=True, default=str)
    return hashlib.sha256(units.encode()).hexdigest()[:8]


def ready_in(document: AnyDocument) -> dict[str, int]:
    """Return the models of each unit of a list that can take the field."""
    careers, can_fight = document.context.careers or {}, document.game.campaign_army.can_fight
    return {unit.key: unit.size for unit in document.choices.units if can_fight(careers.get(unit.key))}


def fielded_in(army: AnyCampaignArmy, old: Battle[Report] | None) -> Fielded:
    """Return what an army fields unless told otherwise: as in a battle being corrected, or its line-up."""
    return (old and old.fielded.get(army.id)) or Fielded(units=army.line_up())


def find_fielded(army: AnyCampaignArmy, played: FieldedList) -> Fielded:
    """Find the list that a game was played with, among the army's present and past ones.

    The digest settles it. A game that was begun from a list file may have another, and then takes the newest
    list that has all of its units.
    """
    versions: dict[int | None, ListFile] = {None: army.choices}
    versions.update(reversed(army.past_lists().items()))
    holding = [before for before, choices in versions.items() if not _lacking(choices, played)]
    if not holding:
        raise refusal("campaign.never-had", army=army.title, units=_lacking(army.choices, played))
    same = (before for before in holding if list_digest(versions[before].stored()) == played.digest)
    return Fielded(units=played.units, before=next(same, holding[0]))


def _lacking(choices: ListFile, played: FieldedList) -> list[str]:
    counts = {unit.key: unit.size for unit in choices.units}
    return [unit for unit, count in played.units.items() if count > counts.get(unit, 0)]


def available(army: AnyCampaignArmy, fielded: Fielded) -> AnyCampaignArmy:
    """Return the army with all that it could have fielded: what it did field, and what it left behind."""
    counts = Counter(army.as_it_stood(fielded.before).counts()) | Counter(fielded.units)
    return army.as_it_stood(fielded.before, counts)


def winner_first(
    sides: Sequence[SideT], outcome: str, score: Score | None
) -> tuple[list[SideT], Score | None]:
    """Put two sides and their score in the ledger's order. The first side has won, drawn or lost."""
    if outcome == "lost":
        return list(reversed(sides)), score and (score[1], score[0])
    return list(sides), score


@dataclass(frozen=True)
class UnitLine:
    """All that befell one unit, typed on one line. Its game reads it."""

    army: str
    unit: str
    text: str


def battle_reports(
    campaign: Campaign,
    sides: Sequence[Sequence[AnyCampaignArmy]],
    losses: Mapping[str, Sequence[Loss]],
    lines: Sequence[UnitLine],
    played: Mapping[str, FieldedList],
    old: Battle[Report] | None,
) -> tuple[dict[str, Fielded], dict[str, Report]]:
    """Return what each army fielded and what befell it, by id. `old` is a battle that is being corrected."""
    armies = {army.id: army for side in sides for army in side}

    def id_of(typed: str) -> str:
        if (key := campaign.army(typed).id) not in armies:
            raise refusal("campaign.not-in-battle", army=key)
        return key

    fielded = {key: fielded_in(army, old) for key, army in armies.items()}
    fielded |= {id_of(typed): find_fielded(armies[id_of(typed)], each) for typed, each in played.items()}
    whole = {key: available(army, fielded[key]) for key, army in armies.items()}
    told: dict[str, list[Loss]] = {key: [] for key in armies}
    for typed, own in losses.items():
        told[id_of(typed)] += own
    for line in lines:
        told[id_of(line.army)] += whole[id_of(line.army)].read_line(line.unit, line.text)
    for key, army in whole.items():
        fielded[key] = _without_reserves(army, fielded[key], told[key])
    present = {key: army.as_it_stood(fielded[key].before, fielded[key].units) for key, army in armies.items()}
    if old is None:  # Neither a correction nor a game played on screen is refused for its line-up.
        for key in present.keys() - set(map(id_of, played)):
            present[key].require_fieldable()
    reports = {}
    for side, others in (sides, sides[::-1]):
        foes, shared = [present[foe.id] for foe in others], Counter[str]()
        for key in (army.id for army in side):
            harm = (loss for loss in told[key] if loss.what != LEFT_BEHIND and loss.count)
            own = [_of_a_fielded_unit(whole[key], fielded[key], loss) for loss in harm]
            reports[key] = present[key].report_of(checked_losses(present[key], foes, own, shared))
    return fielded, reports


def checked_losses(
    army: AnyCampaignArmy,
    foes: Sequence[AnyCampaignArmy],
    losses: Sequence[Loss],
    shared: Counter[str] | None = None,
) -> list[Loss]:
    """Return the losses with ids for their names, and each thing once. Refuse any that cannot be true.

    `shared` adds up, from one ally to the next, the kinds whose range belongs to the whole side.
    """
    shared = Counter() if shared is None else shared
    kinds = {kind.what: kind for kind in (*army.loss_kinds, RESERVES)}
    possible = cache(lambda what: list(kinds[what].possible(army, foes)))
    totals = LossCounts()
    for loss in losses:
        _require_form(army, kinds.get(loss.what), loss)
        unit = loss.unit and army.find_unit(loss.unit)
        target = _find_part(unit, loss.part, [each for each in possible(loss.what) if each.unit == unit])
        totals[loss.what, unit, target.part] += loss.count
        shared[loss.what] += loss.count
        total = shared[loss.what] if kinds[loss.what].for_winners else totals[loss.what, unit, target.part]
        if total > target.most:
            why = target.too_many
            raise refusal("common.words", words=Message(why.key, n=total, **why.params))
    return as_losses(totals)


def _require_form(army: AnyCampaignArmy, kind: LossKind | None, loss: Loss) -> None:
    if kind is None:
        raise refusal("campaign.not-for-game", what=f"--{loss.what}", game=army.game.name)
    if not kind.allows(loss.unit, loss.part):
        typed = f"{':'.join(filter(None, [army.id, loss.unit, loss.part]))}={loss.count}"
        raise refusal("campaign.bad-flag", flag=f"--{loss.what}", value=typed, form=kind.usage)


def _find_part(unit: str, typed: str, known: Sequence[PossibleLoss]) -> PossibleLoss:
    parts = {each.part: each for each in known}
    if not typed and len(known) == 1:
        return known[0]
    if (key := NameIndex({part: each.names for part, each in parts.items()}).find(typed)) is None:
        hint = Message("common.choose-among", names=list(parts) or Message("common.none"))
        raise refusal("campaign.unknown-part", unit=unit, part=typed, hint=hint)
    return parts[key]


def _without_reserves(army: AnyCampaignArmy, fielded: Fielded, told: Sequence[Loss]) -> Fielded:
    """Return what is fielded without the models left behind. A unit that is not named stays as it was."""
    ready = army.ready_counts()  # A wreck stays behind whatever is told.
    absent = [loss for loss in told if loss.what == LEFT_BEHIND and army.find_unit(loss.unit) in ready]
    left = {loss.unit: loss.count for loss in checked_losses(army, (), absent)}
    named = {army.find_unit(loss.unit) for loss in absent}
    units = fielded.units | {
        unit: count - left.get(unit, 0) for unit, count in ready.items() if unit in named
    }
    if fielded.units and not any(units.values()):
        raise refusal("campaign.nothing-fielded", army=army.title)
    return fielded.changed(units={unit: count for unit, count in units.items() if count})


def _of_a_fielded_unit(army: AnyCampaignArmy, fielded: Fielded, loss: Loss) -> Loss:
    """Return the loss with its unit's id, or refuse it if that unit took no part in the battle."""
    if not loss.unit or (unit := army.find_unit(loss.unit)) in fielded.units:
        return loss.changed(unit=loss.unit and unit)
    why = "was-left-behind" if unit in army.ready_counts() else "cannot-fight"
    raise refusal("common.words", words=campaign_words(army.game.id, why, unit=army.name_of(unit)))
