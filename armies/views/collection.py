"""My collection: one form for its lines, the starter box and its file."""

from itertools import islice

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from armies.catalogues.services import available_catalogues
from armies.collection import change_holdings, holdings_of
from armies.collection_form import CollectionForm
from armies.formats.collection_file import write_collection
from armies.models import ArmyList
from armies.rules.catalogue import Catalogue
from armies.rules.holdings import COMMANDERS, KINDS, Holdings
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.engine.game import Refused
from core.text.messages import listed
from core.ui.downloads import download

# Each line has three boxes, and a post may have 1,000 fields.
MOST_SHOWN = 320


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def collection(request: HttpRequest) -> HttpResponse:
    player, army_list = find_player(request), None
    if id := request.GET.get("list"):
        army_list = get_object_or_404(current_player(request).lists, id=id.replace("\0", " "))
    holdings = holdings_of(player.pk) if player else Holdings()
    if "download" in request.GET and request.method != "POST":
        return download(write_collection(holdings).encode(), "collection")
    catalogues = [each.catalogue for each in reversed(available_catalogues(player))]
    known = _names_in([army_list.catalogue, *catalogues] if army_list else catalogues)
    offered = _names_in([army_list.catalogue]) if army_list else known
    keys = dict.fromkeys(
        [*KINDS, *(key for key in known if key in holdings.lines), *holdings.lines, *offered]
    )
    form = CollectionForm(request, {key: known.get(key, key) for key in islice(keys, MOST_SHOWN)}, holdings)
    filling = army_list is not None and request.GET.get("then") != "list"
    onward = _onward(request, army_list, filling)
    if form.is_valid():
        try:
            stay = _save(request, form, known)
        except Refused as refusal:
            form.add_error(None, str(refusal.message))
        else:
            return redirect(request.get_full_path() if stay and request.GET.get("then") != "army" else onward)
    if "file" in form.errors:
        form.fields["file"].widget.attrs["autofocus"] = True
    in_figures = [line for key, line in holdings.lines.items() if key in KINDS or line.size]
    context = {
        "form": form,
        "holdings": holdings,
        "kinds": KINDS,
        "commanders": COMMANDERS.key,
        "serving": [
            (kind.label, listed((known[id] for id in kind.serves), "or"))
            for kind in KINDS.values()
            if kind.serves
        ],
        "hidden": len(keys) - len(form.names),
        "figures": sum(line.owned for line in in_figures),
        "painted": sum(line.ready for line in in_figures),
        "list": army_list,
        "filling": filling,
        "onward": onward,
    }
    return render(request, "armies/collection/page.html", context, status=422 if form.errors else 200)


def _save(request: HttpRequest, form: CollectionForm, known: dict[str, str]) -> bool:
    """Returns whether more changed than was typed, so that the player should see the lines again."""
    step = 1 if "add-box" in request.POST else -1 if "remove-box" in request.POST else 0
    # The button names how many boxes its page knew of, so an old page adds none.
    had, said = request.POST.get("add-box", request.POST.get("remove-box")), _("Your collection is saved.")

    def change(holdings: Holdings) -> Holdings:
        nonlocal said
        changed = form.applied_to(holdings)
        if step and had == str(holdings.boxes) and holdings.boxes + step >= 0:
            said = _("The starter army is in your collection.") if step > 0 else _("One box is taken out.")
            return changed.with_boxes(max(0, changed.boxes + step))
        if step:
            said = _("That was already done, so the number of boxes stays at %(count)s.")
            said %= {"count": holdings.boxes}
        return changed

    change_holdings(player_or_new_guest(request), change)
    if (file := form.cleaned_data["file"]) is not None:
        count = len(file.lines)
        said = ngettext("%(count)s line is imported.", "%(count)s lines are imported.", count)
        said %= {"count": count}
        if unknown := [key for key in file.lines if key not in known]:
            kept = _("These are kept, but no catalogue of yours has them yet: %(units)s.")
            messages.info(request, kept % {"units": Truncator(listed(unknown, "commas")).chars(200)})
    messages.success(request, said)
    return bool(step) or file is not None


def _onward(request: HttpRequest, army_list: ArmyList | None, filling: bool) -> str:
    """Returns the page that the player came from, or is on the way to."""
    if army_list is None:
        return reverse("armies:muster" if request.GET.get("then") == "army" else "armies:index")
    return reverse("armies:fill", args=[army_list.id]) if filling else army_list.get_absolute_url()


def _names_in(catalogues: list[Catalogue]) -> dict[str, str]:
    """Names each line that there could be. The first catalogue to have a type names it."""
    names = {key: str(kind.label) for key, kind in KINDS.items()}
    for catalogue in catalogues:
        for entry in catalogue.units:
            names.setdefault(entry.id, entry.name)
    return names
