"""What a campaign prints."""

from collections.abc import Sequence

from muster.app.printing import PrintJob, army_job, bound_together
from muster.campaign.printing import report_booklet, slip_booklet
from muster.campaign.state import Campaign
from muster.paper.booklet import PARTS
from muster.paper.style import Paper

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
) -> PrintJob:
    """Armies' kits, a result slip for some armies or none, and the report, which is also the default."""
    jobs = [army_job(army.id, army.assessed(), paper, parts) for army in map(campaign.army, armies)]
    if slip is not None:
        jobs.append(
            PrintJob("slip", [slip_booklet(campaign, [campaign.army(each) for each in slip], paper)], paper)
        )
    if report or not jobs:
        jobs.append(PrintJob("report", [report_booklet(campaign, paper)], paper))
    return bound_together(jobs, "-".join([stem, *(job.stem for job in jobs)])[:_STEM_LENGTH])
