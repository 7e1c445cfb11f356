"""The offers that ask what befell an army in a battle, for the questionnaire and the battle form."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from muster.campaign.armies.army import AnyCampaignArmy
from muster.campaign.armies.wording import campaign_words
from muster.campaign.battles.accounts import available, checked_losses, fielded_in
from muster.campaign.battles.losses import RESERVES, Loss, LossKind, PossibleLoss, as_losses, loss_counts
from muster.campaign.storage.events import Battle, Report
from muster.files.fields import FieldError
from muster.offers import CountsField, Offer, OfferField, TextField, WholeField
from muster.text.findings import MusterError
from muster.text.language import Message, Words

LossOffer = Offer[list[Loss]]
_WHOLE = "all"  # The name of a row that is about no one unit or part.


class LossOffers:
    """What to ask about one army. The fields start from what `old`, a battle being corrected, says of it."""

    def __init__(
        self, army: AnyCampaignArmy, foes: Sequence[AnyCampaignArmy] = (), old: Battle[Report] | None = None
    ) -> None:
        self._fielded = fielded_in(army, old)
        self.army = available(army, self._fielded)
        self._foes = [available(foe, fielded_in(foe, old)) for foe in foes]
        self._earlier = army.losses_in(old.reports[army.id]) if old and army.id in old.reports else []
        self._counts = loss_counts(self._earlier)

    @property
    def are_needed(self) -> bool:
        """Whether anything that befalls the army matters. In a tournament, it may not."""
        return self.army.takes_reports or bool(self._earlier)

    def losses(self) -> list[LossOffer]:
        """Return an offer for each unit if the game takes typed lines, or else for each kind of loss."""
        kinds = [kind for kind in self.army.loss_kinds if not kind.for_winners]
        typed, labels = self.army.typed_lines(self._earlier), self.army.unit_labels()
        lines = [self._unit_offer(unit, labels[unit], *line) for unit, line in typed.items()]
        return lines + self._kind_offers([kind for kind in kinds if not (lines and kind.depth)])

    def gains(self) -> list[LossOffer]:
        """Return what is asked of winners alone, such as captured banners."""
        return self._kind_offers([kind for kind in self.army.loss_kinds if kind.for_winners])

    def left_behind(self) -> LossOffer:
        """Return the offer to field only part of the army. It gives only the units whose number changes."""
        possible, fielded = list(RESERVES.possible(self.army, ())), self._fielded.units
        was = {each.unit: each.most - fielded.get(each.unit, 0) for each in possible}

        def make(count: Mapping[str, int]) -> list[Loss]:
            changed = (unit for unit in was if count.get(unit, 0) != was[unit])
            return [Loss(what=RESERVES.what, count=count.get(unit, 0), unit=unit) for unit in changed]

        rows = [self._row(RESERVES, each, each.unit, was[each.unit]) for each in possible]
        return self._offer(RESERVES, make, rows)

    @cached_property
    def _possible(self) -> dict[str, list[PossibleLoss]]:
        """By kind. What can no longer be lost has no field."""
        return {
            kind.what: [each for each in kind.possible(self.army, self._foes) if each.most]
            for kind in self.army.loss_kinds
        }

    def _words(self, entry: str, **params: object) -> Message:
        return campaign_words(self.army.game.id, entry, **params)

    def _row(
        self, kind: LossKind, possible: PossibleLoss, name: str, default: int | None = None
    ) -> WholeField:
        if default is None:
            default = self._counts[kind.what, possible.unit, possible.part]
        question = Message(
            "campaign.ask-how-many", name=possible.label, what=self._words(f"loss-{kind.what}")
        )
        return WholeField(
            name, possible.label, default=min(default, possible.most), high=possible.most, question=question
        )

    def _offer(
        self, kind: LossKind, make: Callable[..., list[Loss]], rows: Sequence[WholeField]
    ) -> LossOffer:
        label = self._words(f"loss-{kind.what}")
        question = Message("common.pair", label=self.army.label, value=label)
        return Offer(kind.what, label, make, [CountsField("count", label, rows=rows, question=question)])

    def _kind_offers(self, kinds: Sequence[LossKind]) -> list[LossOffer]:
        return [self._kind_offer(kind) for kind in kinds if self._possible[kind.what]]

    def _kind_offer(self, kind: LossKind) -> LossOffer:
        possible = self._possible[kind.what]
        if kind.depth == 0:
            label, default = possible[0].label, self._counts[kind.what, "", ""]
            field = WholeField("count", label, default=min(default, possible[0].most), high=possible[0].most)
            return Offer(kind.what, label, lambda count: [Loss(what=kind.what, count=count)], [field])
        places = {".".join(filter(None, [each.unit, each.part])): each for each in possible}

        def make(count: Mapping[str, int]) -> list[Loss]:
            return as_losses(
                {(kind.what, places[name].unit, places[name].part): n for name, n in count.items()}
            )

        return self._offer(kind, make, [self._row(kind, each, name) for name, each in places.items()])

    def _unit_offer(self, unit: str, label: Words, written: str, example: Words) -> LossOffer:
        """Return an offer whose first field is the unit's typed line. The others say the same box by box."""
        earlier = [loss for loss in self._earlier if loss.unit == unit]
        question = Message(
            "campaign.line-again" if written else "campaign.line-new",
            army=self.army.label,
            name=label,
            example=example,
        )
        line = TextField(
            "line",
            label,
            default=written,
            question=question,
            hint=Message("web.for-example", example=example),
            check=partial(self._checked_line, unit, written),
        )
        boxes = list(self._unit_boxes(unit))

        def make(line: str, **counts: Mapping[str, int]) -> list[Loss]:
            """Return the line's losses. A box that was changed overrules what it says of the same thing."""
            told = loss_counts(earlier if line == written else self.army.read_line(unit, line))
            for field in boxes:
                for row in field.rows:
                    if (count := counts[field.name].get(row.name, 0)) != row.default:
                        told[field.name, unit, "" if row.name == _WHOLE else row.name] = count
            return as_losses(told)

        fields: list[OfferField] = [line, *boxes]
        return Offer(f"unit-{unit}", label, make, fields)

    def _unit_boxes(self, unit: str) -> Iterator[CountsField]:
        for kind in self.army.loss_kinds:
            own = (each for each in self._possible[kind.what] if each.unit == unit)
            if rows := [self._row(kind, each, each.part or _WHOLE) for each in own]:
                yield CountsField(kind.what, self._words(f"loss-{kind.what}"), rows=rows)

    def _checked_line(self, unit: str, written: str, text: str) -> str:
        try:
            if text != written:
                checked_losses(self.army, self._foes, self.army.read_line(unit, text))
        except MusterError as problem:
            raise FieldError("common.words", words=[finding.words for finding in problem.findings]) from None
        return text
