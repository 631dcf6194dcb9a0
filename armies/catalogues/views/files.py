"""Downloading a catalogue, and importing one."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from armies.catalogues.models import ClubCatalogue
from armies.catalogues.services import names_in_use, take_copy
from armies.formats.battlescribe.data import write_data_zip
from armies.formats.catalogue_file import write_catalogue
from armies.rules.catalogue import Catalogue
from core.accounts.identity import player_or_new_guest
from core.ui.downloads import download


def catalogue_download(request: HttpRequest, catalogue: Catalogue) -> HttpResponse:
    name = f"{catalogue.name[:50]} {catalogue.version}"
    match request.GET["download"]:
        case "json":
            return download(write_catalogue(catalogue), name)
        case "battlescribe":
            return download(write_data_zip(catalogue), name, "battlescribe.zip", "application/zip")
    raise Http404


def keep_imported(request: HttpRequest, catalogue: Catalogue) -> HttpResponse:
    player, name = player_or_new_guest(request), {"name": catalogue.name}
    if club := player.catalogues.filter(newest=catalogue.fingerprint).first():
        messages.info(request, _("You keep this very catalogue already, so nothing was added."))
    elif catalogue.name in names_in_use(player):
        # A list in text or CSV finds its catalogue by name and version, so two lines must not share them.
        club = take_copy(player, catalogue)
        renamed = _("You know a catalogue called “%(name)s” already, so this is a copy under a new name.")
        messages.success(request, renamed % name)
    else:
        club = ClubCatalogue(keeper=player)
        club.publish(catalogue)
        messages.success(request, _("“%(name)s” is imported, and is yours to edit.") % name)
    return redirect(club)
