"""Middle-earth in a campaign."""

from muster.campaign.company import CampaignPlugin
from muster.middle_earth.campaign.company import MiddleEarthCompany

PLUGIN = CampaignPlugin(MiddleEarthCompany)
