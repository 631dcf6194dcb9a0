"""Bringing in a list, with a review of how it was read before it is saved."""

from collections.abc import Iterator

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from armies.catalogues.models import ClubCatalogue
from armies.formats.battlescribe import unpacking
from armies.formats.decoding import LARGEST_FILE
from armies.import_form import ImportForm
from armies.import_review import review_of
from armies.models import ArmyList, StoredCatalogue, Version
from armies.rules.catalogue import Catalogue
from core.accounts.access import open_to_all
from core.accounts.identity import find_player, player_or_new_guest
from core.accounts.models import new_token
from core.accounts.once import once
from core.limits.quotas import Quota, spend
from core.limits.responses import OverLimit
from core.text.messages import Message

# A review waits in the session, so that it has an address to reload and to come Back to.
KEPT, MOST_KEPT = "imports", 3
TOO_LARGE = Message("list.too-large")
REVIEWS = Quota("reviews", 40, gettext_lazy("One network may have %(limit)s lists kept for review an hour."))


@open_to_all
@csrf_exempt  # `_import` is protected. The middleware would answer a huge paste with a bare 400.
@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        kept = request.session.get(KEPT, {}).get(request.GET.get("review"))
        return _page(request, ImportForm(kept, catalogues=_catalogues(request)))
    try:
        form = ImportForm(request.POST, request.FILES, catalogues=_catalogues(request))
    except RequestDataTooBig:
        form = ImportForm({})
        form.errors["text"] = form.error_class([str(TOO_LARGE)], renderer=form.renderer, field_id="id_text")
        return _page(request, form)
    return _import(request, form)


@csrf_protect
def _import(request: HttpRequest, form: ImportForm) -> HttpResponse:
    if not form.is_valid():
        return _page(request, form)
    if request.POST.keys() & {"preview", "answer"} or request.POST.get("previewed", form.mark) != form.mark:
        return _review(request, form)
    if form.read.unanswered:
        return _page(request, form, status=422)
    return redirect(saved) if (saved := _saved(request, form)) else _save(request, form)


def _review(request: HttpRequest, form: ImportForm) -> HttpResponse:
    kept, key = request.session.get(KEPT, {}), request.GET.get("review")
    if key not in kept:
        try:
            spend(REVIEWS)
        except OverLimit:
            return _page(request, form)
        key = new_token()
    kept[key] = kept.pop(key, {}) | dict(form.data)
    request.session[KEPT] = dict([*kept.items()][-MOST_KEPT:])
    return redirect(f"{request.path}?review={key}")


@once
def _save(request: HttpRequest, form: ImportForm) -> HttpResponse:
    for remark in (*form.read.remarks, *form.read.recomputed) if "previewed" not in request.POST else ():
        messages.info(request, str(remark.message if form.data["roster"] else remark))
    army_list = ArmyList.create(player_or_new_guest(request), form.read.army, form.read.catalogue)
    if kept := request.session.get(KEPT, {}).get(request.GET.get("review")):
        kept["saved"], request.session.modified = [form.mark, army_list.id], True
    return redirect(army_list)


def _saved(request: HttpRequest, form: ImportForm) -> ArmyList | None:
    """The list that this very review has made already."""
    mark, id = request.session.get(KEPT, {}).get(request.GET.get("review"), {}).get("saved", ("", ""))
    player = find_player(request) if mark == form.mark else None
    return player.lists.filter(id=id).first() if player else None


def _catalogues(request: HttpRequest) -> Iterator[Catalogue]:
    """Every version that the player keeps, follows or has used. They are fetched only if a list needs one."""
    if player := find_player(request):
        known = StoredCatalogue.objects.filter(
            Q(id__in=ClubCatalogue.known_to(player.pk).values("editions__stored"))
            | Q(id__in=ArmyList.with_deleted.filter(owner=player).values("built_on"))
            | Q(id__in=Version.objects.filter(army_list__owner=player).values("built_on")),
            standard=False,
        )
        yield from (stored.catalogue for stored in known)


def _page(request: HttpRequest, form: ImportForm, status: int = 200) -> HttpResponse:
    context = {"form": form, "largest_file": LARGEST_FILE, "too_large": TOO_LARGE}
    context |= {"largest_roster": unpacking.LARGEST_ROSTER, "roster_too_large": Message(unpacking.TOO_LARGE)}
    if form.is_valid():
        context |= review_of(form.read) | {"saved": _saved(request, form)}
    elif form.errors:
        status = 422
        form.fields["file" if "file" in form.errors else "text"].widget.attrs["autofocus"] = True
    return render(request, "armies/import.html", context, status=status)
