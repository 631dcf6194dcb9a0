"""Taking a list away, in any format."""

import codecs
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from armies.formats import FORMATS
from armies.formats.battlescribe.data import write_data_zip
from armies.formats.battlescribe.roster import write_rosz
from armies.formats.json_list import Document
from armies.models import ArmyList
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.points import total_points
from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.ui.downloads import download

# Each format's file suffix and media type.
FILES = {
    "text": ("txt", "text/plain; charset=utf-8"),
    "markdown": ("md", "text/markdown; charset=utf-8"),
    "bbcode": ("bbcode.txt", "text/plain; charset=utf-8"),
    "csv": ("csv", "text/csv; charset=utf-8"),
    "json": ("json", "application/json"),
    # Called a zip, it might be saved as one, which the apps would not offer to open.
    "rosz": ("rosz", "application/octet-stream"),
}


@require_safe
def exports(request: HttpRequest, id: str) -> HttpResponse:
    army_list, chosen = _own(request, id), request.GET.get("format", "text").lower()
    if chosen not in FILES:
        raise Http404
    secret = request.GET.get("stratagems") == "no"
    army, catalogue = army_list.army, army_list.catalogue
    shown = replace(army, stratagems=()) if secret else army
    if request.GET.get("notes") == "no":
        shown = replace(shown, notes="")
    if request.GET.get("download") == "data":
        # The very version that the list is on, which may not be its catalogue's newest.
        return download(write_data_zip(catalogue), catalogue.name, "battlescribe.zip", "application/zip")
    if "download" in request.GET:
        return _download(shown, catalogue, chosen)
    context = {
        "list": army_list,
        "army": army,
        "chosen": chosen,
        "secret": secret,
        "notes_shown": bool(shown.notes),
        "text": FORMATS[chosen](shown, catalogue) if chosen in FORMATS else None,
        "total": total_points(shown, catalogue),
    }
    return render(request, "armies/export.html", context)


@require_safe
def export(request: HttpRequest, id: str) -> HttpResponse:
    army_list = _own(request, id)
    return _download(army_list.army, army_list.catalogue, "json")


@open_to_all
@require_safe
def schema(request: HttpRequest) -> JsonResponse:
    shape = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Document.model_json_schema()
    # An editor that runs in a browser fetches it from another origin.
    return JsonResponse(shape, json_dumps_params={"indent": 2}, headers={"Access-Control-Allow-Origin": "*"})


def _own(request: HttpRequest, id: str) -> ArmyList:
    return get_object_or_404(current_player(request).lists, id=id)


def _download(army: Army, catalogue: Catalogue, chosen: str) -> HttpResponse:
    if chosen == "rosz":
        return download(write_rosz(army, catalogue), army.name, *FILES[chosen])
    # Without the mark, Excel reads a CSV in the system's old encoding.
    mark = codecs.BOM_UTF8 if chosen == "csv" else b""
    return download(mark + FORMATS[chosen](army, catalogue).encode(), army.name, *FILES[chosen])
