"""Carries out deadlines as they fall due. Any number of processes may do so at once."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from campaigns import services
from campaigns.models import Campaign
from campaigns.rules.clock import LATE, ClockWentBack, Tick
from campaigns.rules.state import CLOCK
from core.engine.models import Game
from core.runtime.jobs import describe_safely
from core.runtime.outage import is_outage

# Less than the lateness that the rules take for an outage, so that a passing fault costs no day of grace.
RETRY_AFTER = timedelta(minutes=5)

log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self) -> None:
        self.failed: dict[str, datetime] = {}

    def pass_deadlines(self) -> None:
        now = timezone.now()
        self.failed = {id: at for id, at in self.failed.items() if abs(now - at) < RETRY_AFTER}
        due = Campaign.objects.filter(_needs_the_clock(now)).exclude(pk__in=self.failed).order_by("due")
        for id in list(due.values_list("pk", flat=True)):
            try:
                _pass_deadline(id)
            except Exception as error:
                if is_outage(error):
                    raise
                self.failed[id] = now
                log.error("Campaign %s could not pass its deadline: %s", id, describe_safely(error))


def _needs_the_clock(now: datetime) -> Q:
    return Q(due__lte=now) | Q(due_set__gt=now + LATE)


@transaction.atomic
def _pass_deadline(id: str) -> None:
    # The game's row, which every action locks first.
    claimed = Game.objects.select_for_update(skip_locked=True, no_key=True).filter(pk=id).values_list("pk")
    campaign = Campaign.objects.filter(pk=id)
    # Asked again under the lock, since another process may have just been here.
    now = timezone.now()
    if not claimed or not (found := campaign.filter(_needs_the_clock(now)).first()):
        return
    if found.due_set and found.due_set > now + LATE:
        services.act(id, CLOCK, ClockWentBack(found.due_set - now), now)
        return
    services.act(id, CLOCK, Tick())
    if campaign.filter(due=found.due).exists():
        raise RuntimeError("The deadline did not move, and would be carried out over and over.")
