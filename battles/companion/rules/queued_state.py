"""What a battle keeps of the marks that phones send late."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clash:
    """A count of casualties that was made in ignorance of the one on the board (R148)."""

    unit: int
    casualties: int
    side: int
    device: str


@dataclass(frozen=True)
class Heard:
    """The number of the last tap that a device has sent, so that none counts twice."""

    side: int
    device: str
    number: int
