"""What only a catalogue's keeper may do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from armies.catalogues.figures_form import FiguresForm
from armies.catalogues.forms import AmendForm, PricesForm, UnitForm, carried_over
from armies.catalogues.models import ClubCatalogue
from armies.catalogues.presenters import price_list
from armies.rules.amendments import Draft, is_added
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.combat import sheet
from armies.rules.comparison import ANY_NUMBER, describe_limits, describe_profile
from core.accounts.identity import current_player
from core.accounts.models import new_token
from core.accounts.once import once
from core.engine.game import Refused
from core.ui.forms import focus_on_fault


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def prices(request: HttpRequest, id: str) -> HttpResponse:
    club = _kept(request, id)
    form = _amend(request, club, PricesForm)
    if form is not None:
        return _page(request, "prices", club, form, prices=price_list(club.catalogue))
    # The ways on to a unit's page are buttons of this form, so that what was typed is saved first.
    match request.POST.get("then", "").split(" "):
        case ["add"]:
            return redirect("armies:catalogue_new_unit", id)
        case ["unit", unit] if unit in club.catalogue.unit:
            return redirect("armies:catalogue_unit", id, unit)
    return redirect(club)


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def unit(request: HttpRequest, id: str, unit: str = "") -> HttpResponse:
    club = _kept(request, id)
    gone = bool(unit) and unit not in club.catalogue.unit
    if gone and (request.method != "POST" or not is_added(unit)):
        raise Http404
    if request.POST.get("do") == "remove" and unit and is_added(unit):
        draft = Draft(club.catalogue)
        draft.remove_unit(unit)
        try:
            _publish(request, club, draft.finish())
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("armies:catalogue_prices", id)
    if gone and request.POST.get("version") != str(club.catalogue.version):
        typed = UnitForm(club.catalogue, request.POST)
        typed.add_error(None, _("This unit was removed in another tab. Save again to add it back."))
        return _page(request, "unit", club, typed)
    form = _amend(request, club, partial(UnitForm, id=unit))
    if form is None:
        return redirect("armies:catalogue_prices", id)
    profile = None if is_added(unit) else describe_profile(club.catalogue.unit[unit])
    usual_limits = describe_limits(unit, standard_catalogue()) or ANY_NUMBER
    return _page(request, "unit", club, form, profile=profile, usual_limits=usual_limits)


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


def _bound(request: HttpRequest, club: ClubCatalogue, make: Callable[..., AmendForm]) -> AmendForm:
    shown = request.POST.get("version", "")
    if shown == str(club.catalogue.version):
        return make(club.catalogue, request.POST)
    readable = shown.isascii() and shown.isdigit() and len(shown) < 6
    edition = club.editions.filter(number=int(shown)).first() if readable else None
    if edition is None:
        form = make(club.catalogue, request.POST)
        form.add_error(None, _("This page did not say which version it showed. Check it, and save again."))
        return form
    data, clashes = carried_over(make(edition.stored.catalogue, request.POST), make(club.catalogue))
    form = make(club.catalogue, data)
    for name, warning in clashes.items():
        form.add_error(name, warning)
    return form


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
