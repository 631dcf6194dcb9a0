"""A campaign's live pages, and its export."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from campaigns import export
from campaigns.drawing import scene
from campaigns.forms.base import CampaignForm
from campaigns.forms.club import ALLIANCE_FORMS, SEAT_FORMS, StayOnForm, SwitchForm
from campaigns.forms.fealty import FEALTY_FORMS
from campaigns.forms.raids import RAID_FORMS
from campaigns.forms.seats import SEATING_FORMS
from campaigns.forms.turn import TURN_FORMS
from campaigns.presenters import chronicle, outlook
from campaigns.presenters.agenda import agenda
from campaigns.presenters.page import CampaignPage
from campaigns.presenters.raids import skirmishes
from campaigns.presenters.status import battle_status, dropped_orders
from campaigns.rules import reports
from campaigns.rules.map import japan
from campaigns.rules.seats import free_clans
from campaigns.rules.times import turn_name
from campaigns.rules.turn import awaited
from core.accounts.identity import current_player
from core.engine.forms import MoveForms
from core.engine.views.game import GameView
from core.ui.fragments import is_fragment
from core.ui.links import Link, link_to

Forms = Sequence[type[CampaignForm]]


class CampaignView(GameView[CampaignPage]):
    forms: Forms = ()

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Sends the open page of a player who was replaced to the index, or it would retry for ever."""
        try:
            return super().dispatch(request, *args, **kwargs)
        except Http404:
            if "id" not in kwargs or not is_fragment(request):
                raise
            if current_player(request).seats.filter(game=kwargs["id"]).exists():
                raise
            messages.info(request, _("You no longer have a clan in that campaign."))
            return HttpResponse(status=404, headers={"HX-Redirect": reverse("campaigns:index")})

    def form_types(self, page: CampaignPage) -> Forms:
        return self.forms

    def context(self, page: CampaignPage) -> dict[str, Any]:
        return {}

    def invitation(self, page: CampaignPage) -> Link | None:
        """The invitation link. Only the organiser gets it, and so decides who may join."""
        if not page.seen.is_organiser:
            return None
        key = page.game.campaign.invitation_key
        return link_to(self.request, reverse("campaigns:invitation", args=[key]))


class MapView(CampaignView):
    """The map, with whatever the turn asks of the viewer."""

    forms = (*TURN_FORMS, *RAID_FORMS, SwitchForm, StayOnForm)

    def context(self, page: CampaignPage) -> dict[str, Any]:
        board, seen, last = page.board, page.seen, page.board.serial - 1
        # The page already says when the turn is due.
        news = [line for line in page.read_log(last, board.serial) if line.kind != "turn"]
        return {
            "warnings": [*dropped_orders(seen), *outlook.warnings(seen)],
            "agenda": page.player and agenda(board, page.player.pk, timezone.now()),
            "destinations": outlook.destinations(seen) if board.step == "orders" else {},
            "has_orders": board.step == "orders" and outlook.has_orders(seen),
            "battles": [
                (
                    battle,
                    battle_status(board, battle),
                    not page.is_away and page.side in reports.awaited(board, battle),
                )
                for battle in board.battles
            ],
            "skirmishes": skirmishes(seen),
            "this_turn": [line for line in news if line.chapter == board.serial],
            "awaited": awaited(board),
            "last_turn": last >= 0 and turn_name(last),
            "last_lines": [line for line in news if line.chapter == last],
            "ledger": page.read_log(kinds=["honour"]) if board.step == "ballot" else [],
            "invitation": self.invitation(page) if board.step == "gathering" else None,
        }


class ClansView(CampaignView):
    template, forms = "clans", (*ALLIANCE_FORMS, *FEALTY_FORMS)

    def context(self, page: CampaignPage) -> dict[str, Any]:
        return outlook.lordship(page.seen)


class ClubView(CampaignView):
    """The viewer's seat, and the campaign's links and terms."""

    template, forms = "club", (*SEAT_FORMS, *SEATING_FORMS)

    def context(self, page: CampaignPage) -> dict[str, Any]:
        return {
            "invitation": self.invitation(page) if free_clans(page.board) else None,
        }


class PosterView(CampaignView):
    template, http_method_names = "chronicle/poster", ["get", "head"]

    def context(self, page: CampaignPage) -> dict[str, Any]:
        return {
            "scene": scene.public(page.board, page.layout),
            "standings": chronicle.standings(page.board),
            "standard": page.board.map == japan(),
        }


class ExportView(CampaignView):
    http_method_names = ["get", "head"]

    def show(self, page: CampaignPage, moves: MoveForms | None) -> HttpResponse:
        return json_download(export.write_campaign(page.game, page.seen), export.file_name(page.board))


def json_download(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/json", headers=headers)
