"""The pages that belong to no one app."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from armies.rules.catalogue import standard_catalogue
from campaigns.rules import elements
from campaigns.rules import settings as campaign_settings
from core.accounts.access import open_to_all
from core.accounts.identity import find_player
from core.engine.game_type import game_types
from core.runtime.disk import FULL, disk
from core.ui.rulings import rulings
from pregame.rules.figures import FIGURES
from pregame.rules.terms import HOUSE_RULES
from sengoku.errors import RETRY_SECONDS

# Of each kind, beside those that wait for the player.
OTHER_GAMES = 3


@open_to_all
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player, waiting, others = find_player(request), [], []
    for game_type in sorted(game_types(), key=lambda each: each.order):
        pages = game_type.home_pages(player)
        if yours := [page for page in pages if page.your_move]:
            waiting.append((game_type, yours))
        if rest := [page for page in pages if page not in yours]:
            others.append((game_type, rest[:OTHER_GAMES]))
    context = {
        "waiting": waiting,
        "others": others,
        "buttons": [each.home_button for each in game_types() if each.home_button],
        "cards": [each for each in sorted(game_types(), key=lambda each: each.order) if not each.home_button],
    }
    return render(request, "home.html", context | _old_home(player))


def _old_home(player):  # TRANSITIONAL
    from importlib import import_module

    kinds, context = {each.kind for each in game_types()}, {}

    def add(name, visits, yours):
        context[f"waiting_{name}"] = [each for each in visits if yours(each)]
        context[f"other_{name}"] = [each for each in visits if not yours(each)][:3]

    if "pregame" not in kinds:
        visits = import_module("pregame.views.seating").pregames_of(player, 20)
        fought = (
            set(
                player.seats.filter(
                    game__sequel__isnull=False, game__sequel__battle__abandoned_by=None
                ).values_list("game", flat=True)
            )
            if player
            else ()
        )
        add("pregames", [v for v in visits if v.game.pk not in fought], lambda v: v.shown.progress.yours)
    if "battle" not in kinds:
        add(
            "battles",
            import_module("battles.companion.views.seating").battles_of(player, 20),
            lambda v: v.shown.yours,
        )
    if "sonae" not in kinds:
        add(
            "sonae",
            import_module("battles.sonae.views.seating").sonae_games_of(player, 20),
            lambda v: v.shown.yours,
        )
    if "campaign" not in kinds:
        standing = import_module("campaigns.presenters.status").standing
        visits = import_module("campaigns.views.seating").campaigns_of(player)
        add("campaigns", [(v, standing(v.seen)) for v in visits], lambda v: v[1].yours)
    old = {
        "pregame": ("Host a pregame", "pregame:new"),
        "battle": ("Fight a battle", "battles:index"),
        "campaign": ("Start a campaign", "campaigns:new"),
    }
    new = {each.kind: each.home_button for each in game_types() if each.home_button}
    return context | {"moved": kinds, "buttons": (old | new).values()}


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
    for game_type in game_types():
        context |= game_type.rules_context()
    return render(request, "rules/index.html", context)


@open_to_all
@require_safe
def credits(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html")
