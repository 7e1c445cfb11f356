"""A campaign's standings, and an army's history, as lines of text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.dates_and_scores import shown_date
from muster.campaign.notices import notices, price_notices
from muster.campaign.rounds.description import round_sheet
from muster.campaign.standings import Standing, has_scores, side_score, standings, tie_breaks
from muster.campaign.state import Campaign
from muster.game import game_names
from muster.text.language import amount, dot_joined, joined, t

_LEAST_NAME = 12


@dataclass(frozen=True)
class StandingsColumn:
    key: str
    title: str
    cells: list[str]
    is_figure: bool = True


def standings_columns(campaign: Campaign, *, ids: bool = False) -> list[StandingsColumn]:
    """Return the columns of the standings that this campaign has a use for."""
    rows = standings(campaign)

    def column(key: str, cell: Callable[[Standing], object], *, is_figure: bool = True) -> StandingsColumn:
        title = "" if key == "place" else str(campaign_words(campaign.game.id, f"column-{key}"))
        return StandingsColumn(key, title, [str(cell(row)) for row in rows], is_figure)

    def own_column(key: str) -> StandingsColumn:
        return column(key, lambda row: amount(row.army.ranking_figures()[key]))

    columns = [
        column("place", lambda row: row.place),
        column("army", lambda row: _army_cell(row.army, ids=ids), is_figure=False),
        column("player", lambda row: row.army.player, is_figure=False),
        column("side", lambda row: row.army.side.name if row.army.side else "", is_figure=False),
        column("won", lambda row: row.wins),
        column("drawn", lambda row: row.drawn),
        column("lost", lambda row: row.lost),
        column("byes", lambda row: row.byes or ""),
    ]
    if has_scores(campaign):
        columns.append(column("margin", lambda row: amount(row.margin, signed=True)))
    columns += map(own_column, rows[0].army.ranking_figures() if rows else ())
    if rows and rows[0].army.purse is not None:
        columns.append(column("purse", lambda row: amount(row.army.purse or 0)))
    if campaign.rounds:
        columns.append(column("opposition", lambda row: amount(row.opposition)))
    columns += [
        column("strength", lambda row: amount(row.army.strength_now())),
        column("limit", lambda row: "–" if row.army.limit is None else amount(row.army.limit)),
        column("ahead-on", lambda row: str(row.ahead_on or "").lower(), is_figure=False),
    ]
    return [each for each in columns if any(each.cells) or each.key in ("place", "army")]


def _army_cell(army: AnyCampaignArmy, *, ids: bool) -> str:
    name = t("common.name-and-id", name=army.name, id=army.id) if ids else army.label
    return t("common.bracketed", main=name, aside=t("campaign.has-retired")) if army.retired else name


def ranking_rule(campaign: Campaign) -> str:
    """Say in a sentence how the standings are ordered."""
    order = [str(words).lower() for words in tie_breaks(campaign).values()]
    has_byes = any(each.byes_won for each in campaign.rounds)
    return t("campaign.ranked-with-byes" if has_byes else "campaign.ranked", tie_breaks=order)


def sides_line(campaign: Campaign) -> str:
    """Return "Good 3 – Evil 2 (1 draw)", or nothing where the armies are not of several sides."""
    if (score := side_score(campaign)) is None:
        return ""
    wins = joined((f"{side.name} {count}" for side, count in score.wins), " – ")
    return t("campaign.side-draws", wins=wins, n=score.draws) if score.draws else wins


def subtitle(campaign: Campaign, last: str | None = None) -> str:
    """Return its game, its kind and its rounds. `last` takes the place of its count of battles."""
    return dot_joined(
        game_names()[campaign.game.id],
        t("campaign.tournament") if campaign.tournament else "",
        t("campaign.round-count", n=len(campaign.rounds)) if campaign.rounds else "",
        t("campaign.battle-count", n=campaign.battle_count) if last is None else last,
    )


def overview(campaign: Campaign, width: int | None = None) -> Iterator[str]:
    """Yield the standings, the notices, and the round if it is still being played."""
    yield dot_joined(campaign.name, subtitle(campaign))
    yield from _aligned(standings_columns(campaign, ids=width is None), width)
    if campaign.battles:
        yield from filter(None, [sides_line(campaign), ranking_rule(campaign)])
    yield from (
        f"! {each}" if each.is_warning else str(each)
        for each in (*price_notices(campaign), *notices(campaign))
    )
    if any(each is campaign.rounds[-1] for each, _ in campaign.schedule.waiting_tables()):
        yield from round_sheet(campaign).lines()


def _aligned(columns: list[StandingsColumn], width: int | None) -> Iterator[str]:
    """Yield the rows of a table. To fit a width, words give way so that no figure is cut."""
    spans = {each.key: max(map(len, [each.title, *each.cells])) for each in columns}

    def excess() -> int:
        return sum(spans.values()) + 2 * (len(spans) - 1) - width if width else 0

    for key in ("side", "ahead-on", "player", "byes"):
        if excess() > max(0, spans["army"] - _LEAST_NAME):
            spans.pop(key, None)
    spans["army"] = max(4, spans["army"] - max(0, excess()))
    shown = [each for each in columns if each.key in spans]
    for cells in zip(*([each.title, *each.cells] for each in shown), strict=True):
        fitted = (
            _fitted(cell, spans[c.key], right=c.is_figure) for cell, c in zip(cells, shown, strict=True)
        )
        yield "  ".join(fitted).rstrip()


def _fitted(cell: str, span: int, *, right: bool) -> str:
    if len(cell) > span:
        return cell[: span - 1] + "…"
    return cell.rjust(span) if right else cell.ljust(span)


def history_of(campaign: Campaign, army: str = "", unit: str = "") -> Iterator[str]:
    """Yield the history of every army, of one, or of one of its units, past or present."""
    for each in [campaign.army(army)] if army else campaign.armies.values():
        is_id = not unit or unit in {note.unit for note in each.history}
        yield from history(each, (unit if is_id else each.find_unit(unit)) or None)


def history(army: AnyCampaignArmy, unit: str | None = None) -> Iterator[str]:
    yield t("common.pair", label=army.title, value=army.lazy_name(unit)) if unit else army.title
    for note in army.history:
        if unit in (None, note.unit):
            yield f"{note.moment.number:>4}  {shown_date(note.moment.date)}  {note.words}"
            yield from (f"{'':16}{line}" for line in note.receipt_lines())
