"""Setting up, joining and deleting a campaign, and opening a battle's pregame."""

from importlib import resources

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import fights, services
from campaigns.forms.setup import JoinForm
from campaigns.game_type import CAMPAIGN_TYPE
from campaigns.models import Campaign
from campaigns.rules.seats import free_clans
from campaigns.views.pages import json_download
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.accounts.views import keep_your_place
from core.engine.game import Refused
from core.engine.models import Game
from core.engine.seats import sits_at


@open_to_all
@require_safe
def standard_map(request: HttpRequest) -> HttpResponse:
    """The map of Japan, as a pattern for a club's own."""
    text = resources.files("campaigns.rules").joinpath("japan.json").read_text("utf-8")
    return json_download(text, "japan.json")


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Only a post takes a clan: chat apps open links to preview them."""
    campaign = get_object_or_404(Campaign.objects.select_related("game"), invitation_key=key)
    player, url = find_player(request), reverse("campaigns:game", args=[campaign.pk])
    if sits_at(player, campaign.game):
        return redirect(url)
    page = CAMPAIGN_TYPE.present(campaign.game, None)
    posted = request.POST if request.method == "POST" else None
    form = JoinForm(posted, player.name if player else "", page.board)
    if form.is_valid():
        given = form.cleaned_data
        try:
            services.join(campaign, given["clan"], player_or_new_guest(request), given["name"])
            return keep_your_place(request, url)
        except Refused as refusal:
            taken = form.fields["clan"].error_messages["invalid_choice"]
            form.add_error("clan", str(refusal.message) if refusal.code == "campaign.standing-in" else taken)
    context = {"form": form, "page": page, "free": free_clans(page.board)}
    return render(request, "campaigns/invitation.html", context, status=422 if form.is_bound else 200)


@require_POST
@once
def delete(request: HttpRequest, id: str) -> HttpResponse:
    page = CAMPAIGN_TYPE.as_player(request, id)
    if not page.seen.is_organiser:
        raise Http404
    try:
        services.delete(id, current_player(request))
    except Refused as refusal:
        messages.error(request, str(refusal.message))
        return redirect("campaigns:club", id)
    messages.success(request, _("%s is deleted.") % page.board.name)
    return redirect("campaigns:index")


@require_POST
def fight(request: HttpRequest, id: str, serial: int, number: int) -> HttpResponse:
    page, url = CAMPAIGN_TYPE.as_player(request, id), reverse("campaigns:battle", args=[id, serial, number])
    if not (pregame_id := fights.open_pregame(id, page.seen.side, serial, number, url)):
        return redirect(url)
    pregame = Game.objects.get(pk=pregame_id)
    if sits_at(page.player, pregame):
        return redirect("pregame:game", pregame_id)
    messages.info(request, _("Others are playing this pregame. If they abandon it, it can be opened afresh."))
    return redirect("pregame:watch", pregame.spectator_key)
