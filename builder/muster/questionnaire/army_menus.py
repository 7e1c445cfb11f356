"""Refitting an army of a campaign."""

from muster.app.army_editor import ArmyEditor
from muster.ask.asker import Asker
from muster.core.text.language import t
from muster.questionnaire.list_menus import ListMenus


class ArmyMenus(ListMenus):
    editor: ArmyEditor

    def __init__(self, ask: Asker, editor: ArmyEditor) -> None:
        super().__init__(ask, editor)

    def save(self) -> bool:
        if self.editor.unsaved:
            self.ask.farewell += self.editor.record().lines
            self.ask.notice = t("menu.recorded")
        else:
            self.ask.notice = t("campaign.unchanged")
        return True
