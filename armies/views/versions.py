"""A list's earlier versions: seeing them, comparing two, and going back to one."""

from itertools import groupby

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from armies import history
from armies.models import ArmyList
from armies.presenters.layout import Layout
from armies.rules.differences import differences
from core.accounts.identity import current_player
from core.text.messages import Message


@require_safe
def versions(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(current_player(request).lists, id=id)
    earlier = army_list.versions.prefetch_related("built_on")
    # The small steps between two lasting versions fold away together.
    runs = [(lasting, list(run)) for lasting, run in groupby(earlier, lambda each: each.lasting)]
    return render(request, "armies/versions.html", {"list": army_list, "runs": runs})


@require_http_methods(["GET", "HEAD", "POST"])
def version(request: HttpRequest, id: str, number: int) -> HttpResponse:
    if request.method == "POST":
        return _restore(request, id, number)
    army_list = get_object_or_404(current_player(request).lists, id=id)
    shown = get_object_or_404(army_list.versions, revision=number - 1)
    others = army_list.versions.exclude(id=shown.id).defer("choices")
    other = next((each for each in others if str(each.number) == request.GET.get("with")), None)
    before, after = (other, shown) if other and other.number < number else (shown, other or army_list)
    context = {
        "list": army_list,
        "version": shown,
        "others": others,
        "other": other,
        "changes": differences(before.army, after.army, before.catalogue, after.catalogue),
        "sides": [(side, Layout(side.army, side.catalogue)) for side in (before, after)],
    }
    return render(request, "armies/version.html", context)


@transaction.atomic
def _restore(request: HttpRequest, id: str, number: int) -> HttpResponse:
    army_list: ArmyList = get_object_or_404(current_player(request).lists.select_for_update(), id=id)
    earlier = get_object_or_404(army_list.versions, revision=number - 1)
    history.change(army_list, earlier.army, Message("army.change.restored", number=number), earlier.catalogue)
    messages.success(request, _("Version %(number)s is restored. Undo takes you back.") % {"number": number})
    return redirect(army_list)
