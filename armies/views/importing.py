"""Bringing in a list, with a look at how it was read before it is saved."""

from collections.abc import Iterator

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from armies.formats import LARGEST_FILE, TOO_LARGE, ListFile
from armies.import_form import ImportForm
from armies.models import ArmyList, StoredCatalogue
from armies.rules import points
from armies.rules.army import HOUSE_RULES, Unit, clan_name, faction_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.profiles import options_of
from armies.rules.restrictions import judge
from sengoku.accounts.access import open_to_all
from sengoku.accounts.identity import find_player, player_or_new_guest


@open_to_all
@csrf_exempt  # `_import` is protected. The middleware would answer a huge paste with a bare 400.
@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, ImportForm())
    try:
        form = ImportForm(request.POST, request.FILES, catalogues=_catalogues(request))
    except RequestDataTooBig:
        form = ImportForm({})
        form.errors["text"] = form.error_class([TOO_LARGE], renderer=form.renderer, field_id="id_text")
        return _page(request, form)
    return _import(request, form)


@csrf_protect
def _import(request: HttpRequest, form: ImportForm) -> HttpResponse:
    if not form.is_valid():
        return _page(request, form)
    if "preview" in request.POST:
        return _page(request, form, **_preview(form.read))
    for remark in form.read.remarks if "previewed" not in request.POST else ():
        messages.info(request, remark)
    return redirect(ArmyList.create(player_or_new_guest(request), form.read.army, form.read.catalogue))


def _catalogues(request: HttpRequest) -> Iterator[Catalogue]:
    """The club catalogues of the player's own lists. They are fetched only if a text names one."""
    if player := find_player(request):
        used = StoredCatalogue.objects.filter(standard=False, id__in=player.lists.values("built_on"))
        yield from (stored.catalogue for stored in used)


def _preview(read: ListFile) -> dict[str, object]:
    army, catalogue = read.army, read.catalogue

    def lines(units: tuple[Unit, ...]) -> list[dict[str, object]]:
        return [
            {
                "unit": unit,
                "type": catalogue.unit[unit.type].name,
                "options": [option.name for option in options_of(unit, army, catalogue)],
                "points": points.unit_points(unit, army, catalogue),
            }
            for unit in units
        ]

    commands: list[dict[str, object]] = [
        {
            "name": army.general.name or "The general",
            "commander": "So-Taisho",
            "own_points": catalogue.general_points,
            "points": points.general_points(army, catalogue),
            "lines": lines(army.general.units),
        }
    ]
    commands += [
        {
            "name": clan_name(army, clan),
            "commander": f"Clan leader, rating {clan.rating}",
            "own_points": catalogue.leader_points[clan.rating],
            "points": points.clan_points(clan, army, catalogue),
            "lines": lines(clan.units),
        }
        for clan in army.clans
    ]
    return {
        "read": read,
        "faction": faction_name(army, catalogue),
        "verdict": judge(army, catalogue),
        "commands": commands,
        "stratagems": [catalogue.stratagem[id] for id in army.stratagems],
        "stratagem_points": points.stratagem_points(army, catalogue),
        "house_rules": [HOUSE_RULES[id][1] for id in army.house_rules],
        "club": catalogue != standard_catalogue(),
    }


def _page(request: HttpRequest, form: ImportForm, **shown: object) -> HttpResponse:
    for name in list(form.errors)[:1]:
        form.fields[name].widget.attrs["autofocus"] = True
    context = {"form": form, "largest_file": LARGEST_FILE, "too_large": TOO_LARGE}
    return render(request, "armies/import.html", context | shown, status=422 if form.errors else 200)
