"""Bringing in a list, with a look at how it was read before it is saved."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from armies.formats import LARGEST_FILE, TOO_LARGE
from armies.import_form import ImportForm
from armies.models import ArmyList
from sengoku.accounts.access import open_to_all
from sengoku.accounts.identity import player_or_new_guest


@open_to_all
@csrf_exempt  # `_import` is protected. The middleware would answer a huge paste with a bare 400.
@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, ImportForm())
    try:
        form = ImportForm(request.POST, request.FILES)
    except RequestDataTooBig:
        form = ImportForm({})
        form.errors["text"] = form.error_class([TOO_LARGE], renderer=form.renderer, field_id="id_text")
        return _page(request, form)
    return _import(request, form)


@csrf_protect
def _import(request: HttpRequest, form: ImportForm) -> HttpResponse:
    if not form.is_valid():
        return _page(request, form)
    return redirect(ArmyList.create(player_or_new_guest(request), form.read.army, form.read.catalogue))


def _page(request: HttpRequest, form: ImportForm, **shown: object) -> HttpResponse:
    for name in list(form.errors)[:1]:
        form.fields[name].widget.attrs["autofocus"] = True
    context = {"form": form, "largest_file": LARGEST_FILE, "too_large": TOO_LARGE}
    return render(request, "armies/import.html", context | shown, status=422 if form.errors else 200)
