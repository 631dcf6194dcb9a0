"""Who runs each of a side's commands, as a page shows it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from core.engine.lineup import Team
from core.engine.models import Game, Seat


@dataclass(frozen=True)
class Commanders:
    game: Game
    team: Team
    reader: Seat | None

    @cached_property
    def seats(self) -> dict[int, Seat]:
        """The side's players by their numbers. Empty while one player runs it all."""
        seated = {seat.number: seat for seat in self.game.seated}
        return {number: seated[number] for number in self.team.players} if self.team.is_shared else {}

    @property
    def has_reader(self) -> bool:
        return self.reader is not None and self.reader.number in self.seats

    @property
    def partners(self) -> list[Seat]:
        """The reader's teammates."""
        return [seat for seat in self.seats.values() if seat != self.reader] if self.has_reader else []

    @property
    def reader_helps(self) -> bool:
        """Whether the reader only fights for this side, and does not speak for it (R124)."""
        return self.reader is not None and self.reader.number in self.team.helpers

    def of(self, command: int) -> Seat | None:
        return self.seats.get(self.team.commanders.get(command, -1))

    def is_partners(self, command: int) -> bool:
        return self.of(command) in self.partners
