"""Joining a clan as its second player, and the taps that every page of a campaign offers."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import services
from campaigns.game_type import CAMPAIGN_TYPE
from campaigns.rules.absences import ComeBack
from campaigns.rules.seats import can_share
from campaigns.seating import people, rows
from campaigns.seating.access import AS_DEPUTY
from core.accounts.access import open_to_all
from core.accounts.identity import find_player, player_or_new_guest
from core.accounts.once import once
from core.accounts.views import keep_your_place
from core.engine.forms import show_refusal
from core.engine.game import Refused
from core.engine.game_type import name_form
from core.engine.models import Seat
from core.engine.seats import locked_game, sits_at


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def share(request: HttpRequest, key: str) -> HttpResponse:
    """The link is a player's consent to one partner. Only a post joins: chat apps open links."""
    found = Seat.objects.filter(game__kind=CAMPAIGN_TYPE.kind, invitation_key=key).exclude(player=None)
    if request.method == "POST":
        locked_game(get_object_or_404(found).game_id)  # Its player may be withdrawing it.
    seat = get_object_or_404(found)
    url = reverse("campaigns:game", args=[seat.game_id])
    if sits_at(find_player(request), seat.game):
        if find_player(request) != seat.player:
            messages.info(request, _("You already play in this campaign, and cannot share a second clan."))
        return redirect(url)
    page, form = CAMPAIGN_TYPE.present(seat.game, None), name_form(request, request.POST or None)
    is_open = can_share(page.board, seat.side) and seat in people.players_of(seat.game, page.board, seat.side)
    if is_open and form.is_valid():
        try:
            services.add_partner(
                seat.game_id, seat.side, player_or_new_guest(request), form.cleaned_data["name"]
            )
            return keep_your_place(request, url)
        except Refused as refusal:
            show_refusal(form, refusal)
    context = {"form": form, "page": page, "seat": seat, "is_open": is_open}
    return render(request, "campaigns/seating/share.html", context, status=422 if form.is_bound else 200)


@require_POST
@transaction.atomic
def seat(request: HttpRequest, id: str) -> HttpResponse:
    """Each of these is the same if it comes twice."""
    page, asked = CAMPAIGN_TYPE.as_player(request, id, lock=True), request.POST.get("do")
    if asked == "new-link" and page.seat:
        rows.renew_link(page.seat)
        messages.success(request, _("The old link is dead."))
        return redirect("campaigns:club", id)
    if asked == "come-back" and ComeBack in page.rules.moves(page.seen):
        services.act(id, page.acting_side, ComeBack())
    elif asked == "as-deputy":
        request.session[AS_DEPUTY] = id
    elif asked == "as-player":
        request.session.pop(AS_DEPUTY, None)
    return redirect(page.url)
