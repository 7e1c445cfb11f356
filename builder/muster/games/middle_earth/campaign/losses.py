"""What a Middle-earth army reports of a battle: its casualties, and the banners that it captured."""

from collections.abc import Iterator, Sequence

from muster.campaign.armies.army import AnyCampaignArmy, ArmyInBattle
from muster.campaign.battles.losses import CASUALTIES, LossKind, PossibleLoss
from muster.campaign.storage.events import Report
from muster.files.fields import Whole
from muster.games.middle_earth.rules.army import Army
from muster.text.language import Message


class MiddleEarthReport(Report):
    banners: Whole = 0


def banners_in(army: Army) -> int:
    options = army.catalog.options
    return sum(
        model.count for model in army.models for key in model.all_held if options[key].kind == "banner"
    )


def _banners_fielded(armies: Sequence[AnyCampaignArmy]) -> int:
    return sum(banners_in(army.assessed()) for army in armies)


def _banners(army: AnyCampaignArmy, foes: Sequence[AnyCampaignArmy]) -> Iterator[PossibleLoss]:
    carried = _banners_fielded(foes)
    why = (
        "middle-earth-campaign.only-so-many-banners" if carried else "middle-earth-campaign.no-banner-to-take"
    )
    label = Message("middle-earth-campaign.loss-banners", army=army.label)
    yield PossibleLoss(label, carried, Message(why, army=army.title, carried=carried))


def doubtful_banners(
    side: Sequence[ArmyInBattle], foes: Sequence[ArmyInBattle], battle: str
) -> Iterator[tuple[AnyCampaignArmy, Message]]:
    """Point out a stored battle in which more banners were captured than the enemy fielded."""
    claims = {army: report.banners for army, _, report in side if isinstance(report, MiddleEarthReport)}
    taken = sum(claims.values())
    if taken and taken > (carried := _banners_fielded([foe.fielded for foe in foes])):
        key = "middle-earth-campaign.too-many-banners" if carried else "middle-earth-campaign.no-such-banner"
        yield max(claims, key=claims.__getitem__), Message(key, battle=battle, n=taken, carried=carried)


# By the rule text, a captured banner doubles the experience, and only the victorious army gains any.
LOSS_KINDS = (CASUALTIES, LossKind("banners", "A", _banners, for_winners=True))
