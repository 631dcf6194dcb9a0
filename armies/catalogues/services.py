"""The catalogues that a player keeps or uses."""

import itertools
import secrets
from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from armies.catalogues.models import CLUB_KEYS, ClubCatalogue, Edition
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
    of_their_club: bool = False


def available_catalogues(player: Player | None) -> list[Available]:
    """Returns the newest of their club's and of each other known, any that a list is on, the standard."""
    found = []
    if player:
        known = list(ClubCatalogue.known_to(player.pk))
        keys = [key for keys in CLUB_KEYS for key in keys(player.pk)] if known else []
        known.sort(key=lambda club: [*keys, club.share_key].index(club.share_key))
        for club in known:
            keeps, theirs = club.keeper_id == player.pk, club.share_key in keys
            path = club.get_absolute_url() if keeps else club.shared_path
            standing = _("Your club's") if theirs else _("Yours to edit") if keeps else _("Shared with you")
            found.append(Available(club.newest_id, club.catalogue, path, standing, theirs))
        used = StoredCatalogue.objects.filter(standard=False, id__in=player.lists.values("built_on"))
        for stored in used.exclude(id__in=[each.key for each in found]).order_by("content__name", "id"):
            path = reverse("armies:catalogue_version", args=[stored.id])
            found.append(Available(stored.id, stored.catalogue, path, _("Used by a list of yours")))
    return [*found, Available("standard", standard_catalogue(), reverse("rules"), _("The standard one"))]


def newest_catalogues(player: Player | None) -> list[Available]:
    """Returns those on which to begin a list. The first is the default: their club's, or the standard."""
    *others, standard = available_catalogues(player)
    outdated = newer_versions(player.pk, [each.key for each in others]) if player else {}
    offered = [standard, *(each for each in others if each.key not in outdated)]
    # Two copies can be alike, and are then one choice.
    found: dict[str, Available] = {}
    for each in sorted(offered, key=lambda each: not each.of_their_club):
        found.setdefault(each.key, each)
    return list(found.values())


def newer_version(army_list: ArmyList) -> StoredCatalogue | None:
    """Returns a later version of a list's catalogue, if its owner may know of one."""
    if army_list.built_on.standard:
        return None
    return newer_versions(army_list.owner_id, [army_list.built_on_id]).get(army_list.built_on_id)


def newer_versions(player_id: int, ids: Collection[str]) -> dict[str, StoredCatalogue]:
    """Returns, in one query, the newest version of each stored catalogue that has one the player knows."""
    editions = Edition.objects.filter(stored__in=ids, club__in=ClubCatalogue.known_to(player_id))
    found = list(editions.select_related("club__newest").defer("changes").order_by("club__changed"))
    # Two copies can begin alike, and a list cannot say which it came from: speak only if both have moved on.
    current = {each.club.newest_id for each in found}
    return {each.stored_id: each.club.newest for each in found if each.stored_id not in current}


def names_in_use(player: Player) -> set[str]:
    names = ClubCatalogue.known_to(player.pk).values_list("editions__stored__content__name", flat=True)
    return {standard_catalogue().name, *names}


@transaction.atomic
def take_copy(player: Player, original: Catalogue) -> ClubCatalogue:
    if original == standard_catalogue():
        first = _("%(player)s's catalogue") % {"player": player.name} if player.name else _("My catalogue")
    else:
        first = _("%(name)s (copy)") % {"name": original.name[:100]}
    taken = names_in_use(player)
    names = itertools.chain([first], (f"{first} {n}" for n in itertools.count(2)))
    name = "".join(each for each in next(name for name in names if name not in taken) if each >= " ")
    club = ClubCatalogue(keeper=player)
    # Other programs must tell it from the original, and from another club's of the same name.
    own = {"name": name, "version": 1, "lineage": secrets.token_hex(8)}
    club.publish(Catalogue.model_validate(original.model_dump() | own))
    return club
