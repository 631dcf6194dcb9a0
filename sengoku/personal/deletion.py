"""Deletes a player, and leaves every game that others are in fit to go on or to be read."""

from collections.abc import Callable
from enum import StrEnum

from django.db import transaction
from django.db.models import Model

from armies.catalogues.models import ClubCatalogue, Edition, Follower
from armies.models import ArmyList, Collection, StoredCatalogue, Version
from battles.companion.models import KeptDeck
from campaigns import services
from campaigns.rules.seats import Depart, next_organiser
from campaigns.rules.state import CLOCK
from core.accounts.models import Player, User
from core.engine import running, seats
from core.engine.forgetting import forget_secrets
from core.engine.models import DEPARTED_NAME
from core.notices.models import ConfirmationRequest, Subscription
from pregame.models import Record
from sengoku.personal.holdings import RULES, Part, games_of, parts_of

# Their rows go with the player, and nobody else depends on them. A seat is given up instead.
DELETED: set[type[Model]] = {
    ArmyList,
    Collection,
    ClubCatalogue,
    Follower,
    KeptDeck,
    Subscription,
    ConfirmationRequest,
}


class Fate(StrEnum):
    DELETED = "deleted"
    KEPT = "kept"
    ABANDONED = "abandoned"
    UNREFEREED = "unrefereed"
    LEFT = "left"


def fate_of(part: Part) -> Fate:
    if not part.others:
        return Fate.DELETED
    if part.ended:
        return Fate.KEPT
    if part.is_campaign:
        return Fate.LEFT
    return Fate.UNREFEREED if part.referees else Fate.ABANDONED


def organiser_after(part: Part) -> int:
    return next_organiser(part.board, [seat.number for seat in part.others])


@transaction.atomic
def delete_player(player: Player) -> None:
    # Games first, as an opponent's rematch locks them. Once the player is locked, no new seat can be theirs.
    _lock_games(player)
    if not Player.objects.select_for_update().filter(pk=player.pk):
        return
    _lock_games(player)
    for part in parts_of(player):
        CARRY_OUT[fate_of(part)](part)
    catalogues = _catalogue_versions(player)
    Player.objects.filter(pk=player.pk).delete()
    User.objects.filter(pk=player.user_id or 0).delete()
    _drop_unused(catalogues)


def _lock_games(player: Player) -> None:
    for kind in RULES:
        list(games_of(player).filter(kind=kind).select_for_update(no_key=True).values_list("pk"))


def _delete(part: Part) -> None:
    seats.tell_everyone(part.game)
    part.game.delete()


def _keep(part: Part) -> None:
    for seat in part.own:
        forget_secrets(part.rules, part.game.pk, seat.number)
    seats.tell_everyone(part.game)
    for seat in part.own:
        seats.close(seat)
    if not part.referees:
        for record in Record.objects.filter(game=part.game):
            # "Name (Faction)", by whatever name they then had. A name may hold a bracket too.
            _, bracket, faction = record.opponent.rpartition(" (")
            record.opponent = str(DEPARTED_NAME) + (bracket and bracket + faction)
            record.save(update_fields=["opponent"])


def _abandon(part: Part) -> None:
    running.abandon(part.rules, part.game.pk, part.own[0].number)
    _keep(part)


def _stop_refereeing(part: Part) -> None:
    """That seat has no secrets, so the players may fill it again, by a new link."""
    seats.tell_everyone(part.game)
    seats.vacate(part.own[0])


def _leave(part: Part) -> None:
    organiser = organiser_after(part)
    for seat in part.own:
        part.game.refresh_from_db()
        # An account may hold two clans, and the going of the first may end the campaign.
        if (rest := Part(part.game, [seat], part.others)).ended:
            _keep(rest)
        else:
            services.do(part.game.pk, CLOCK, Depart(seat.number, organiser))


CARRY_OUT: dict[Fate, Callable[[Part], None]] = {
    Fate.DELETED: _delete,
    Fate.KEPT: _keep,
    Fate.ABANDONED: _abandon,
    Fate.UNREFEREED: _stop_refereeing,
    Fate.LEFT: _leave,
}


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
    users: list[tuple[type[Model], str]] = [
        (ArmyList, "built_on"),
        (Version, "built_on"),
        (Edition, "stored"),
        (ClubCatalogue, "newest"),
    ]
    for model, field in users:
        unused -= set(model._base_manager.filter(**{f"{field}__in": unused}).values_list(field, flat=True))
    StoredCatalogue.objects.filter(pk__in=unused).delete()
