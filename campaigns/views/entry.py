"""Ways into a campaign: the list of one's own, setting one up, and an invitation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import services
from campaigns.forms.setup import TIMES, JoinForm, SetupForm, settings_from, times_from
from campaigns.models import Campaign
from campaigns.presenters.clans import rows
from campaigns.presenters.status import standing
from campaigns.presenters.terms import end_of, terms
from campaigns.rules.gathering import new_campaign
from campaigns.rules.map import japan
from campaigns.rules.seats import free_clans
from campaigns.rules.settings import HOUSE_RULES, LONG_WAR, Settings, check_settings
from campaigns.rules.times import Times, check_times
from campaigns.views.seating import as_spectator, campaigns_of
from core.accounts.access import open_to_all
from core.accounts.identity import find_player, player_or_new_guest
from core.accounts.once import once
from core.accounts.views import keep_your_place
from core.engine.forms import show_refusal
from core.engine.game import Refused
from core.engine.seats import sits_at
from core.ui.forms import focus_on_fault


@open_to_all
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    campaigns = [(visit, standing(visit.seen)) for visit in campaigns_of(find_player(request))]
    return render(request, "campaigns/index.html", {"campaigns": campaigns})


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = SetupForm(*sent, initial={"name": player.name if player else ""})
    if form.is_valid():
        given = form.cleaned_data
        try:
            state = new_campaign(
                given["title"], given["map"], settings_from(given), times_from(given), given["clan"]
            )
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            return _enter(request, services.found(state, player_or_new_guest(request), given["name"]))
    focus_on_fault(form)
    context = {
        "form": form,
        "long_war": [HOUSE_RULES[rule][1] for rule in LONG_WAR],
        "end": _end(form) if form.is_bound else end_of(Times(), Settings.years, 0, timezone.now()),
    }
    return render(request, "campaigns/new.html", context, status=422 if form.is_bound else 200)


@open_to_all
@require_safe
def estimate(request: HttpRequest) -> HttpResponse:
    """The expected end, as the set-up form is filled in."""
    form = SetupForm(request.GET)
    form.is_valid()
    return render(request, "campaigns/new.html", {"fragment": True, "end": _end(form)})


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Only a post takes a clan: chat apps open links to preview them."""
    campaign = get_object_or_404(Campaign.objects.select_related("game"), invitation_key=key)
    player = find_player(request)
    if sits_at(player, campaign.game):
        return redirect("campaigns:front", campaign.pk)
    visit = as_spectator(campaign.game.spectator_key)
    form = JoinForm(
        request.POST if request.method == "POST" else None, player.name if player else "", visit.board
    )
    if form.is_valid():
        player = player_or_new_guest(request)
        try:
            services.join(campaign, form.cleaned_data["clan"], player, form.cleaned_data["name"])
            return _enter(request, campaign)
        except Refused:
            form.add_error("clan", form.fields["clan"].error_messages["invalid_choice"])
    everyone = rows(visit.seen, visit.seats)
    context = {
        "form": form,
        "board": visit.board,
        "turn": visit.turn_name,
        "organiser": everyone[visit.board.organiser],
        "free": [everyone[seat] for seat in free_clans(visit.board)],
        "terms": terms(visit.board, timezone.now()),
    }
    return render(request, "campaigns/invitation.html", context, status=422 if form.is_bound else 200)


def _enter(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return keep_your_place(request, reverse("campaigns:front", args=[campaign.pk]))


def _end(form: SetupForm) -> object:
    if not {"years", *TIMES} <= set(form.cleaned_data):
        return None
    times, years = times_from(form.cleaned_data), form.cleaned_data["years"]
    try:
        check_times(times)
        check_settings(Settings(years=years), japan())
    except Refused:
        return None
    return end_of(times, years, 0, timezone.now())
