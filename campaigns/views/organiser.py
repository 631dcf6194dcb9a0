"""The organiser's powers, their record, and the election of another."""

from typing import Any

from django.http import Http404

from campaigns.forms.club import ORGANISER_FORMS, CorrectArmyForm
from campaigns.forms.seats import RemovePartnerForm
from campaigns.presenters.page import CampaignPage
from campaigns.views.pages import CampaignView

ORGANISING = ("organiser", "organiser-vote", "seat", "honour")
AWARDS = ("campaign.honour.awarded", "campaign.honour.taken")


class OrganiserView(CampaignView):
    template, forms = "organiser", (*ORGANISER_FORMS, RemovePartnerForm)

    def context(self, page: CampaignPage) -> dict[str, Any]:
        lines = reversed(page.read_log(kinds=ORGANISING))
        return {"acts": [line for line in lines if line.kind != "honour" or line.message.code in AWARDS]}


class CorrectArmyView(CampaignView):
    template, forms = "correct_army", (CorrectArmyForm,)

    def about(self, page: CampaignPage) -> int:
        clan: int = self.kwargs["clan"]
        if not page.seen.is_organiser or clan >= len(page.names):
            raise Http404
        return clan

    def context(self, page: CampaignPage) -> dict[str, Any]:
        return {"side": self.about(page)}
