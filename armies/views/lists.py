"""A player's lists: seeing them all, and making, copying, deleting or bringing back one."""

from dataclasses import replace

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armies.catalogues.services import newer_versions
from armies.covers import covered_lists
from armies.formats import check_fits
from armies.listing import page_of
from armies.models import ArmyList
from armies.new_list import AnyCatalogueForm
from armies.rules.catalogue import standard_catalogue
from armies.rules.edits import new_army
from armies.rules.limits import LONGEST_NAME
from armies.rules.restrictions import Summary
from armies.starters import starters
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.engine.game import Refused
from core.ui.forms import focus_on_fault
from core.ui.fragments import is_fragment


@open_to_all
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _index(request, AnyCatalogueForm(find_player(request), request.GET, bound=False))


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        if not is_fragment(request):
            return redirect("armies:index")
        form = AnyCatalogueForm(find_player(request), request.GET, bound=False)
        return render(request, "armies/factions.html", {"new_form": form})
    form = AnyCatalogueForm(find_player(request), request.POST, bound="show" not in request.POST)
    if not form.is_valid():
        focus_on_fault(form)
        return _index(request, form)
    army = new_army(form.cleaned_data["faction"], form.cleaned_data["limit"], form.catalogue)
    return redirect(ArmyList.create(player_or_new_guest(request), army, form.catalogue))


@open_to_all
@require_POST
@once
def starter(request: HttpRequest, name: str) -> HttpResponse:
    army = starters().get(name)
    if army is None:
        raise Http404
    return redirect(ArmyList.create(player_or_new_guest(request), army))


@require_POST
@once
def copy(request: HttpRequest, id: str) -> HttpResponse:
    original = get_object_or_404(current_player(request).lists, id=id)
    pattern = _("%(name)s (copy)")
    room = LONGEST_NAME - len(pattern % {"name": ""})
    army = replace(original.army, name=pattern % {"name": original.army.name[:room]})
    try:
        check_fits(army, original.catalogue)
    except Refused:
        # The list has no room left for a longer name.
        army = original.army
    messages.success(request, _("This is the copy. The original is as it was."))
    return redirect(ArmyList.create(original.owner, army, original.catalogue, original.for_game))


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(_all_of(request), id=id)
    if request.method == "POST":
        ArmyList.objects.filter(id=id).update(deleted=timezone.now())
    elif not army_list.deleted:
        return render(request, "armies/delete.html", {"list": army_list})
    return redirect(reverse("armies:index", query={"deleted": id}))


@require_safe
def deleted(request: HttpRequest) -> HttpResponse:
    page = page_of(_all_of(request).exclude(deleted=None).order_by("-deleted"), request.GET.get("page"))
    return render(request, "armies/deleted.html", {"page": page})


@require_POST
def bring_back(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(_all_of(request), id=id)
    _all_of(request).filter(id=id).update(deleted=None)
    messages.success(request, _("The list is back, as it was."))
    return redirect(army_list)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def erase(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(_all_of(request).exclude(deleted=None), id=id)
    if request.method != "POST":
        return render(request, "armies/delete.html", {"list": army_list})
    army_list.delete()
    messages.success(request, _("“%(list)s” is gone for good.") % {"list": army_list})
    return redirect("armies:deleted")


def gone(request: HttpRequest, id: str) -> HttpResponse:
    """Answers an owner whom Back or a bookmark has led to a list that is covered or deleted."""
    if page := covered_lists(current_player(request)).get(id):
        return render(request, "armies/covered.html", {"page": page}, status=404)
    army_list = get_object_or_404(_all_of(request).exclude(deleted=None), id=id)
    return render(request, "armies/gone.html", {"list": army_list}, status=404)


def _all_of(request: HttpRequest) -> QuerySet[ArmyList]:
    player = current_player(request)
    return ArmyList.with_deleted.filter(owner=player).exclude(pk__in=covered_lists(player))


def _index(request: HttpRequest, form: AnyCatalogueForm) -> HttpResponse:
    player, catalogue = find_player(request), standard_catalogue()
    covered = covered_lists(player) if player else {}
    stored = ArmyList.with_deleted.filter(owner=player).exclude(pk__in=covered)
    in_use, deleted = stored.filter(deleted=None), stored.exclude(deleted=None)
    search, order = request.GET.get("q", "").strip(), request.GET.get("sort", "")
    page, just_deleted = page_of(in_use, request.GET.get("page"), search, order), request.GET.get("deleted")
    on_clubs = {each.built_on_id for each in page if not each.built_on.standard}
    context = {
        "count": in_use.count() if search else page.paginator.count,
        "page": page,
        "covering": {each.game.pk: each for each in covered.values()}.values(),
        "search": search,
        "order": order,
        "deleted": deleted.count(),
        "just_deleted": just_deleted and deleted.filter(id=just_deleted.replace("\0", " ")).first(),
        "starters": [(name, Summary(army, catalogue)) for name, army in starters().items()],
        "newer": newer_versions(player.pk, on_clubs) if player else {},
        "new_form": form,
    }
    return render(request, "armies/index.html", context, status=422 if form.is_bound else 200)
