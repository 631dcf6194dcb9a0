"""Times work by turns with the reference, so that whatever else the machine is doing falls on both."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median, quantiles

from benchmarks import reference
from benchmarks.serving import Browser
from core.accounts.models import Player


def spread(times: list[float]) -> str:
    return f"median {median(times):.1f} ms, 95% within {quantiles(times, n=20)[-1]:.1f} ms, of {len(times)}"


@dataclass(frozen=True)
class Compared:
    times: list[float]
    references: list[float]

    @property
    def ratio(self) -> float:
        return median(self.times) / median(self.references)

    def __str__(self) -> str:
        return (
            f"{spread(self.times)}; {self.ratio:.2f} times the reference's {median(self.references):.1f} ms"
        )


def compared(port: int, times: Iterable[float]) -> Compared:
    """`times` does one piece of work each time that it is asked for a figure."""
    browser = Browser(port, Player.objects.create().guest_key)
    pairs = [(taken, browser.time(reference.PATH)) for taken in times]
    return Compared([taken for taken, _ in pairs], [yardstick for _, yardstick in pairs])
