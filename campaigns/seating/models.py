from django.db import models

from core.accounts.models import NAME_LENGTH, Player
from core.engine.models import Game


class StandIn(models.Model):
    """Who fights a battle or a raid for one side. They get no seat, since a seat sees the clan's secrets."""

    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="stand_ins", db_index=False)
    serial = models.PositiveIntegerField()
    number = models.PositiveIntegerField()
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="stand_ins")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Until the battle is settled.
    is_open = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "serial", "number", "side"], name="one_stand_in_a_side")
        ]

    def __str__(self) -> str:
        return self.name or str(self.player)
