from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armies.catalogues.models import ClubCatalogue
from clubs.crests import CRESTS
from core.accounts.models import NAME_LENGTH, Player, new_token
from core.engine.models import DEPARTED_NAME
from core.fields import MessageField

TITLE_LENGTH = 80
MEETING_LENGTH = timedelta(hours=4)


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    name = models.CharField(max_length=TITLE_LENGTH)
    zone = models.CharField(max_length=64, default="UTC")
    invitation_key = models.CharField(max_length=32, unique=True, default=new_token)
    # Whether anybody may read its page, and its stories and photos.
    is_open = models.BooleanField(default=False)
    # Made for a campaign, and not used as a club since. Such a club goes with its last campaign.
    is_silent = models.BooleanField(default=True)
    # A catalogue's share key, so that the club has it for as long as its keeper shares it.
    catalogue_key = models.CharField(max_length=32, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:club", args=[self.pk])

    @property
    def catalogue(self) -> ClubCatalogue | None:
        shared = ClubCatalogue.objects.filter(share_key=self.catalogue_key).select_related("newest")
        return shared.first() if self.catalogue_key else None

    def member(self, player: Player | None) -> "Member | None":
        return self.members.filter(player=player).first() if player else None

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.zone))

    def moment(self, day: date, at: time) -> datetime:
        """Built from the local date, so that a meeting keeps its hour across a change of the clocks."""
        return datetime.combine(day, at, ZoneInfo(self.zone)).astimezone(UTC)


class Member(models.Model):
    class Comes(models.TextChoices):
        ALWAYS = "always", gettext_lazy("To most meetings")
        MONTHLY = "monthly", gettext_lazy("Once a month")
        SELDOM = "seldom", gettext_lazy("Only when I say so")

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    crest = models.CharField(max_length=20, default=next(iter(CRESTS)))
    is_organiser = models.BooleanField(default=False)
    comes = models.CharField(max_length=10, default=Comes.ALWAYS.value)
    # Digits. Empty unless the member has asked to be pinged.
    discord_id = models.CharField(max_length=22, blank=True)
    # A calendar app has no session, so the feed's address is its key.
    calendar_key = models.CharField(max_length=32, unique=True, default=new_token)
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return self.name or _("Unnamed member")

    def get_absolute_url(self) -> str:
        return reverse("clubs:member", args=[self.club_id, self.pk])


class Series(models.Model):
    """Meetings that repeat. `meetings.extend` makes their rows some months ahead."""

    class Repeat(models.TextChoices):
        WEEKLY = "weekly"
        FORTNIGHTLY = "fortnightly"
        MONTHLY = "monthly"  # On the same weekday of the month, such as its second Tuesday.

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="series")
    repeat = models.CharField(max_length=12)
    first = models.DateField()
    at = models.TimeField()
    # The last day up to which its meetings have been made.
    made_until = models.DateField(db_index=True)

    class Meta:
        ordering = ["id"]


class Meeting(models.Model):
    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="meetings", db_index=False)
    series = models.ForeignKey(
        Series, null=True, blank=True, on_delete=models.SET_NULL, related_name="meetings"
    )
    starts = models.DateTimeField()
    cancelled = models.BooleanField(default=False)

    class Meta:
        ordering = ["starts"]
        indexes = [models.Index(fields=["club", "starts"], name="meetings_by_date")]

    @property
    def ends(self) -> datetime:
        return self.starts + MEETING_LENGTH


class Reply(models.Model):
    """A member's yes or no to one date. It overrides how often they come."""

    meeting = models.ForeignKey(Meeting, on_delete=models.CASCADE, related_name="replies", db_index=False)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="replies")
    coming = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meeting", "member"], name="one_reply_a_meeting")]


class Title(models.Model):
    """A line of the hall of fame. It is a copy, and so outlasts its campaign and its holder's membership."""

    class Kind(models.TextChoices):
        SHOGUN = "shogun"
        SPIRIT = "spirit"

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="titles")
    kind = models.CharField(max_length=10)
    campaign_key = models.CharField(max_length=32, db_index=True)
    campaign_name = models.TextField()
    clan = models.TextField()
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    by_computer = models.BooleanField(default=False)
    won = models.DateTimeField()

    class Meta:
        ordering = ["-won", "id"]

    @property
    def holder(self) -> str:
        if self.by_computer:
            return _("The computer")
        return (self.name or _("Unnamed member")) if self.player_id else str(DEPARTED_NAME)


class Result(models.Model):
    """One person's part in one finished game or campaign battle. Those of one game share a key."""

    class Outcome(models.TextChoices):
        WON = "won"
        DRAWN = "drawn"
        LOST = "lost"

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="results", db_index=False)
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=20)  # As `Game.kind`.
    # For a campaign's battle: what it was, and for which clan they fought.
    occasion = MessageField(null=True, blank=True)
    clan = models.TextField(blank=True)
    side = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=5)
    # None for the computer, and for a player who has deleted their data.
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    played = models.DateTimeField()

    class Meta:
        ordering = ["-played", "key", "side", "id"]
        indexes = [models.Index(fields=["club", "key"], name="results_by_game")]

    @property
    def who(self) -> str:
        if self.name and self.clan:
            return _("%(name)s (%(clan)s)") % {"name": self.name, "clan": self.clan}
        return self.name or self.clan or (_("Unnamed member") if self.player_id else str(DEPARTED_NAME))
