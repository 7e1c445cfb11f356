"""What an organiser can enter for a Middle-earth army."""

from muster.campaign.flags import CampaignFlags, FactForm, OrderArgument, OrderForm
from muster.core.text.language import Message

_STAT = OrderArgument("stat", "stat", Message("middle-earth-campaign.stat"))

PLUGIN = CampaignFlags(
    {"banners": FactForm("A")}, {"advance": OrderForm(needs_unit=True, arguments=(_STAT,))}
)
