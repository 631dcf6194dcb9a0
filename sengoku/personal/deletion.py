"""Deletes a player, and leaves every game that others are in fit to go on or to be read."""

from django.db import transaction
from django.db.models import Q

from armies.catalogues.models import Edition
from armies.models import ArmyList, StoredCatalogue, Version
from clubs import personal as clubs
from core.accounts.models import Player, User
from core.engine import seats
from core.engine.game_type import game_types, participations
from core.engine.models import Game
from core.fields import keys_to


@transaction.atomic
def delete_player(player: Player) -> None:
    # Games first, as an opponent's rematch locks them. Once the player is locked, no new seat can be theirs.
    _lock_games(player)
    if not Player.objects.select_for_update().filter(pk=player.pk):
        return
    _lock_games(player)
    for part in participations(player):
        if not part.others:
            seats.tell_everyone(part.game)
            part.game.delete()
        elif part.page.ended:
            part.anonymise()
        else:
            part.leave()
    clubs.forget(player)
    catalogues = _catalogue_versions(player)
    Player.objects.filter(pk=player.pk).delete()
    User.objects.filter(pk=player.user_id or 0).delete()
    _drop_unused(catalogues)


def _lock_games(player: Player) -> None:
    # Leaving a club locks all its campaigns, which must be in the same order here.
    own = Q(pk__in=player.seats.values("game")) | Q(pk__in=player.memberships.values("club__campaigns"))
    games = Game.objects.filter(own).order_by("created", "pk").select_for_update(no_key=True)
    for game_type in sorted(game_types(), key=lambda each: (each.participation.lock_order, each.kind)):
        list(games.filter(kind=game_type.kind).values_list("pk"))


def _catalogue_versions(player: Player) -> set[str]:
    return {
        *Edition.objects.filter(club__keeper=player).values_list("stored", flat=True),
        *ArmyList.with_deleted.filter(owner=player).values_list("built_on", flat=True),
        *Version.objects.filter(army_list__owner=player).values_list("built_on", flat=True),
    }


def _drop_unused(ids: set[str]) -> None:
    """A version of a club's catalogue stays for as long as anybody's list is built on it."""
    locked = StoredCatalogue.objects.filter(pk__in=ids, standard=False).order_by("pk").select_for_update()
    unused = set(locked.values_list("pk", flat=True))
    for key in keys_to(StoredCatalogue):
        users = key.model._base_manager.filter(**{f"{key.name}__in": unused})
        unused -= set(users.values_list(key.name, flat=True))
    StoredCatalogue.objects.filter(pk__in=unused).delete()
