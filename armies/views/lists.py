"""A player's lists: seeing them all, and making or copying one."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armies.formats import check_fits
from armies.forms import NewListForm
from armies.listing import ORDERS, page_of
from armies.models import ArmyList
from armies.rules.catalogue import standard_catalogue
from armies.rules.edits import new_army
from armies.rules.limits import LONGEST_NAME
from armies.rules.perks import perks_of
from armies.rules.restrictions import Summary
from armies.starters import starters
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.engine.game import Refused
from core.ui.forms import focus_on_fault


@open_to_all
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return _index(request)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("armies:index")
    form = NewListForm(request.POST)
    if not form.is_valid():
        focus_on_fault(form)
        return _index(request, status=422, new_form=form)
    army = new_army(form.cleaned_data["faction"], form.cleaned_data["limit"], standard_catalogue())
    return redirect(ArmyList.create(player_or_new_guest(request), army))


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


def _index(request: HttpRequest, status: int = 200, **bound: object) -> HttpResponse:
    player, catalogue = find_player(request), standard_catalogue()
    stored = ArmyList.with_deleted.filter(owner=player) if player else ArmyList.objects.none()
    in_use, deleted = stored.filter(deleted=None), stored.exclude(deleted=None)
    search, order = request.GET.get("q", "").strip(), request.GET.get("sort", "")
    page, just_deleted = page_of(in_use, request.GET.get("page"), search, order), request.GET.get("deleted")
    context = {
        "count": in_use.count() if search else page.paginator.count,
        "page": page,
        "search": search,
        "order": order,
        "orders": {key: name for key, (name, _) in ORDERS.items()},
        "deleted": deleted.count(),
        "just_deleted": just_deleted and deleted.filter(id=just_deleted.replace("\0", " ")).first(),
        "starters": [(name, Summary(army, catalogue)) for name, army in starters().items()],
        "factions": [(faction, perks_of(faction, catalogue)) for faction in catalogue.factions],
        "new_form": NewListForm(),
    }
    return render(request, "armies/index.html", context | bound, status=status)
