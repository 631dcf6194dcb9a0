"""The campaign as the engine knows it."""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns import services
from campaigns.forms.base import troops_label
from campaigns.forms.setup import SetupForm
from campaigns.personal import CampaignParticipation
from campaigns.presenters.page import CampaignPage
from campaigns.rules.elements import FIGURES, TYPES
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.gathering import new_campaign
from campaigns.rules.settings import HOUSE_RULES
from campaigns.rules.state import State
from campaigns.rules.times import schedule
from campaigns.seating.access import page_for
from clubs.models import Member
from core.accounts.identity import find_player
from core.accounts.models import Player
from core.accounts.views import keep_your_place
from core.engine.game_type import GameType


class CampaignType(GameType[CampaignPage]):
    rules, presenter, title = CAMPAIGN, CampaignPage, _("Campaign")
    namespace, prefix, templates = "campaigns", "campaigns/", "campaigns"
    # One invitation serves the whole club, so it has a view of its own.
    paths = {"watch": "watch/{}<slug:key>/", "invitation": None, "rematch": None}
    participation = CampaignParticipation
    urlconf = "campaigns.urls"
    tab, order = "campaigns", 30

    def as_player(self, request: HttpRequest, game_id: str, lock: bool = False) -> CampaignPage:
        return page_for(request, game_id, lock)

    def home_pages(self, player: Player | None) -> list[CampaignPage]:
        return self.pages_of(player)

    def rules_context(self) -> dict[str, Any]:
        troops = {type: troops_label(type) for type in TYPES}
        return {"campaign_house_rules": HOUSE_RULES.values(), "elements": FIGURES, "troops": troops}

    def new_form(self, request: HttpRequest, data: QueryDict | None) -> SetupForm:
        player, member = find_player(request), _member(request, is_fresh=data is None)
        name = member.name if member else player.name if player else ""
        sent = () if data is None else (data, request.FILES)
        return SetupForm(*sent, initial={"name": name}, club=member.club if member else None)

    def new_context(self, request: HttpRequest, form: SetupForm) -> dict[str, Any]:
        context: dict[str, Any] = {"clubs": [member.club for member in _in_clubs(request)]}
        if not (plan := form.suggestion()):
            return context | {"plan": None}
        end = timezone.now() + timedelta(days=plan.days)
        return context | {"plan": plan, "end": end.date(), "schedule": schedule(plan.times)}

    def new_state(self, request: HttpRequest, form: SetupForm) -> State:
        given, plan = form.cleaned_data, form.plan()
        return new_campaign(given["title"], plan.map, plan.settings, plan.times, given["clan"])

    def create(self, request: HttpRequest, form: SetupForm, state: State, host: Player) -> HttpResponse:
        campaign = services.start(state, host, form.cleaned_data["name"], form.club)
        return keep_your_place(request, reverse("campaigns:game", args=[campaign.pk]))


def _in_clubs(request: HttpRequest) -> list[Member]:
    """The player's memberships, latest first, but for clubs that are only a campaign's."""
    if not (player := find_player(request)):
        return []
    return list(player.memberships.filter(club__is_silent=False).select_related("club").order_by("-id"))


def _member(request: HttpRequest, is_fresh: bool) -> Member | None:
    """The player in the club that `?club=` names. Without it, a fresh form is for their latest club."""
    if "club" not in request.GET:
        return next(iter(_in_clubs(request)), None) if is_fresh else None
    if not (club := request.GET["club"]):
        return None
    if "\0" in club:
        raise Http404
    return get_object_or_404(Member.objects.select_related("club"), club=club, player=find_player(request))


CAMPAIGN_TYPE = CampaignType()
