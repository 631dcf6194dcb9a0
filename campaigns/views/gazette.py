"""A turn's gazette, and its map as a picture for link previews."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaigns.game_type import CAMPAIGN_TYPE
from campaigns.gazette.issue import Issue
from campaigns.presenters import chronicle
from campaigns.presenters.page import CampaignPage
from campaigns.presenters.stories import turn_stories
from campaigns.views.pages import CampaignView
from core.accounts.access import open_to_all
from core.ui.links import link_to

DAY = 24 * 3600


class GazetteView(CampaignView):
    template, http_method_names = "chronicle/page", ["get", "head"]

    def context(self, page: CampaignPage) -> dict[str, Any]:
        if self.kwargs.get("serial", 0) > page.board.serial:
            raise Http404
        context = chronicle.turn_context(page, self.kwargs.get("serial"))
        shared = [page.game.spectator_key, context["serial"]]
        return context | {
            "stories": turn_stories(self.request, page, context["serial"]),
            "link": link_to(self.request, reverse("campaigns:watch_turn", args=shared)),
            "picture": link_to(self.request, reverse("campaigns:watch_picture", args=shared)),
        }


@open_to_all
@require_safe
def picture(request: HttpRequest, key: str, serial: int) -> HttpResponse:
    page = CAMPAIGN_TYPE.as_spectator(key)
    if serial > page.board.serial:
        raise Http404
    issue = Issue(page.game, page.board, serial)
    response = HttpResponse(issue.png(), content_type="image/png")
    if not issue.under_way:
        patch_cache_control(response, private=True, max_age=DAY)
    return response
