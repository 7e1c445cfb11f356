"""The battle form: entering a result, or correcting one."""

from contextlib import suppress
from datetime import date

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from muster import limits
from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.battles.accounts import Score, winner_first
from muster.campaign.battles.commands import RecordBattle, Sides
from muster.campaign.battles.dates_and_scores import to_date
from muster.campaign.battles.loss_offers import LossOffer, LossOffers
from muster.campaign.battles.losses import Loss
from muster.campaign.state import Campaign
from muster.files.fields import to_whole
from muster.text.findings import MusterError, refusal
from muster.text.language import joined, t
from muster.ui.web.forms import as_posted, posted_values, typed, typed_label
from muster.ui.web.recording import opened, record_battle
from muster.ui.web.session import session

blueprint = Blueprint("battles", __name__, url_prefix="/campaigns/<file>/battle")
_SIDES = ("a", "b")


class BattleForm:
    """The form as the request leaves it.

    The address names any battle to `correct`, and the armies of each side, `a` and `b`. The form is drawn
    again from what it posted, after a change of armies as after a refusal, so nothing typed is lost.
    """

    def __init__(self, campaign: Campaign) -> None:
        name = request.args.get("correct")
        self.recorded = campaign.fought(name) if name else None
        self.old = self.recorded.battle if self.recorded else None
        self.campaign = campaign
        ids = self._ids_by_side()
        self.then = campaign.before(self.recorded.number) if self.recorded else self._before_new_result(ids)
        self.sides = {side: [*map(self.then.army, keys)] for side, keys in zip(_SIDES, ids, strict=True)}
        self.offers = {
            army.id: LossOffers(army, self.sides[other], self.old)
            for side, other in (_SIDES, _SIDES[::-1])
            for army in self.sides[side]
        }
        self._first_values = self._values_at_first()

    def _ids_by_side(self) -> Sides:
        source = request.form if "a" in request.form else request.args
        named = [[key for key in dict.fromkeys(source.getlist(side)) if key] for side in _SIDES]
        return self.old.both_sides if self.old and not any(named) else named

    def _before_new_result(self, ids: Sides) -> Campaign:
        """Return the campaign against which damage is typed. Its table may already have a result."""
        with suppress(MusterError):  # The sides or the date are not settled yet.
            name, day = request.values.get("name", ""), typed("date", "", to_date)
            result = RecordBattle(name, ids, day=day, extra="extra" in request.form)
            return result.campaign_then(self.campaign)
        return self.campaign

    def _values_at_first(self) -> dict[str, object]:
        values: dict[str, object] = {"events": self.campaign.revision}
        if self.recorded is None:
            name = request.args.get("name") or self.campaign.usual_battle_name()
            return values | {"name": name, "date": date.today()}
        old = self.recorded.battle
        values |= {"date": old.date, "scenario": old.scenario, "result": "" if old.winner else "draw"}
        for side, armies in self.sides.items():
            if any(army.id == old.winner for army in armies):
                values["result"] = side
            for ids, points in zip(old.both_sides, old.score or (), strict=False):
                if armies and armies[0].id in ids:
                    values[f"score-{side}"] = points
        return values

    def value(self, box: str) -> object:
        """Return what a box holds: what was typed into it, or else what it starts with."""
        return request.form.get(box, self._first_values.get(box, ""))

    def side_name(self, side: str) -> str:
        return joined((army.label for army in self.sides[side]), " + ") or t(f"web.side-{side}")

    @property
    def is_ready(self) -> bool:
        """Whether each side has an army, and none is on both."""
        return all(self.sides.values()) and len(self.offers) == sum(map(len, self.sides.values()))

    @property
    def is_outdated(self) -> bool:
        """Whether someone else has corrected the same battle since the form was opened."""
        changed_by = self.recorded.changed_by if self.recorded else None
        seen = request.form.get("events", self.campaign.revision, int)
        return changed_by is not None and changed_by > seen

    def command(self) -> RecordBattle:
        result = request.form.get("result")
        if not all(self.sides.values()):
            raise refusal("web.choose-sides")
        if result not in (*_SIDES, "draw"):
            raise refusal("web.choose-result")
        if self.is_outdated and request.form.get("replacing", type=int) != self.campaign.revision:
            raise refusal("campaign.corrected-meanwhile")
        ids = [[army.id for army in armies] for armies in self.sides.values()]
        sides, score = winner_first(ids, "lost" if result == "b" else "won", self._score())
        return RecordBattle(
            self.old.name if self.old else typed_label("name", t("campaign.slip-battle")),
            sides,
            drawn=result == "draw",
            losses={
                army.id: self._losses(army, won=side == result)
                for side, armies in self.sides.items()
                for army in armies
            },
            correcting=self.old is not None,
            day=typed("date", t("campaign.slip-date"), to_date),
            scenario=typed_label("scenario", t("campaign.slip-scenario")) or ("" if self.old else None),
            score=score,
            extra="extra" in request.form,
            revision=self.campaign.revision,
        )

    def _score(self) -> Score | None:
        first, second = (
            typed(f"score-{side}", t("web.score-of", name=self.side_name(side)), _to_points)
            for side in _SIDES
        )
        if first is None and second is None:
            return None
        if first is None or second is None:
            raise refusal("web.needs-both-scores")
        return first, second

    def _losses(self, army: AnyCampaignArmy, *, won: bool) -> list[Loss]:
        offers = self.offers[army.id]
        if not offers.are_needed:
            return []
        asked = [*offers.losses(), offers.left_behind(), *(offers.gains() if won else [])]
        return [
            loss for offer in asked for loss in offer.make(**posted_values(offer, box_prefix(army, offer)))
        ]


def _to_points(text: str) -> int:
    return to_whole(text, 0, limits.NUMBER)


def box_prefix(army: AnyCampaignArmy, offer: LossOffer) -> str:
    return f"{army.id}:{offer.key}:"


@blueprint.route("", methods=["GET", "POST"])
def enter(file: str) -> ResponseReturnValue:
    """Show the form, and record the battle that it posts unless it asks to `redraw` for other armies."""
    form = BattleForm(opened(file))
    if request.method == "POST" and "redraw" not in request.form:
        try:
            return record_battle(file, form.command(), request.args.get("after", ""))
        except MusterError as problem:
            session().refuse(problem)
    return render_template(
        "campaigns/battle.html", file=file, form=form, box_prefix=box_prefix, as_posted=as_posted
    )
