"""The club's meetings as a campaign knows them, and a battle's place among them."""

from dataclasses import dataclass
from datetime import datetime

Part = tuple[int, int, int]  # A turn's serial, a battle's number, and a side.


@dataclass(frozen=True)
class Attendee:
    """One person who is expected at a meeting, and what they may play there."""

    player: int  # An id, by which a page finds its reader. It is never shown or exported.
    sides: tuple[int, ...] = ()
    stands_in: tuple[Part, ...] = ()
    relieved: tuple[Part, ...] = ()  # Where somebody stands in for one of these sides.


@dataclass(frozen=True)
class Meeting:
    start: datetime
    attendees: tuple[Attendee, ...] = ()


@dataclass(frozen=True)
class Booking:
    called: datetime  # When the battle's wait began, not counting pauses.
    usual: datetime  # Its deadline if no meeting suits.
    granted: datetime | None = None  # Time that was given, which no meeting takes away.
    meeting: datetime | None = None
