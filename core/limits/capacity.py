"""Limits on what requests hold while they last, such as a stream or space for an upload."""

from collections import Counter
from dataclasses import dataclass, field

from django.utils.functional import Promise
from django.utils.translation import gettext as _

from core.limits.responses import OverLimit, grouped

WAIT = 30


@dataclass
class Capacity:
    """Counts what each address holds of one thing. Only the event loop's thread may use it."""

    what: Promise  # A noun phrase with the field `amount`.
    for_one: int
    for_all: int
    unit: int = 1  # How many make one of `amount`.
    held: Counter[str] = field(default_factory=Counter)
    total: int = 0

    def take(self, address: str, amount: int) -> None:
        if self.held[address] + amount > self.for_one:
            raise OverLimit(
                429, _("One network may have %(what)s at once.") % self._fields(self.for_one), WAIT
            )
        if self.total + amount > self.for_all:
            raise OverLimit(
                503, _("The server has room for %(what)s at once.") % self._fields(self.for_all), WAIT
            )
        self.held[address] += amount
        self.total += amount

    def release(self, address: str, amount: int) -> None:
        self.held[address] -= amount
        self.total -= amount
        if not self.held[address]:
            del self.held[address]

    def _fields(self, amount: int) -> dict[str, str]:
        return {"what": str(self.what) % {"amount": grouped(amount // self.unit)}}
