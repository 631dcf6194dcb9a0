"""Keeps each player's collection. Only its owner ever sees one."""

from collections.abc import Callable
from functools import reduce

from django.db import transaction

from armies.models import Collection
from armies.rules.holdings import Holdings
from core.accounts.models import Player


def holdings_of(player_id: int) -> Holdings:
    rows = [row.holdings for row in Collection.objects.filter(owner=player_id).order_by("id")]
    return reduce(Holdings.joined, rows) if rows else Holdings()


@transaction.atomic
def change_holdings(player: Player, change: Callable[[Holdings], Holdings]) -> Holdings:
    """Changes the collection as it stands under a lock. `change` may raise, and then nothing is stored."""
    Player.objects.select_for_update().filter(pk=player.pk).first()
    row = Collection(owner=player)
    row.holdings = holdings = change(holdings_of(player.pk))
    Collection.objects.filter(owner=player).delete()
    if holdings.lines:
        row.save()
    return holdings
