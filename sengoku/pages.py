"""The pages that belong to no one app."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from armies.rules.catalogue import standard_catalogue
from battles.companion.starting import carried_on
from battles.companion.views.seating import battles_of
from battles.sonae.views.seating import sonae_games_of
from campaigns.presenters.status import standing
from campaigns.rules import elements
from campaigns.rules import settings as campaign_settings
from campaigns.views.seating import campaigns_of
from core.accounts.access import open_to_all
from core.accounts.identity import find_player
from core.runtime.disk import FULL, disk
from core.ui.rulings import rulings
from pregame.rules.figures import FIGURES
from pregame.rules.terms import HOUSE_RULES
from pregame.views.seating import pregames_of
from sengoku.errors import RETRY_SECONDS

RECENT_GAMES = 20


@open_to_all
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    battles, fought = battles_of(player, most=RECENT_GAMES), carried_on(player)
    # A pregame that has gone on to a battle is listed once, as that battle.
    pregames = [visit for visit in pregames_of(player, most=RECENT_GAMES) if visit.game.pk not in fought]
    campaigns = [(visit, standing(visit.seen)) for visit in campaigns_of(player)]
    sonae = sonae_games_of(player, most=RECENT_GAMES)
    context = {
        "waiting_sonae": [visit for visit in sonae if visit.shown.yours],
        "other_sonae": [visit for visit in sonae if not visit.shown.yours][:3],
        "waiting_pregames": [visit for visit in pregames if visit.shown.progress.yours],
        "waiting_battles": [visit for visit in battles if visit.shown.yours],
        "waiting_campaigns": [(visit, status) for visit, status in campaigns if status.yours],
        "other_pregames": [visit for visit in pregames if not visit.shown.progress.yours][:3],
        "other_battles": [visit for visit in battles if not visit.shown.yours][:3],
        "other_campaigns": [(visit, status) for visit, status in campaigns if not status.yours][:3],
    }
    return render(request, "home.html", context)


@open_to_all
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if disk.is_full():
        return _unhealthy(FULL)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _unhealthy("The database does not answer.")
    return HttpResponse("ok\n", content_type="text/plain")


def _unhealthy(why: str) -> HttpResponse:
    return HttpResponse(f"{why}\n", "text/plain", status=503, headers={"Retry-After": RETRY_SECONDS})


@open_to_all
@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """A browser asks for this beside any file that is not a page, such as an export."""
    return redirect(static("ui/icon.svg"))


@open_to_all
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "catalogue": standard_catalogue(),
        "figures": FIGURES,
        "rulings": rulings(),
        "house_rules": HOUSE_RULES.values(),
        "campaign_house_rules": campaign_settings.HOUSE_RULES.values(),
        "elements": elements.FIGURES,
    }
    return render(request, "rules/index.html", context)


@open_to_all
@require_safe
def credits(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html")
