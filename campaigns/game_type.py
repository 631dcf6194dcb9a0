"""The campaign as the engine knows it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns import services
from campaigns.forms.base import troops_label
from campaigns.forms.setup import SetupForm, settings_from, times_from
from campaigns.personal import CampaignParticipation
from campaigns.presenters.page import CampaignPage
from campaigns.rules.elements import FIGURES, TYPES
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.gathering import new_campaign
from campaigns.rules.settings import HOUSE_RULES, LONG_WAR
from campaigns.rules.state import State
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
    order, home_button = 30, (_("Start a campaign"), "campaigns:new")

    def home_pages(self, player: Player | None) -> list[CampaignPage]:
        return self.pages_of(player)

    def rules_context(self) -> dict[str, Any]:
        troops = {type: troops_label(type) for type in TYPES}
        return {"campaign_house_rules": HOUSE_RULES.values(), "elements": FIGURES, "troops": troops}

    def new_form(self, request: HttpRequest, data: QueryDict | None) -> SetupForm:
        player = find_player(request)
        sent = () if data is None else (data, request.FILES)
        return SetupForm(*sent, initial={"name": player.name if player else ""})

    def new_context(self, request: HttpRequest, form: SetupForm) -> dict[str, Any]:
        return {
            "long_war": [HOUSE_RULES[rule][1] for rule in LONG_WAR],
            "end": form.expected_end(timezone.now()),
        }

    def new_state(self, request: HttpRequest, form: SetupForm) -> State:
        given = form.cleaned_data
        settings, times = settings_from(given), times_from(given)
        return new_campaign(given["title"], given["map"], settings, times, given["clan"])

    def create(self, request: HttpRequest, form: SetupForm, state: State, host: Player) -> HttpResponse:
        campaign = services.start(state, host, form.cleaned_data["name"])
        return keep_your_place(request, reverse("campaigns:game", args=[campaign.pk]))


CAMPAIGN_TYPE = CampaignType()
