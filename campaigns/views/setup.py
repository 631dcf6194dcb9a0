"""What set-up suggests, and setting up the next season."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns import seasons
from campaigns.game_type import CAMPAIGN_TYPE
from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.engine.game import Refused
from core.engine.seats import sits_at


@open_to_all
@require_safe
def estimate(request: HttpRequest) -> HttpResponse:
    """Answers with the suggestion, as the set-up form is filled in."""
    form = CAMPAIGN_TYPE.new_form(request, request.GET)
    context = {"fragment": True, "form": form} | CAMPAIGN_TYPE.new_context(request, form)
    return render(request, "campaigns/new.html", context)


@require_POST
def next_season(request: HttpRequest, id: str) -> HttpResponse:
    """Starts the next season, or leads to the one that was started."""
    page, player = CAMPAIGN_TYPE.as_player(request, id), current_player(request)
    try:
        campaign = seasons.follow(id, player)
    except Refused as refusal:
        messages.error(request, str(refusal.message))
        return redirect(page.url)
    if sits_at(player, campaign.game):
        return redirect("campaigns:game", campaign.pk)
    # They have left it since, or were replaced. The club's page says how a member gets in.
    return redirect(campaign.club)
