from muster.campaign.flags import CampaignFlags, FactForm

PLUGIN = CampaignFlags({"loot": FactForm("A")})
