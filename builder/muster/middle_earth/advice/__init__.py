"""Advice on a Middle-earth list. Every figure in it comes from assessing a changed list."""

from muster.core.advice import Topic
from muster.core.language import Message
from muster.middle_earth.advice.formations import formation_tips
from muster.middle_earth.advice.kings import king_tips
from muster.middle_earth.advice.spending import spending_topic
from muster.middle_earth.rules.army import assess
from muster.middle_earth.rules.files import EarthList
from muster.middle_earth.rules.terms import EarthSetting


def advise(choices: EarthList, setting: EarthSetting) -> list[Topic]:
    army = assess(choices, setting)
    kings = king_tips(choices, setting, army)
    formations = formation_tips(choices, setting, army)
    return [
        Topic("kings", Message("earth.advice-kings"), kings, Message("earth.advice-no-king")),
        spending_topic(choices, setting, army),
        Topic("formations", Message("earth.formations"), formations, Message("earth.advice-no-formation")),
    ]
