"""What requests hold while they last, such as a stream or space for an upload."""

from collections import Counter
from dataclasses import dataclass, field

from core.limits.refusals import OverLimit

WAIT = 30


@dataclass
class Room:
    """Only the event loop's thread may use it."""

    what: str
    for_one: int
    for_all: int
    unit: int = 1  # How many make one of `what`.
    held: Counter[str] = field(default_factory=Counter)
    total: int = 0

    def take(self, address: str, amount: int) -> None:
        if self.held[address] + amount > self.for_one:
            raise OverLimit(429, f"One network may have {self._words(self.for_one)} at once.", WAIT)
        if self.total + amount > self.for_all:
            raise OverLimit(503, f"The server has room for {self._words(self.for_all)} at once.", WAIT)
        self.held[address] += amount
        self.total += amount

    def give_back(self, address: str, amount: int) -> None:
        self.held[address] -= amount
        self.total -= amount
        if not self.held[address]:
            del self.held[address]

    def _words(self, amount: int) -> str:
        return f"{amount // self.unit:,} {self.what}"
