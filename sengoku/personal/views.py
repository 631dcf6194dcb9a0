from tempfile import SpooledTemporaryFile
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from armies.catalogues.models import ClubCatalogue
from armies.collection import holdings_of
from armies.models import ArmyList
from clubs.stories.models import Story
from core.accounts.forms import DeleteAccountForm, DeleteGuestForm
from core.accounts.identity import current_player, end_session
from core.accounts.models import Player
from core.engine.game_type import game_types, participations, type_of
from core.engine.models import DEPARTED_NAME
from core.ui.forms import focus_on_fault
from sengoku.personal.deletion import delete_player
from sengoku.personal.download import write_zip

LARGEST_IN_MEMORY = 4 * 1024 * 1024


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
        messages.success(request, _("You are deleted, with all that was yours alone."))
        return redirect("home")
    focus_on_fault(form)
    context = {"form": form, "player": player, "former": DEPARTED_NAME, **_what_would_happen(player)}
    return render(request, "accounts/delete.html", context, status=422 if form.is_bound else 200)


def _what_would_happen(player: Player) -> dict[str, Any]:
    parts = participations(player)
    shared = [part for part in parts if part.others]
    unfinished = [(type_of(part.game), part) for part in shared if not part.page.ended]
    catalogues = ClubCatalogue.objects.filter(keeper=player).select_related("newest")
    return {
        "lists": ArmyList.with_deleted.filter(owner=player).count(),
        "collection": bool(holdings_of(player.pk)),
        "stories": Story.objects.filter(author__player=player).count(),
        "catalogues": [club.catalogue.name for club in catalogues],
        "addresses": sorted(set(player.subscriptions.values_list("address", flat=True))),
        "game_types": game_types(),
        "alone": len(parts) - len(shared),
        "kept": len(shared) - len(unfinished),
        "unfinished": unfinished,
    }
