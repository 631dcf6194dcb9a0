"""How many of each unit a player owns. Only its owner ever sees a collection."""

from collections import Counter
from collections.abc import Mapping

from django.db import transaction

from armies.models import Collection
from core.accounts.models import Player

MOST_OWNED = 999


def owned_by(player_id: int) -> Counter[str]:
    """Takes the higher count where two rows differ: they are one player's figures, entered twice."""
    owned = Counter[str]()
    for counts in Collection.objects.filter(owner=player_id).values_list("counts", flat=True):
        owned |= Counter(counts)
    return owned


@transaction.atomic
def set_owned(player: Player, counts: Mapping[str, int]) -> None:
    """Types that `counts` does not name keep their number."""
    Player.objects.select_for_update().filter(pk=player.pk).first()
    owned = {id: count for id, count in {**owned_by(player.pk), **counts}.items() if count}
    Collection.objects.filter(owner=player).delete()
    if owned:
        Collection.objects.create(owner=player, counts=owned)
