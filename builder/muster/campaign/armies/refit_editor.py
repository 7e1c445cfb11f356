"""An army of a campaign in the ordinary list editor, where saving records an event."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Self

from muster.campaign import recording
from muster.campaign.armies.refit_merging import merged
from muster.campaign.armies.refits import RefitArmy, RefitClash
from muster.campaign.reports.outcomes import Outcome
from muster.campaign.storage.events import HeldPrices
from muster.campaign.storage.ledger import open_campaign
from muster.files.paths import real_path
from muster.lists.assessment import Line, total_of
from muster.lists.choices import ListFile
from muster.lists.drafts import ArmyInCampaign, Draft, LeftDraft
from muster.lists.editor import ListEditor
from muster.text.findings import MusterError
from muster.text.language import Message, Words


class ArmyEditor(ListEditor):
    """Edits a copy of an army's list. `army` says which, and what the player started from."""

    army: ArmyInCampaign

    def __init__(self, path: Path, key: str, draft: Draft | None = None) -> None:
        self._path = path
        self._recorded = open_campaign(path).changeable(key)
        super().__init__(self._recorded.document(), draft, saved=True)
        self.army = self._starting_point()

    @classmethod
    def resuming(cls, left: LeftDraft, army: ArmyInCampaign) -> Self:
        """Return the editor of a refit that a draft holds, brought up to date with its campaign."""
        editor = cls(Path(army.campaign), army.army, left.draft)
        editor.army = army
        editor._carry_over(left.document().choices)
        return editor

    def changed_units(self) -> list[Words]:
        """Return the names of the units that the refit recruits, changes or dismisses."""
        recorded, edited = self._recorded.document(), self.document
        same = {unit.key for unit in edited.choices.units if unit in recorded.choices.units}
        names = {unit.id: unit.name for each in (recorded, edited) for unit in each.assess().units}
        return [name for unit, name in names.items() if unit not in same]

    @property
    def purse(self) -> Fraction | None:
        return self._recorded.purse

    @property
    def held_prices(self) -> HeldPrices:
        return self._recorded.held_prices

    def receipt(self) -> list[Line]:
        """Return what recording the refit would take from the purse, or give back."""
        with suppress(MusterError):  # Recording it says why it is refused.
            return self._recorded.refit_receipt(self.document)
        return []

    def purse_words(self) -> Words:
        """Say what the refit costs and leaves, if the army has a purse."""
        if self.purse is None:
            return ""
        change = total_of(self.receipt())
        key = "upkeep.refit-leaves" if self.purse + change >= 0 else "upkeep.refit-lacks"
        return Message(key, purse=self.purse, change=change, n=abs(self.purse + change))

    def follow_campaign(self) -> None:
        """Take the army's present limit, prices and damage, and keep the unrecorded changes on top."""
        self._reread()
        self._carry_over(self.document.choices)

    def record(self) -> Outcome:
        """Record the refit, and keep what was recorded meanwhile.

        A clash between the two is refused once, so that the player can look.
        """
        command = RefitArmy(self.army.army, self.document, self.army.before, self.army.base)
        try:
            outcome = recording.record(self._path, command)
        except RefitClash:
            self._reread()
            self._carry_over(self.document.choices, despite_clashes=True)
            raise
        self._recorded = outcome.campaign.armies[self.army.army]
        self.army = self._starting_point()
        self._start_afresh(self._recorded.document())
        return outcome

    def _reread(self) -> None:
        self._recorded = open_campaign(self._path).army(self.army.army)

    def _carry_over(self, edited: ListFile, *, despite_clashes: bool = False) -> None:
        """Start again from the recorded army, with the player's changes as one step to undo.

        Changes that clash with the recorded ones keep their old starting point, for `record` to tell of them.
        """
        both = merged(self.army.base, edited, self._recorded.choices) if self.army.base else None
        if both and (despite_clashes or not both.clashes):
            edited, self.army = both.choices, self._starting_point()
        recorded = self._recorded.document()
        self._start_afresh(recorded, recorded.with_choices(edited.changed(limit=self._recorded.limit)))

    def _starting_point(self) -> ArmyInCampaign:
        army = self._recorded
        return ArmyInCampaign(
            campaign=str(real_path(self._path)),
            army=army.id,
            before=army.counts(),
            base=army.choices.stored(),
        )
