"""What only a catalogue's keeper may do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from armies.catalogues.entry_forms import FORMS
from armies.catalogues.figures_form import FiguresForm
from armies.catalogues.forms import (
    AmendForm,
    PricesForm,
    RemovalForm,
    carried_over,
    changed_before_removal,
    differs,
)
from armies.catalogues.models import ClubCatalogue
from armies.catalogues.presenters import HEADINGS, names_of, price_list
from armies.rules.amendments import Draft, Kind, entries
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.combat import sheet
from armies.rules.comparison import ANY_NUMBER, describe_limits, describe_profile
from core.accounts.identity import current_player
from core.accounts.models import new_token
from core.accounts.once import once
from core.engine.game import Refused
from core.text.messages import Message
from core.ui.forms import focus_on_fault


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def prices(request: HttpRequest, id: str) -> HttpResponse:
    club = _kept(request, id)
    form = _amend(request, club, PricesForm)
    if form is not None:
        shown = {"prices": price_list(club.catalogue), "headings": HEADINGS, "forms": FORMS}
        return _page(request, "prices", club, form, opened=request.GET.get("open"), **shown)
    # The ways on to other pages are buttons of this form, so that what was typed is saved first.
    match request.POST.get("then", "").split(" "):
        case ["remove"]:
            return redirect("armies:catalogue_remove", id)
        case ["add", kind] if kind in FORMS:
            return redirect(f"armies:catalogue_new_{kind}", id)
        case [kind, entry] if kind in FORMS and entry in entries(kind, club.catalogue):
            return redirect(f"armies:catalogue_{kind}", id, entry)
    return redirect(club)


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def entry(request: HttpRequest, id: str, kind: Kind, entry: str = "") -> HttpResponse:
    """Adds, changes or removes one entry."""
    club, make = _kept(request, id), partial(FORMS[kind], id=entry)
    gone = bool(entry) and entry not in entries(kind, club.catalogue)
    if gone and request.method != "POST":
        raise Http404
    form: AmendForm | None
    if request.POST.get("do") == "remove" and entry:
        form = None if gone else _remove(request, club, kind, entry)
    elif gone and request.POST.get("version") != str(club.catalogue.version):
        form = make(club.catalogue, request.POST)
        form.add_error(None, _("This was removed in another tab. Save again to add it back."))
    else:
        form = _amend(request, club, make)
    if form is not None:
        usual = entries(kind, standard_catalogue()).get(entry)
        more = _standard_unit(entry) if usual and kind == "unit" else {}
        return _page(request, f"entries/{kind}", club, form, usual=usual, **more)
    if request.POST.get("then") == "add":
        return redirect(f"armies:catalogue_new_{kind}", id)
    return redirect(reverse("armies:catalogue_prices", args=[id], query={"open": kind}))


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def remove(request: HttpRequest, id: str) -> HttpResponse:
    club = _kept(request, id)
    form = _amend(request, club, RemovalForm)
    return redirect("armies:catalogue_prices", id) if form is None else _page(request, "remove", club, form)


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def figures(request: HttpRequest, id: str) -> HttpResponse:
    club = _kept(request, id)
    form = _amend(request, club, FiguresForm)
    return redirect(club) if form is None else _page(request, "figures", club, form, sheet=sheet)


@require_POST
@transaction.atomic
def share(request: HttpRequest, id: str) -> HttpResponse:
    club = _kept(request, id)
    if request.POST.get("do") == "stop":
        club.share_key = ""
        club.followers.all().delete()
        messages.success(
            request, _("The link no longer works. Lists and games keep the version that they have.")
        )
    else:
        club.share_key = club.share_key or new_token()
    club.save(update_fields=["share_key"])
    return redirect(club.get_absolute_url() + "#share" * bool(club.share_key))


@require_POST
@once
@transaction.atomic
def delete(request: HttpRequest, id: str) -> HttpResponse:
    club = _kept(request, id)
    deleted = _("“%(name)s” is deleted. Lists and games keep their version.")
    messages.success(request, deleted % {"name": club.catalogue.name})
    club.delete()
    return redirect("armies:catalogues")


def _kept(request: HttpRequest, id: str) -> ClubCatalogue:
    clubs = ClubCatalogue.objects.filter(keeper=current_player(request))
    return get_object_or_404(clubs.select_for_update() if request.method == "POST" else clubs, id=id)


def _amend(request: HttpRequest, club: ClubCatalogue, make: Callable[..., AmendForm]) -> AmendForm | None:
    """Saves a posted form, or gives the form to show."""
    if request.method != "POST":
        return make(club.catalogue)
    form = _bound(request, club, make)
    if form.is_valid():
        try:
            _publish(request, club, form.amended())
            return None
        except Refused as refusal:
            form.add_error(None, str(refusal))
    if not form.non_field_errors():
        focus_on_fault(form)
    return form


def _remove(request: HttpRequest, club: ClubCatalogue, kind: Kind, entry: str) -> AmendForm | None:
    """Removes an entry, or gives its form with the reason why not."""
    shown, draft = _shown(request, club), Draft(club.catalogue)
    if shown and differs(kind, entry, shown, club.catalogue):
        reason = changed_before_removal(names_of(kind, club.catalogue)[entry])
    else:
        draft.remove({kind: [entry]})
        try:
            _publish(request, club, draft.finish())
            return None
        except Refused as refusal:
            reason = str(refusal)
    form = _bound(request, club, partial(FORMS[kind], id=entry))
    form.add_error(None, reason)
    return form


def _shown(request: HttpRequest, club: ClubCatalogue) -> Catalogue | None:
    """Returns the version that the posted page showed."""
    shown = request.POST.get("version", "")
    if shown == str(club.catalogue.version):
        return club.catalogue
    readable = shown.isascii() and shown.isdigit() and len(shown) < 6
    edition = club.editions.filter(number=int(shown)).first() if readable else None
    return edition.stored.catalogue if edition else None


def _bound(request: HttpRequest, club: ClubCatalogue, make: Callable[..., AmendForm]) -> AmendForm:
    shown = _shown(request, club)
    if shown is None or shown is club.catalogue:
        form = make(club.catalogue, request.POST)
        if shown is None:
            form.add_error(
                None, _("This page did not say which version it showed. Check it, and save again.")
            )
        return form
    data, clashes = carried_over(make(shown, request.POST), make(club.catalogue))
    form = make(club.catalogue, data)
    for name, warning in clashes:
        form.add_error(name, warning)
    return form


def _standard_unit(id: str) -> dict[str, Message]:
    usual = standard_catalogue()
    return {"profile": describe_profile(usual.unit[id]), "limits": describe_limits(id, usual) or ANY_NUMBER}


def _publish(request: HttpRequest, club: ClubCatalogue, catalogue: Catalogue) -> None:
    version = {"version": catalogue.version}
    if catalogue != club.catalogue:
        club.publish(catalogue)
        messages.success(request, _("Saved as version %(version)s.") % version)
    elif "then" not in request.POST:
        messages.info(request, _("Nothing differs, so this is still version %(version)s.") % version)


def _page(request: HttpRequest, name: str, club: ClubCatalogue, form: AmendForm, **more: Any) -> HttpResponse:
    context = {"club": club, "catalogue": club.catalogue, "form": form, "standard": standard_catalogue()}
    return render(request, f"catalogues/{name}.html", context | more, status=422 if form.is_bound else 200)
