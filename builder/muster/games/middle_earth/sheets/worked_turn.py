"""One turn between the first game's two armies, told with fixed dice and the figures of their rosters."""

from muster.catalog.distances import distance
from muster.games.middle_earth.rules.army import Army
from muster.games.middle_earth.rules.duels import roll_to_wound
from muster.games.middle_earth.rules.models import Model
from muster.paper.pages import Section
from muster.paper.reference import worked_turn_section
from muster.paper.style import Paper
from muster.text.language import t


def worked_turn(rohan: Army, isengard: Army, paper: Paper) -> list[Section]:
    """Return the turn, under the headings of the reference."""
    phases = _steps(rohan, isengard, paper.units).items()
    return [worked_turn_section(((t(f"middle-earth-sheet.group-{k}"), told) for k, told in phases), paper)]


def _steps(rohan: Army, isengard: Army, units: str) -> dict[str, list[str]]:
    good, evil = ({model.id: model for model in army.models} for army in (rohan, isengard))
    theoden, eomer, rider, archer = (good[key] for key in ("theoden", "eomer", "riders", "archers"))
    uruk, orc, crossbow = (evil[key] for key in ("shields", "spears", "crossbows"))

    def wounding(strength: int, target: Model) -> dict[str, object]:
        defence = target.stats.number("defence")
        roll = roll_to_wound(strength, defence, rohan.catalog)
        return {"strength": strength, "defence": defence, "roll": roll}

    def shot(key: str, shooter: Model, target: Model) -> str:
        weapon = shooter.shots[0]
        figures = {"range": distance(weapon.range, units), "shoot": shooter.stats.shown("shoot")}
        return _told(key, **figures, **wounding(weapon.strength, target))

    def duel(key: str, winner: Model, best: int, loser: Model, his_best: int, extra: int = 0) -> str:
        fight, his_fight = winner.stats.number("fight"), loser.stats.number("fight") + extra
        totals = {"total": best + fight, "his_total": his_best + his_fight}
        strikes = wounding(winner.stats.number("strength"), loser)
        return _told(key, best=best, fight=fight, his_best=his_best, his_fight=his_fight, **totals, **strikes)

    courage = theoden.stats.number("courage")
    return {
        "turn": [_told("priority")],
        "move": [
            _told("form-up", courage=courage, total=3 + 4 + courage),
            _told("charge", move=rider.rows[1].stats.shown_move(units)),
            _told("counter-charge", move=uruk.stats.shown_move(units)),
        ],
        "archery": [shot("bow", archer, crossbow), shot("crossbow", crossbow, archer)],
        "combat": [duel("rider", rider, 5, orc, 4), duel("hero", eomer, 4, uruk, 4, extra=1), _told("end")],
    }


def _told(step: str, **figures: object) -> str:
    return t(f"middle-earth-sheet.worked-{step}", **figures)
