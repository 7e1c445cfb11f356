"""A member's copy and a member's orders, in words."""

from collections.abc import Iterator

from muster.campaign.battles.dates_and_scores import shown_date
from muster.campaign.reports.outcomes import both_results
from muster.campaign.reports.summary import overview
from muster.campaign.state import Campaign
from muster.campaign.storage.member_records import Bulletin, PostedRound, PostedTable, StandingsRow
from muster.season.accepting import Review
from muster.season.member import statuses
from muster.text.language import dot_joined, joined, t


def edition(copy: Campaign) -> str:
    """Say which post a member's copy rests on, such as "Bulletin of 3 May"."""
    kind = "bulletin" if copy.bulletin and copy.bulletin.standings else "invitation"
    return t(f"season.edition-{kind}", date=shown_date(copy.events[0].date))


def record_words(row: StandingsRow) -> str:
    return t("season.record", won=row.wins, drawn=row.drawn, lost=row.lost)


def round_title(posted: PostedRound) -> str:
    return dot_joined(t("campaign.round", n=posted.number), posted.scenario)


def table_words(bulletin: Bulletin, table: PostedTable) -> str:
    """Say who sits at a table, or how it ended."""
    order = -1 if table.winner == table.armies[1] else 1
    first, second = map(bulletin.title, table.armies[::order])
    if not table.played:
        return f"{first} {t('web.versus')} {second}"
    words = t("campaign.battle-won" if table.winner else "campaign.battle-drawn", first=first, second=second)
    return joined([words, joined(table.score[::order], "–")]) if table.score else words


def overview_of(campaign: Campaign, width: int | None = None) -> list[str]:
    """Return the lines that sum up an organiser's file, or a member's copy."""
    return list(_member_overview(campaign) if campaign.bulletin else overview(campaign, width))


def _member_overview(copy: Campaign) -> Iterator[str]:
    """Yield a member's copy as lines: the standings, the tables still to play, and his own steps."""
    bulletin = copy.bulletin
    assert bulletin
    yield dot_joined(copy.name, copy.game.name, edition(copy))
    for row in bulletin.standings:
        parts = [t("common.name-and-id", name=bulletin.title(row.army), id=row.army), record_words(row)]
        if army := copy.armies.get(row.army):
            parts.append(army.fielded_document().assess().score)
        yield f"{row.place:>3}  {joined(parts, ' · ')}"
    for posted in bulletin.current_rounds:
        yield round_title(posted)
        yield from (f"{n:>3}  {table_words(bulletin, table)}" for n, table in enumerate(posted.tables, 1))
        if posted.bye:
            yield f"     {t('campaign.bye', army=bulletin.title(posted.bye))}"
    for status in statuses(copy):
        yield t("common.pair", label=t(f"season.state-{status.state}"), value=status.words)
        if status.remark:
            yield f"  {status.remark}"


def standing_after(review: Review) -> str:
    """Say how orders leave their army, such as "531 of 534.4 points · legal"."""
    if review.army is None:
        return ""
    today, purse = review.army.fielded_document().assess(), review.army.purse
    return dot_joined(today.score, today.verdict, *([] if purse is None else [t("season.purse", n=purse)]))


def review_lines(review: Review) -> Iterator[str]:
    yield review.title
    if review.is_outdated and review.is_new:
        yield f"  ! {t('season.outdated')}"
    for step in review.steps:
        yield f"  {t('common.pair', label=t(f'season.verdict-{step.verdict}'), value=step.words)}"
        yield from (f"    {line}" for line in (*step.details, *step.lines))
        if step.clash:
            for title, lines in zip(("first", "second"), both_results(step.clash), strict=True):
                yield f"    {t(f'campaign.{title}-result')}"
                yield from (f"      {line}" for line in lines)
    if review.is_new and (standing := standing_after(review)):
        yield f"  {standing}"
