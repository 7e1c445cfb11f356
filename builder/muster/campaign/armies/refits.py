"""The command that refits an army, from the editor or from a list file, and the refits that are refused."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.refit_merging import merged
from muster.campaign.armies.unit_matching import army_ids
from muster.campaign.commands import Command, new_event, require_game_and_unique_ids
from muster.campaign.state import Campaign
from muster.campaign.storage.events import Refit
from muster.files.toml_reader import open_toml
from muster.lists.assessment import Assessment
from muster.lists.document import Document
from muster.lists.loading import game_of
from muster.resources import Table
from muster.text.codes import ListCode
from muster.text.findings import MusterError, reason, refusal
from muster.text.language import Message, joined


class RefitClash(MusterError):
    """A refit and an event that came while it was being made have changed the same thing."""


@dataclass(frozen=True)
class RefitArmy(Command):
    """Gives an army a new list.

    An editor gives the counts and the stored list that it started from. A file has neither.
    """

    army: str
    document: Document
    before: Mapping[str, int] | None = None
    base: Table | None = None

    def event(self, campaign: Campaign) -> Refit:
        army, choices = campaign.changeable(self.army), self.document.choices
        require_game_and_unique_ids(self.document, army.game)
        before = army.counts() if self.before is None or self.base else self.before
        if self.base:
            both = merged(self.base, choices, army.choices)
            if both.clashes:
                whole = Message("campaign.whole-list")
                names: list[object] = [army.lazy_name(unit) if unit else whole for unit in both.clashes]
                raise RefitClash([reason("campaign.changed-meanwhile", names=names)])
            choices = both.choices
        elif self.before is None:  # An older file does not take the army from its player.
            choices = choices.changed(player=army.player or choices.player)
        for unit in choices.units:
            if unit.key in army.choices.retired_ids and unit.key not in before:
                raise refusal("campaign.id-reused", self.document.path, id=unit.key)
        now = army.document()
        roster = army.roster(now.with_choices(choices), army, typed=self.before is None)
        kept = army.reconciled(army.list_in(roster), before)
        refitted = now.with_choices(kept.changed(limit=army.limit)).assess()
        require_no_less_legal(army, now.assess(), refitted)
        army.require_possible(refitted)
        army.require_funds(army.refit_receipt(now.with_choices(kept)))
        return new_event(Refit, "edit", army=army.id, roster=roster, before=before)


def refit_from_file(campaign: Campaign, key: str, path: Path) -> RefitArmy:
    """Read a list file as an army's new list, under the army's own club whichever club the file names."""
    army, file = campaign.active(key), open_toml(path)
    game = game_of(file)
    typed = file.read(game.list_model).changed(game=game.id)
    if game is not army.game:
        raise refusal("campaign.other-game", file.name, game=game.name)
    document = replace(army.document(), path=Path(file.name))
    listed = game.as_opened(typed, document.context)
    require_game_and_unique_ids(document.with_choices(listed), game)
    ids = army_ids(army, listed, {unit.id for unit in typed.units if unit.id})
    return RefitArmy(key, document.with_choices(army.renamed(listed, ids)))


def require_no_less_legal(army: AnyCampaignArmy, now: Assessment, after: Assessment) -> None:
    """Refuse a step that breaks a rule, or breaks one by more. An illegal army can so mend by stages."""
    worse = {code for code, size in _faults(after).items() if size > _faults(now).get(code, 0)}
    if why := [finding.words for finding in after.errors if finding.code in worse]:
        why += [Message("campaign.grant-hint")] if ListCode.OVER_LIMIT.value in worse else []
        raise refusal("campaign.would-be-illegal", army=army.title, why=joined(why, " "))


def _faults(assessment: Assessment) -> dict[str, Fraction]:
    """Return how far a list is from keeping each rule: the excess that its errors name, else 1 for each."""
    faults = defaultdict[str, Fraction](Fraction)
    for finding in assessment.errors:
        size = finding.words.params.get("excess", finding.words.params.get("n"))
        faults[finding.code] += size if isinstance(size, int | Fraction) and size > 0 else 1
    return faults
