"""How many of each unit a player owns. Only its owner ever sees a collection."""

import json
from collections import Counter
from collections.abc import Mapping

from django.db import models, transaction

from core.accounts.models import Player
from core.queries import rows

MOST_OWNED = 999


class Collection(models.Model):
    """A player may have several rows, since signing in brings a guest's along. The next save joins them."""

    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="collections")
    # From a unit type's id to the number of whole units.
    counts = models.JSONField()

    def __str__(self) -> str:
        return f"Collection of {self.owner}"


def owned_by(player_id: int) -> Counter[str]:
    """The higher count where two rows differ: they are one player's figures, entered twice."""
    owned = Counter[str]()
    for (counts,) in rows("SELECT counts FROM armies_collection WHERE owner_id = %s", player_id):
        owned |= Counter(json.loads(counts))
    return owned


@transaction.atomic
def set_owned(player: Player, counts: Mapping[str, int]) -> None:
    """Types that `counts` does not name keep their number."""
    Player.objects.select_for_update().filter(pk=player.pk).first()
    owned = {id: count for id, count in {**owned_by(player.pk), **counts}.items() if count}
    Collection.objects.filter(owner=player).delete()
    if owned:
        Collection.objects.create(owner=player, counts=owned)
