from functools import lru_cache

from django.db import models
from pydantic import TypeAdapter

from campaigns.drawing.layout import Layout, lay_out
from campaigns.drawing.shipped import LAYOUT, shipped_layout
from campaigns.rules.map import Map
from campaigns.rules.state import Record
from clubs.models import Club, Member
from core.accounts.models import new_token
from core.engine.models import Game

RECORD = TypeAdapter(Record)


class Campaign(models.Model):
    """What the site needs to know of a campaign without reading its state."""

    game = models.OneToOneField(Game, primary_key=True, on_delete=models.CASCADE, related_name="campaign")
    club = models.ForeignKey(Club, on_delete=models.PROTECT, related_name="campaigns")
    invitation_key = models.CharField(max_length=32, unique=True, default=new_token)
    # A copy of the state's next deadline, for the clock to search by.
    due = models.DateTimeField(null=True, db_index=True)
    # When that was set. A time in the future shows that the server's clock has been put back since.
    due_set = models.DateTimeField(null=True, db_index=True)


class Replaced(models.Model):
    """A member whom the organiser took out of a campaign. The club's page offers them no clan in it."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="replaced")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")


class MapLayout(models.Model):
    """Where everything lies on a club's own map. A large one takes seconds to work out."""

    campaign = models.OneToOneField(
        Campaign, primary_key=True, on_delete=models.CASCADE, related_name="layout"
    )
    content = models.JSONField()


def layout_of(campaign_id: str, map: Map) -> Layout:
    return shipped_layout(map) or stored_layout(campaign_id, map)


@lru_cache(maxsize=32)
def stored_layout(campaign_id: str, map: Map) -> Layout:
    """A map is laid out when it is first asked for, which is on upload, except in the first release."""
    content = {"content": lambda: LAYOUT.dump_python(lay_out(map), mode="json")}
    row, _ = MapLayout.objects.get_or_create(content, campaign_id=campaign_id)
    return LAYOUT.validate_python(row.content)


class Turn(models.Model):
    """A page of the chronicle. Its events are the log's entries whose chapter is its serial."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="turns", db_index=False)
    serial = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=1)
    content = models.JSONField()

    class Meta:
        ordering = ["serial"]
        constraints = [models.UniqueConstraint(fields=["campaign", "serial"], name="one_record_a_turn")]

    @property
    def record(self) -> Record:
        return RECORD.validate_python(self.content)


class Fight(models.Model):
    """A battle that is being fought with points lists. The pregame's seats are the battle's sides."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="fights", db_index=False)
    serial = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField()
    pregame = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="fight")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "serial", "number"], name="one_pregame_a_battle")
        ]
