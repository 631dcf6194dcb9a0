"""The catalogues that a player keeps or uses."""

import itertools
from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from armies.catalogues.models import ClubCatalogue
from armies.models import ArmyList, StoredCatalogue
from armies.rules.catalogue import Catalogue, standard_catalogue
from core.accounts.models import Player


@dataclass(frozen=True)
class Available:
    # It names the content, so that a form can only ever pick the version that it showed.
    key: str
    catalogue: Catalogue
    path: str
    standing: str


def available_catalogues(player: Player | None) -> list[Available]:
    """Returns the newest of each that a player keeps or follows, any that a list is on, then the standard."""
    found = []
    if player:
        for club in ClubCatalogue.known_to(player.pk):
            keeps = club.keeper_id == player.pk
            path = club.get_absolute_url() if keeps else club.shared_path
            standing = _("Yours to edit") if keeps else _("Shared with you")
            found.append(Available(club.newest_id, club.catalogue, path, standing))
        used = StoredCatalogue.objects.filter(standard=False, id__in=player.lists.values("built_on"))
        for stored in used.exclude(id__in=[each.key for each in found]).order_by("content__name", "id"):
            path = reverse("armies:catalogue_version", args=[stored.id])
            found.append(Available(stored.id, stored.catalogue, path, _("Used by a list of yours")))
    return [*found, Available("standard", standard_catalogue(), reverse("rules"), _("The standard one"))]


def newer_version(army_list: ArmyList) -> StoredCatalogue | None:
    """Returns a later version of a list's catalogue, if its owner may know of one."""
    if army_list.built_on.standard:
        return None
    clubs = list(ClubCatalogue.known_to(army_list.owner_id).filter(editions__stored=army_list.built_on_id))
    # Two copies can begin alike, and a list cannot say which it came from: speak only if both have moved on.
    if not clubs or any(club.newest_id == army_list.built_on_id for club in clubs):
        return None
    return clubs[0].newest


@transaction.atomic
def take_copy(player: Player, original: Catalogue) -> ClubCatalogue:
    if original == standard_catalogue():
        first = _("%(player)s's catalogue") % {"player": player.name} if player.name else _("My catalogue")
    else:
        first = _("%(name)s (copy)") % {"name": original.name[:100]}
    taken = set(ClubCatalogue.known_to(player.pk).values_list("editions__stored__content__name", flat=True))
    names = itertools.chain([first], (f"{first} {n}" for n in itertools.count(2)))
    name = "".join(each for each in next(name for name in names if name not in taken) if each >= " ")
    club = ClubCatalogue(keeper=player)
    club.publish(Catalogue.model_validate(original.model_dump() | {"name": name, "version": 1}))
    return club
