"""A pilot's record, and his promotion. With a purse that has to be earned, by battles and kills."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING

from muster.campaign.armies.army import GameOrder, OrderOffer
from muster.campaign.armies.wording import HeroRecord
from muster.campaign.storage.events import LedgerPosition
from muster.files.fields import Key, Whole
from muster.games.sandstorm.offers.workshop import piloting_field, rank_field
from muster.games.sandstorm.rules.design import RANKS, Pilot, Rank, rank_name
from muster.games.sandstorm.rules.files import SandstormList
from muster.games.sandstorm.rules.force import Force, assess, distinct_names, pilot_words
from muster.games.sandstorm.rules.machines import Machine
from muster.offers import Alternative, OfferField, OneOfField, SeveralOfField, Values
from muster.resources import Table
from muster.text.findings import Finding, MusterError, refusal
from muster.text.language import Message, Words

if TYPE_CHECKING:
    from muster.games.sandstorm.campaign.army import SandstormCampaignArmy

# In a unit's service record: the points of Piloting that its pilot has earned, what his promotions have
# added to its price, and the kills that were his stand-in's.
TRAINED, EARNED, STAND_IN_KILLS = "trained", "earned", "stand-in-kills"


def pilot_records(army: "SandstormCampaignArmy") -> Iterator[HeroRecord]:
    """Yield the records of the mechs' pilots, and of any other unit that has a kill."""
    machines = army.assessed().machines
    names, serving = distinct_names(machines), {machine.id: machine for machine in machines}
    for unit in dict.fromkeys([*serving, *army.state.service]):
        machine, kills = serving.get(unit), army.pilot_kills(unit)
        honours: list[Words] = [Message("sandstorm-campaign.harm-kills", n=kills)] if kills else []
        if machine and not machine.chassis:
            pilot = machine.unit.pilot
            honours += [Message("sandstorm-upkeep.wounded")] if unit in army.state.wounded else []
            record = army.record_of(unit, [rank_name(pilot.rank), *honours])
            yield replace(record, name=f"{pilot.name} ({names[unit]})" if pilot.name else names[unit])
        elif kills:
            yield army.record_of(unit, honours)


class Promotion(GameOrder):
    """Sets a pilot's rank and Piloting. Given neither, he takes the next rank."""

    arguments = ("--piloting", "--rank")

    unit: Key
    rank: Rank
    piloting: Whole

    @classmethod
    def offer(cls, army: "SandstormCampaignArmy", today: Force, unit: str) -> OrderOffer[Table]:
        if (machine := army.machine_alone(unit)) is None:
            return OrderOffer(unit, unit, dict, refused=Message("sandstorm-campaign.incomplete", unit=unit))
        held, name = machine.unit.pilot.rank, distinct_names(today.machines)[unit]
        ranks, skills = _within_reach(army, machine)
        following = next((rank for rank in ranks if RANKS.index(rank) > RANKS.index(held)), None)
        unchanged = Alternative("", Message("sandstorm-campaign.unchanged"), str(machine.piloting))

        def fields(values: Values) -> Iterator[OfferField]:
            yield OneOfField(
                "piloting",
                piloting_field(machine).label,
                alternatives=[unchanged, *(Alternative(skill, str(skill)) for skill in skills)],
                default=skills[-1] if army.has_purse and skills and not following else "",
            )
            usual = held if values["piloting"] or not following else following
            field = rank_field(usual)
            yield replace(field, alternatives=[each for each in field.alternatives if each.value in ranks])

        def make(piloting: int | str, rank: str) -> Table:
            if not piloting and rank == held == RANKS[-1]:
                raise refusal("sandstorm-campaign.highest-rank", unit=unit)
            return {"unit": unit, "rank": rank, "piloting": piloting or machine.piloting}

        return OrderOffer(
            unit,
            name,
            make,
            fields,
            verb=Message("sandstorm-campaign.verb-promote"),
            aside=pilot_words(machine),
            refused="" if following or skills else _not_earned(army, unit, name),
            is_pressing=False,
        )

    def assessed_after(self, army: "SandstormCampaignArmy") -> Force:
        document = army.document()
        return assess(self._promoted(document.choices), document.context)

    def _promoted(self, choices: SandstormList) -> SandstormList:
        old = choices.unit(self.unit)
        return choices.replacing(old.changed(pilot=old.pilot.changed(rank=self.rank, piloting=self.piloting)))

    def apply(self, army: "SandstormCampaignArmy", moment: LedgerPosition) -> None:
        army.require(self.unit)
        before = army.machine_alone(self.unit) if army.has_purse else None
        if before and moment.lenient:  # A correction may have taken back the battles or the kills.
            ranks, skills = _within_reach(army, before)
            if self.rank not in ranks or self.piloting not in (before.piloting, *skills):
                raise refusal("common.words", words=_not_earned(army, self.unit, army.name_of(self.unit)))
        army.choices = self._promoted(army.choices)
        rank = rank_name(self.rank)
        army.note(moment, "sandstorm-campaign.promoted", self.unit, rank=rank, piloting=self.piloting)
        if before and (alone := army.assessed_alone(self.unit)):
            # The limit rises with its price, so that a promotion never pushes a unit into reserve.
            rise = max(0, ceil(alone.total - army.price_of(self.unit)))
            army.add_to_record(self.unit, {EARNED: rise, TRAINED: self.piloting - before.piloting})
            army.reprice(army.worth.changed(each={self.unit: alone.total}))
            army.note(moment, "sandstorm-upkeep.limit-raised", self.unit, n=rise)


class EarnedPromotions(GameOrder):
    """Gives several pilots at once all that they have earned."""

    for_whole_army = True
    for_units = False
    needs_upkeep = True

    pilots: dict[Key, Pilot]  # By unit: the new rank and Piloting.

    @classmethod
    def offer(cls, army: "SandstormCampaignArmy", today: Force, unit: str) -> OrderOffer[Table]:
        names, earned, alternatives = distinct_names(today.machines), Table(), []
        for machine in today.machines:
            ranks, skills = _within_reach(army, machine)
            if ranks[1:] or skills:
                piloting = max(skills, default=machine.piloting)
                earned[machine.id] = {"rank": ranks[-1], "piloting": piloting}
                words = Message("sandstorm.pilot-skill", piloting=piloting, rank=rank_name(ranks[-1]))
                alternatives.append(
                    Alternative(machine.id, Message("common.pair", label=names[machine.id], value=words))
                )
        field = SeveralOfField(
            "units",
            Message("sandstorm-upkeep.who-is-promoted"),
            alternatives=alternatives,
            default=list(earned),
        )

        def make(units: Sequence[str]) -> Table:
            if not units:
                raise refusal("sandstorm-upkeep.nobody-ticked")
            return {"pilots": {key: earned[key] for key in units}}

        return OrderOffer(
            "",
            Message("sandstorm-upkeep.promotions"),
            make,
            [field],
            verb=Message("sandstorm-upkeep.verb-promote"),
            refused=""
            if earned
            else Message("sandstorm-upkeep.none-earned", rule=army.upkeep_words("ranks")),
        )

    def apply(self, army: "SandstormCampaignArmy", moment: LedgerPosition) -> None:
        """Promote each pilot. One whose promotion a correction has undone does not hold back the others."""
        lapsed: list[Finding] = []
        for unit, pilot in self.pilots.items():
            promotion = Promotion.model_construct(unit=unit, rank=pilot.rank, piloting=pilot.piloting)
            try:
                promotion.apply(army, moment)
            except MusterError as problem:
                lapsed += problem.findings
        if lapsed:
            raise MusterError(lapsed)


def _within_reach(army: "SandstormCampaignArmy", machine: Machine) -> tuple[Sequence[Rank], Sequence[int]]:
    """Return the ranks that a pilot may hold, his own among them, and the Piloting that he may take."""
    field = piloting_field(machine)
    if not army.has_purse:
        return RANKS, range(field.low, field.high + 1)
    record, kills = army.record_counts(machine.id), army.pilot_kills(machine.id)
    is_legend = record["battles"] >= army.rate("legend-battles") and kills >= army.rate("legend-kills")
    earned = 2 if is_legend else int(record["battles"] >= army.rate("veteran-battles"))
    held = RANKS.index(machine.unit.pilot.rank)
    points = kills // (army.rate("piloting-kills") or 1) - record[TRAINED]
    best = min(field.high, machine.piloting + points)
    return RANKS[held : max(held, earned) + 1], range(machine.piloting + 1, best + 1)


def _not_earned(army: "SandstormCampaignArmy", unit: str, name: str) -> Message:
    return Message(
        "sandstorm-upkeep.not-earned",
        name=name,
        battles=army.record_counts(unit)["battles"],
        kills=army.pilot_kills(unit),
        rule=army.upkeep_words("ranks"),
    )
