"""A campaign as the JSON objects that scripts read."""

from muster.campaign.battles.records import RESULTS, RecordedBattle
from muster.campaign.notices import notices, price_notices
from muster.campaign.rounds.schedule import Round
from muster.campaign.standings import Standing, side_score, standings
from muster.campaign.state import Campaign
from muster.resources import Table


def campaign_json(campaign: Campaign) -> Table:
    rows = {row.army.id: row for row in standings(campaign)}
    score = side_score(campaign)
    return {
        "game": campaign.game.id,
        "name": campaign.name,
        "tournament": campaign.tournament,
        "upkeep": list(campaign.upkeep),
        "armies": [_army_json(rows[key]) for key in campaign.armies],
        "standings": [row.army for row in campaign.bulletin.standings] if campaign.bulletin else list(rows),
        "sides": score and {"wins": {side.key: count for side, count in score.wins}, "draws": score.draws},
        "rounds": [round_json(each) for each in campaign.rounds],
        "battles": [_battle_json(fought) for fought in campaign.battles.values()],
        "notices": [str(notice) for notice in (*price_notices(campaign), *notices(campaign))],
    }


def round_json(drawn: Round) -> Table:
    tables = [list(table.armies) for table in drawn.tables]
    return {"round": drawn.number, "tables": tables, "bye": drawn.bye} | (
        {"absent": drawn.absent} if drawn.absent else {}
    )


def _battle_json(fought: RecordedBattle) -> Table:
    battle = fought.battle
    return {
        "name": battle.name,
        "date": battle.date,
        "armies": battle.armies,
        "winner": battle.winner,
        "sides": battle.both_sides,
        "winners": battle.both_sides[0] if battle.winner else [],
        "score": battle.score,
        "scenario": battle.scenario or None,
        "round": fought.round or None,
        "extra": battle.extra,
        "forfeit": battle.forfeit,
    }


def _army_json(row: Standing) -> Table:
    army = row.army
    return {
        "id": army.id,
        "name": army.name,
        "player": army.player or None,
        "side": army.side.key if army.side else None,
        "place": row.place,
        **army.standing_json(),
        "limit": None if army.limit is None else str(army.limit),
        "purse": None if army.purse is None else str(army.purse),
        "strength": str(army.strength_now()),
        **{key: army.results[key] for key in RESULTS},
        "byes": row.byes,
        "scored": row.scored,
        "conceded": row.conceded,
        "opposition": str(row.opposition),
        "retired": army.retired,
        "units": [
            {"id": unit, "count": count, **army.unit_json(unit)} for unit, count in army.counts().items()
        ],
    }
