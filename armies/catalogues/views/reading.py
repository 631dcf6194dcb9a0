"""Looking at catalogues, and what anybody who can see one may do with it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models.fields.json import KT
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armies.catalogues.models import ClubCatalogue, Edition
from armies.catalogues.presenters import price_list
from armies.catalogues.services import available_catalogues, take_copy
from armies.catalogues.views.files import catalogue_download, keep_imported
from armies.file_form import FileForm
from armies.formats.catalogue_file import read_catalogue
from armies.forms import NewListForm
from armies.models import ArmyList, StoredCatalogue
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.comparison import catalogue_changes
from armies.rules.edits import new_army
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.ui.forms import focus_on_fault
from core.ui.links import link_to

VERSIONS_SHOWN = 30


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def index(request: HttpRequest) -> HttpResponse:
    if "download" in request.GET:
        return catalogue_download(request, standard_catalogue())
    form = FileForm(request, read_catalogue)
    if form.is_valid():
        return keep_imported(request, form.read)
    if request.method == "POST" and not form.is_bound:
        return _copy(request, standard_catalogue())
    clubs = available_catalogues(find_player(request))[:-1]
    available = [(each, len(catalogue_changes(standard_catalogue(), each.catalogue))) for each in clubs]
    context = {"available": available, "file_form": form}
    return render(request, "catalogues/index.html", context, status=422 if form.is_bound else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def kept(request: HttpRequest, id: str) -> HttpResponse:
    club = get_object_or_404(ClubCatalogue, keeper=current_player(request), id=id)
    link = link_to(request, club.shared_path) if club.share_key else None
    context = {"club": club, "link": link, "editions": club.editions.all()[:VERSIONS_SHOWN]}
    return _page(request, club.newest, context)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def shared(request: HttpRequest, key: str) -> HttpResponse:
    clubs = ClubCatalogue.objects.all()
    club = get_object_or_404(clubs.select_for_update() if request.method == "POST" else clubs, share_key=key)
    player = find_player(request)
    follows = club.followers.filter(player=player) if player else club.followers.none()
    if request.POST.get("do") == "forget":
        follows.delete()
        messages.success(
            request, _("You will hear of no newer version. Your lists keep the one that they have.")
        )
        return redirect("armies:catalogues")
    response = _page(request, club.newest, {"follows": follows.exists()})
    if request.POST.get("do") in ("start", "move") and response.status_code == 302:
        user = current_player(request)
        if user.pk != club.keeper_id and not follows.exists():
            club.followers.create(player=user)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@once
def version(request: HttpRequest, id: str) -> HttpResponse:
    """Shows a version that one of the player's lists is built on, or one of a catalogue that they keep."""
    player = current_player(request)
    used = player.lists.filter(built_on=id).exists()
    if not (used or Edition.objects.filter(club__keeper=player, stored=id).exists()):
        raise Http404
    return _page(request, StoredCatalogue.objects.get(id=id), {"only_copy": not used})


def _page(request: HttpRequest, stored: StoredCatalogue, context: dict[str, Any]) -> HttpResponse:
    catalogue, player, do = stored.catalogue, find_player(request), request.POST.get("do")
    if "download" in request.GET:
        return catalogue_download(request, catalogue)
    form = NewListForm(catalogue, request.POST if do == "start" else None, _("Empty for no limit."))
    elsewhere = player.lists.exclude(built_on=stored) if player else ArmyList.objects.none()
    lists = dict(elsewhere.values_list("id", KT("choices__name")))
    if do == "copy":
        return _copy(request, catalogue)
    if form.is_valid():
        army = new_army(form.cleaned_data["faction"], form.cleaned_data["limit"], catalogue)
        return redirect(ArmyList.create(player_or_new_guest(request), army, catalogue))
    if do == "move":
        if (id := request.POST.get("list")) in lists:
            return redirect(reverse("armies:list_catalogue", args=[id], query={"to": stored.id}))
        messages.error(request, _("That list is no longer here, or is on this version already."))
    focus_on_fault(form)
    context |= {
        "catalogue": catalogue,
        "changes": catalogue_changes(standard_catalogue(), catalogue),
        "form": form,
        "lists": lists,
        "prices": price_list(catalogue),
    }
    status = 422 if request.method == "POST" else 200
    return render(request, "catalogues/catalogue.html", context, status=status)


def _copy(request: HttpRequest, original: Catalogue) -> HttpResponse:
    club = take_copy(player_or_new_guest(request), original)
    messages.success(request, _("This copy is yours. Name it, and change what your club plays differently."))
    return redirect("armies:catalogue_prices", club.id)
