from collections import defaultdict
from tempfile import SpooledTemporaryFile
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from armies.catalogues.models import ClubCatalogue
from armies.collection import owned_by
from armies.models import ArmyList
from battles.companion.models import KeptDeck
from core.accounts.forms import DeleteAccountForm, DeleteGuestForm
from core.accounts.identity import current_player, end_session
from core.accounts.models import Player
from core.engine.models import DEPARTED_NAME
from core.text.words import listed
from core.ui.forms import focus_on_fault
from sengoku.personal.deletion import Fate, delete_player, fate_of, organiser_after
from sengoku.personal.download import write_zip
from sengoku.personal.holdings import Part, parts_of

LARGEST_IN_MEMORY = 4 * 1024 * 1024
# For each kind of game that others can be in: what it is called, and its page.
GAMES = {
    "pregame": ("Pregame", "pregame:game"),
    "battle": ("Battle", "battles:game"),
    "sonae": ("Sonae battle", "sonae:game"),
    "campaign": ("Campaign", "campaigns:game"),
}


@require_safe
def download(request: HttpRequest) -> FileResponse:
    file = SpooledTemporaryFile(LARGEST_IN_MEMORY)  # noqa: SIM115  The response closes it.
    write_zip(current_player(request), file)
    file.seek(0)
    name = f"sengoku-{timezone.now():%Y-%m-%d}.zip"
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player, data = current_player(request), request.POST if request.method == "POST" else None
    form = DeleteAccountForm(player.user, data) if player.user else DeleteGuestForm(data)
    if form.is_valid():
        delete_player(player)
        end_session(request)
        messages.success(request, "You are deleted, with all that was yours alone.")
        return redirect("home")
    focus_on_fault(form)
    context = {"form": form, "player": player, "former": DEPARTED_NAME, **_what_would_happen(player)}
    return render(request, "accounts/delete.html", context, status=422 if form.is_bound else 200)


def _what_would_happen(player: Player) -> dict[str, Any]:
    fates: dict[str, list[Part]] = defaultdict(list)
    for part in parts_of(player):
        fates[fate_of(part)].append(part)
    catalogues = ClubCatalogue.objects.filter(keeper=player).select_related("newest")
    return {
        "lists": ArmyList.with_deleted.filter(owner=player).count(),
        "collection": bool(owned_by(player.pk)),
        "decks": KeptDeck.objects.filter(owner=player).count(),
        "catalogues": [club.catalogue.name for club in catalogues],
        "addresses": sorted(set(player.subscriptions.values_list("address", flat=True))),
        "alone": len(fates[Fate.DELETED]),
        "kept": len(fates[Fate.KEPT]),
        "abandoned": [_game(part) for part in fates[Fate.ABANDONED]],
        "unrefereed": [_game(part) for part in fates[Fate.UNREFEREED]],
        "left": [_campaign(part) for part in fates[Fate.LEFT]],
    }


def _game(part: Part) -> dict[str, Any]:
    kind, route = GAMES[part.game.kind]
    return {
        "title": f"{kind} with {listed(map(str, part.others))}",
        "url": reverse(route, args=[part.game.pk]),
        "begun": part.game.created,
    }


def _campaign(part: Part) -> dict[str, Any]:
    board, organiser = part.board, organiser_after(part)
    heir = next(seat for seat in part.others if seat.number == organiser)
    return _game(part) | {
        "title": board.name,
        "step": board.step,
        "clans": listed(board.clan_name(seat.number) for seat in part.own),
        "heir": organiser != board.organiser and f"{heir}, of {board.clan_name(organiser)},",
    }
