"""How much one address may make in an hour, counted in PostgreSQL.

A thing is counted as its row is saved, so no route can be left out, and a request that makes
nothing costs no query. Commands and jobs come from no address, and are not counted.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from core.limits.addresses import network_of
from core.limits.models import Tally
from core.limits.responses import OverLimit, grouped
from core.runtime.clock import LONGEST_STEP_BACK

HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Quota:
    name: str
    each: int  # For each of the players who may share an address.
    refusal: Promise  # A sentence with the field `limit`.

    @property
    def limit(self) -> int:
        return self.each * int(settings.PLAYERS_PER_ADDRESS)


GUESTS = Quota("guests", 10, _("One network may have %(limit)s guest sign-ins an hour."))

_address: ContextVar[str | None] = ContextVar("address", default=None)


def spend(quota: Quota) -> None:
    """Count one more, or raise `OverLimit`. The count is undone if the transaction around it is."""
    if (address := _address.get()) is None:
        return
    now = timezone.now()
    key = salted_hmac(quota.name, network_of(address), algorithm="sha256").hexdigest()
    # Leave out what was counted while the clock ran ahead.
    live = models.Q(expires__gt=now, expires__lte=now + HOUR + LONGEST_STEP_BACK)
    counted = Tally.objects.filter(live, allowance=key).order_by("-expires")
    for freed in counted.values_list("expires", flat=True)[quota.limit - 1 : quota.limit]:
        refusal = str(quota.refusal) % {"limit": grouped(quota.limit)}
        raise OverLimit(429, refusal, (freed - now).total_seconds())
    with transaction.atomic(savepoint=False):
        Tally.objects.create(allowance=key, expires=now + HOUR)
        spent = Tally.objects.filter(expires__lte=now).select_for_update(skip_locked=True)
        Tally.objects.filter(pk__in=spent).delete()


def count_new_row(instance: models.Model, **signal: Any) -> None:
    if instance._state.adding:
        label = instance._meta.label
        spend(Quota(label, *settings.HOURLY_QUOTAS[label]))


class QuotaMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        before = _address.set(request.META.get("REMOTE_ADDR", ""))
        try:
            return self.get_response(request)
        finally:
            _address.reset(before)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OverLimit):
            return None
        # The view may have announced its success already, or begun a session that is now rolled back.
        list(get_messages(request))
        request.session.modified = False
        return exception.response(request.path)
