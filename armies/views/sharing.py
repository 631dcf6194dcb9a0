"""A list for others' eyes: on paper, or behind a link."""

from dataclasses import replace

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from armies.covers import covered_lists
from armies.models import ArmyList
from armies.presenters.printout import Printout
from armies.presenters.type_size import type_size
from armies.templating import crest_class
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.models import new_token
from core.accounts.once import once
from core.ui.links import link_to


@require_safe
def print_list(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(current_player(request).lists, id=id)
    secrets_shown = request.GET.get("stratagems") == "1"
    printout = _printout(army_list, secrets_shown)
    context = {"list": army_list, "secrets_shown": secrets_shown, "legal": army_list.summary.verdict.legal}
    return render(request, "armies/print.html", context | _laid_out(request, printout))


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: HttpRequest, id: str) -> HttpResponse:
    lists = current_player(request).lists
    army_list = get_object_or_404(lists, id=id)
    if request.method == "POST":
        _change_sharing(request, lists.filter(id=id))
        return redirect("armies:share", id)
    link = army_list.share_key and link_to(request, reverse("armies:shared", args=[army_list.share_key]))
    context = {"list": army_list, "link": link, "printout": _printout(army_list, army_list.share_stratagems)}
    return render(request, "armies/share.html", context)


def _change_sharing(request: HttpRequest, row: QuerySet[ArmyList]) -> None:
    """Uses `update`, since sharing is no change to the list, and must not move its time or undo an edit."""
    match request.POST.get("do"):
        case "make":
            row.filter(share_key="").update(share_key=new_token(), share_stratagems=False)
        case "show" | "hide" as choice:
            # A page left open on an earlier link must not give secrets to the holders of a later one.
            same_link = row.filter(share_key=request.POST.get("key", "").replace("\0", ""))
            chosen = same_link.exclude(share_key="") if choice == "show" else row
            if not chosen.update(share_stratagems=choice == "show"):
                messages.error(request, _("That link was revoked, so nothing was changed."))
        case "revoke":
            row.update(share_key="", share_stratagems=False)
            messages.success(request, _("The link is revoked. It will never open this list again."))
        case _:
            messages.error(request, _("Nothing was changed. Use one of the buttons below."))


@open_to_all
@require_safe
def shared(request: HttpRequest, key: str) -> HttpResponse:
    army_list = _shared_by(request, key)
    printout = _printout(army_list, army_list.share_stratagems)
    # The template is not given the stored list, which holds its id, its owner and its secrets.
    context = {
        "key": key,
        "secrets_shown": army_list.share_stratagems,
        "legal": printout.verdict.legal,
        "link": link_to(request, request.path),
        "picture": link_to(request, static(f"armies/previews/{crest_class(printout.army.faction)}.png")),
    }
    return render(request, "armies/shared.html", context | _laid_out(request, printout))


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def take_copy(request: HttpRequest, key: str) -> HttpResponse:
    army_list = _shared_by(request, key)
    if request.method != "POST":
        return redirect("armies:shared", key)
    printout = _printout(army_list, army_list.share_stratagems)
    copy = ArmyList.create(player_or_new_guest(request), printout.army, printout.catalogue)
    messages.success(request, _("This copy is yours. Change it as you like: the original stays as it is."))
    return redirect(copy)


def _shared_by(request: HttpRequest, key: str) -> ArmyList:
    """A cover leaves the link working, but keeps its stratagems from the device that is passed round."""
    army_list = get_object_or_404(ArmyList.with_deleted, share_key=key, deleted=None)
    if army_list.share_stratagems and (player := find_player(request)):
        army_list.share_stratagems = army_list.pk not in covered_lists(player)
    return army_list


def _printout(army_list: ArmyList, secrets_shown: bool) -> Printout:
    """The secrets are the stratagems (R9), and the notes, which may say how those will be used."""
    army = army_list.army if secrets_shown else replace(army_list.army, stratagems=(), notes="")
    return Printout(army, army_list.catalogue)


def _laid_out(request: HttpRequest, printout: Printout) -> dict[str, object]:
    show = request.GET["show"] if request.GET.get("show") in ("cards", "both") else "roster"
    return {"printout": printout, "type_size": type_size(printout), "show": show}
