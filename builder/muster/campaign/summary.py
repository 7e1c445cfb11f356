"""A campaign as lines of text, and as the JSON object of the contract."""

from collections.abc import Iterator

from muster.campaign.company import AnyCompany
from muster.campaign.flags import campaign_words
from muster.campaign.state import Campaign
from muster.core.model.game import game_names
from muster.core.resources import Table
from muster.core.text.language import amount, joined, t

RESULTS = ("won", "drawn", "lost")


def standings_table(campaign: Campaign, *, ids: bool = False) -> list[list[str]]:
    """The titles, then a row for each army."""
    armies = campaign.standings()
    own = list(armies[0].standing()) if armies else []
    titles = [
        "",
        t("campaign.army"),
        *(str(campaign_words(campaign.game.id, f"column-{key}")) for key in (*RESULTS, *own, "strength")),
        t("common.limit"),
    ]
    rows = [
        [
            str(place),
            (t("common.name-and-id", name=army.name, id=army.id) if ids else army.name)
            + (f" ({t('campaign.has-retired')})" if army.retired else ""),
            *(str(army.results[key]) for key in RESULTS),
            *map(amount, (*army.standing().values(), army.strength_now())),
            "–" if army.limit is None else amount(army.limit),
        ]
        for place, army in enumerate(armies, 1)
    ]
    return [titles, *rows]


def overview(campaign: Campaign, width: int | None = None) -> Iterator[str]:
    """Given a width, the armies' names give way so that no figure is cut."""
    battles = t("campaign.battle-count", n=len(campaign.battles))
    yield joined([campaign.name, game_names()[campaign.game.id], battles], " · ")
    table = standings_table(campaign, ids=width is None)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    if width:
        widths[1] = max(4, min(widths[1], width - sum(widths) + widths[1] - 2 * (len(widths) - 1)))
    for place, name, *figures in table:
        name = name if len(name) <= widths[1] else name[: widths[1] - 1] + "…"
        yield "  ".join([place.rjust(widths[0]), name.ljust(widths[1]), *map(str.rjust, figures, widths[2:])])
    yield from notices(campaign)


def notices(campaign: Campaign) -> Iterator[str]:
    for army in campaign.standings():
        yield from (
            t("common.pair", label=army.name, value=words)
            for words in ([] if army.retired else army.status())
        )
    yield from (str(note.words) for note in campaign.lapsed)
    if len({army.worth.flags for army in campaign.armies.values() if not army.retired}) > 1:
        yield t("campaign.rulings-differ")


def history(army: AnyCompany, unit: str | None = None) -> Iterator[str]:
    yield t("common.pair", label=army.name, value=army.called(unit)) if unit else army.name
    for note in army.history:
        if unit in (None, note.unit):
            yield f"{note.moment.number:>4}  {note.moment.date}  {note.words}"


def campaign_json(campaign: Campaign) -> Table:
    battles = [
        {"name": f.battle.name, "date": f.battle.date, "armies": f.battle.armies, "winner": f.battle.winner}
        for f in campaign.battles.values()
    ]
    return {
        "game": campaign.game.id,
        "name": campaign.name,
        "armies": [_army_json(army) for army in campaign.armies.values()],
        "standings": [army.id for army in campaign.standings()],
        "battles": battles,
        "notices": list(notices(campaign)),
    }


def _army_json(army: AnyCompany) -> Table:
    return {
        "id": army.id,
        "name": army.name,
        **army.standing_json(),
        "limit": None if army.limit is None else str(army.limit),
        "strength": str(army.strength_now()),
        **{key: army.results[key] for key in RESULTS},
        "retired": army.retired,
        "units": [
            {"id": unit, "count": count, **army.unit_json(unit)} for unit, count in army.counts().items()
        ],
    }
