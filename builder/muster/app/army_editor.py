"""An army of a campaign in the ordinary list editor, where saving records an event."""

from pathlib import Path

from muster.app import campaigns
from muster.app.drafts import ArmyInCampaign, Draft, LeftDraft
from muster.app.editor import ListEditor
from muster.campaign.commands import RefitArmy
from muster.campaign.company import AnyCompany
from muster.core.paths import real_path


class ArmyEditor(ListEditor):
    army: ArmyInCampaign

    def __init__(self, path: Path, key: str, draft: Draft | None = None) -> None:
        company = campaigns.open_campaign(path).active(key)
        super().__init__(company.document(), draft, saved=True)
        self._path = path
        self.army = self._standing(company)

    @classmethod
    def resuming(cls, left: LeftDraft, army: ArmyInCampaign) -> "ArmyEditor":
        editor = cls(Path(army.campaign), army.army, left.draft)
        choices = left.document().choices.changed(limit=editor.document.choices.limit)
        editor.document, editor.army = editor.document.choosing(choices), army
        return editor

    def record(self) -> campaigns.Outcome:
        outcome = campaigns.record(self._path, RefitArmy(self.army.army, self.document, self.army.before))
        company = outcome.campaign.armies[self.army.army]
        self.army = self._standing(company)
        self._start_afresh(company.document())
        return outcome

    def _standing(self, company: AnyCompany) -> ArmyInCampaign:
        return ArmyInCampaign(campaign=str(real_path(self._path)), army=company.id, before=company.counts())
