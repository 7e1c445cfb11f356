"""Advice on a Middle-earth list. Every figure in it comes from assessing a changed list."""

from muster.core.model.advice import Topic
from muster.core.text.language import Message
from muster.middle_earth.advice.formations import formation_tips
from muster.middle_earth.advice.kings import king_tips
from muster.middle_earth.advice.spending import spending_topic
from muster.middle_earth.rules.army import assess
from muster.middle_earth.rules.files import MiddleEarthList
from muster.middle_earth.rules.terms import MiddleEarthContext


def advise(choices: MiddleEarthList, context: MiddleEarthContext) -> list[Topic]:
    army = assess(choices, context)
    kings = king_tips(choices, context, army)
    formations = formation_tips(choices, context, army)
    return [
        Topic("kings", Message("middle-earth.advice-kings"), kings, Message("middle-earth.advice-no-king")),
        spending_topic(choices, context, army),
        Topic(
            "formations",
            Message("middle-earth.formations"),
            formations,
            Message("middle-earth.advice-no-formation"),
        ),
    ]
