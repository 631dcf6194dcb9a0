"""Moving a list to another catalogue, after a look at what that would do."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armies import history
from armies.catalogues.services import available_catalogues, newer_version
from armies.formats import check_fits
from armies.models import ArmyList
from armies.rules.catalogue import Catalogue
from armies.rules.comparison import catalogue_changes, title
from armies.rules.repricing import cut_to, move_to
from core.accounts.identity import current_player
from core.engine.game import Refused
from core.text.messages import Message


@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def list_catalogue(request: HttpRequest, id: str) -> HttpResponse:
    player, posted = current_player(request), request.method == "POST"
    army_list = get_object_or_404(player.lists.select_for_update() if posted else player.lists.all(), id=id)
    army, own, available = army_list.army, army_list.catalogue, available_catalogues(player)
    others = {each.key: each for each in available if each.catalogue != own}
    here = next((each for each in available if each.catalogue == own), None)
    newer = newer_version(army_list)
    wanted = (request.POST if posted else request.GET).get("to", newer.id if newer and not posted else "")
    staying, target, refusal = here and wanted == here.key, others.pop(wanted, None), None
    if posted and staying:
        return redirect(army_list)
    move = move_to(army, own, target.catalogue) if target else None
    if target is None and (posted or (wanted and not staying)):
        refusal = _("That version is no longer on offer, so the list was not moved. Pick from those below.")
    elif posted and target and move and (move.after or request.POST.get("do") == "cut"):
        try:
            return _move(request, army_list, target.catalogue)
        except Refused as refused:
            refusal = str(refused)
    context = {
        "list": army_list,
        "current": here,
        "others": [(each, move_to(army, own, each.catalogue)) for each in others.values()],
        "newer": newer,
        "target": target,
        "move": move,
        "changes": catalogue_changes(own, target.catalogue) if target else [],
        "refusal": refusal,
    }
    return render(request, "catalogues/list.html", context, status=422 if posted else 200)


def _move(request: HttpRequest, army_list: ArmyList, catalogue: Catalogue) -> HttpResponse:
    if request.POST.get("revision") != str(army_list.revision):
        raise Refused("army.stale-move")
    army = cut_to(army_list.army, catalogue, request.POST.get("faction", ""))
    if army.faction not in catalogue.faction:
        raise Refused("army.pick-faction")
    # A list's JSON carries a club's catalogue.
    check_fits(army, catalogue)
    name = title(catalogue)
    history.change(army_list, army, Message("army.change.moved", catalogue=name), catalogue)
    messages.success(request, _("This list is now built on %(catalogue)s.") % {"catalogue": name})
    return redirect(army_list)
