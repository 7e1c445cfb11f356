"""What a campaign prints."""

from collections.abc import Sequence

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.reports.campaign_roster import campaign_roster, rules_card
from muster.campaign.reports.pages import report_booklet
from muster.campaign.rounds.description import round_sheet
from muster.campaign.rounds.scenarios import next_briefing
from muster.campaign.rounds.slips import pairings_booklet, slip_booklet, table_slips_booklet
from muster.campaign.state import Campaign
from muster.paper.booklet import PARTS, army_booklet
from muster.paper.printing import PrintJob, bound_together, usual_briefing
from muster.paper.style import Paper
from muster.text.language import t

_STEM_LENGTH = 120


def campaign_job(
    campaign: Campaign,
    stem: str,
    paper: Paper,
    *,
    armies: Sequence[str] = (),
    parts: Sequence[str] = PARTS,
    slip: Sequence[str] | None = None,
    report: bool = False,
    pairings: bool = False,
    round_number: int | None = None,
) -> PrintJob:
    """Return one print job for the parts asked for.

    They are armies' kits, a round's pairings with its slips, a slip for some armies or none, and the report.
    The report is also the default. The round is the last, unless another is named.
    """
    jobs = [_kit(campaign, campaign.army(army), paper, parts) for army in armies]
    if pairings or round_number is not None:
        sheet = round_sheet(campaign, round_number)
        booklets = [pairings_booklet(campaign, sheet, paper)]
        if any(table.waiting for table in sheet.tables):
            booklets.append(table_slips_booklet(campaign, sheet, paper))
        jobs.append(PrintJob(t("campaign.file-round", n=sheet.round.number), booklets, paper))
    if slip is not None:
        named = [campaign.army(each) for each in slip]
        jobs.append(PrintJob(t("campaign.file-slip"), [slip_booklet(campaign, named, paper)], paper))
    if report or not jobs:
        jobs.append(PrintJob(t("campaign.file-report"), [report_booklet(campaign, paper)], paper))
    return bound_together(jobs, "-".join([stem, *(job.stem for job in jobs)])[:_STEM_LENGTH])


def _kit(campaign: Campaign, army: AnyCampaignArmy, paper: Paper, parts: Sequence[str]) -> PrintJob:
    """Return the kit of what an army fields. Its campaign roster comes last."""
    document = army.fielded_document()
    fielded, scenario = document.assess(), next_briefing(campaign, army.id) or usual_briefing(document, parts)
    cards = [rules_card(army)] if army.upkeep and "roster" not in parts else []  # The roster has the rules.
    booklets = [army_booklet(fielded, paper, parts, scenario=scenario, more_cards=cards)]
    if "roster" in parts and not campaign.tournament:
        booklets.append(campaign_roster(campaign, army, paper))
    return PrintJob(army.id, booklets, paper).about(army.id)
