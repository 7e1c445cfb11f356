"""Sandstorm in a campaign."""

from muster.campaign.company import CampaignPlugin
from muster.sandstorm.campaign.company import SandstormCompany

PLUGIN = CampaignPlugin(SandstormCompany)
