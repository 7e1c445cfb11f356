"""Records a command in a campaign's file, or previews what it would do."""

from dataclasses import replace
from pathlib import Path

from muster.campaign.commands import Command, NothingToRecord
from muster.campaign.reports.outcomes import Outcome, outcome_of
from muster.campaign.state import Campaign
from muster.campaign.steps.pending import CorrectsStep, WithMemberStep, with_correction
from muster.campaign.storage import ledger
from muster.campaign.storage.events import Battle
from muster.campaign.storage.ledger import open_campaign
from muster.files.storing import ChangedMeanwhile


def record(path: Path, command: Command) -> Outcome:
    """Add a command's event to a campaign's file. A refused command leaves the file as it was."""
    try:
        return replace(outcome_of(*ledger.record(path, WithMemberStep(command))), is_recorded=True)
    except NothingToRecord as news:
        return Outcome(open_campaign(path), news.lines, [])
    except CorrectsStep:
        return _correct_step(path, command)


def _correct_step(path: Path, command: Command) -> Outcome:
    """Write a member's copy anew, with his corrected result in the place of the one that he had entered."""
    before = open_campaign(path)
    correction = command.event(before)
    assert isinstance(correction, Battle)

    def corrected(copy: Campaign | None) -> Campaign:
        if copy is None or copy.events != before.events:
            raise ChangedMeanwhile(path)
        return with_correction(copy, correction)

    return replace(
        outcome_of(before, before.followed_by(correction)), campaign=ledger.rewrite(path, corrected)
    )


def preview(campaign: Campaign, command: Command) -> Outcome:
    """Return a command's outcome without writing the campaign."""
    try:
        return outcome_of(campaign, campaign.followed_by(WithMemberStep(command).event(campaign)))
    except NothingToRecord as news:
        return Outcome(campaign, news.lines, [])
    except CorrectsStep:
        return outcome_of(campaign, campaign.followed_by(command.event(campaign)))
