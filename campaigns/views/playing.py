"""A campaign page that has moves on it."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.forms.base import CampaignForm
from campaigns.rules.game import CAMPAIGN, Action
from campaigns.rules.state import State, View
from campaigns.views.framing import show
from campaigns.views.seating import Visit, as_player
from core.accounts.identity import current_player
from core.engine.forms import Sitting
from core.engine.seats import sits_at
from core.engine.showing import was_refused
from core.ui.fragments import is_fragment

Forms = Sequence[type[CampaignForm]]
# For a visit: the forms on offer, and what they are about.
Offer = Callable[[Visit], tuple[Forms, Any]]


def play(
    request: HttpRequest,
    visit: Visit,
    template: str,
    offer: Offer,
    context_of: Callable[[Visit], dict[str, Any]],
) -> HttpResponse:
    """`context_of` is the costly part, so it is asked once, after any move."""
    if request.method not in ("GET", "HEAD", *["POST"] * bool(visit.seat)):
        return HttpResponseNotAllowed(["GET", "HEAD"])
    if visit.viewer is None:
        return show(request, visit, template, context_of(visit))
    sitting = _sitting(request, visit, offer)
    if request.method == "POST" and sitting.play(request.POST):
        if not sits_at(sitting.player, visit.game):
            index = reverse("campaigns:index")
            return HttpResponseClientRedirect(index) if is_fragment(request) else redirect(index)
        if not is_fragment(request):
            return redirect(request.path)
        # Not `sitting.game`: the move may have changed who sits where.
        visit = as_player(request, visit.game.pk)
        sitting = _sitting(request, visit, offer)
    context = context_of(visit) | {"forms": sitting.forms, "refusal": sitting.refusal}
    return show(request, visit, template, context, was_refused(sitting))


def _sitting(request: HttpRequest, visit: Visit, offer: Offer) -> Sitting[State, Action, View]:
    form_types, about = offer(visit)
    return Sitting(
        CAMPAIGN, form_types, visit.game, visit.seat_number, current_player(request), visit.seen, about
    )
