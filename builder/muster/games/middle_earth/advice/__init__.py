"""Advice on a Middle-earth list. Every figure in it comes from assessing a changed list."""

from muster.games.middle_earth.advice.formations import formation_tips
from muster.games.middle_earth.advice.kings import king_tips
from muster.games.middle_earth.advice.spending import cuts, idle_officers, spending_tips
from muster.games.middle_earth.rules.army import Army
from muster.lists.advice import Tip, Topic, savings_topics, spending_topic
from muster.text.language import Message


def advise(army: Army) -> list[Topic]:
    no_king = Message("middle-earth.advice-no-king")
    no_formation = Message("middle-earth.advice-no-formation")
    idle = [Tip(each.words, result=each.result) for each in idle_officers(army)]
    return [
        *savings_topics(army, cuts(army), army.with_choices),
        Topic("kings", Message("middle-earth.advice-kings"), king_tips(army), no_king),
        spending_topic(army, lambda left: spending_tips(army, left)),
        Topic("formations", Message("middle-earth.formations"), formation_tips(army), no_formation),
        *([Topic("officers", Message("middle-earth.advice-officers"), idle)] if idle else []),
    ]
