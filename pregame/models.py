from django.db import models
from django.utils.translation import gettext_lazy

from armies.models import ArmyList
from core.engine.models import DEPARTED_NAME, Game


class Record(models.Model):
    """How a list fared in one game. Only the list's owner sees it."""

    class Outcome(models.TextChoices):
        WON = "won", gettext_lazy("Won")
        DRAWN = "drawn", gettext_lazy("Drawn")
        LOST = "lost", gettext_lazy("Lost")

    army_list = models.ForeignKey(ArmyList, on_delete=models.CASCADE, related_name="records")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+", db_index=False)
    # On one device, a list can fight itself.
    side = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=5, choices=Outcome)
    # Their name in that game, or empty once they have deleted themselves.
    opponent = models.TextField()
    faction = models.TextField(blank=True, default="")
    url = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "army_list", "side"], name="one_record_a_side")
        ]

    @property
    def against(self) -> str:
        name = self.opponent or str(DEPARTED_NAME)
        return f"{name} ({self.faction})" if self.faction else name
