from core.engine.personal import Participation
from core.text.messages import listed
from pregame.models import Record


class RecordedParticipation(Participation):
    """A part in a game whose result goes into the record of the opponent's list."""

    lock_order = 2

    def anonymise(self) -> None:
        super().anonymise()
        partners = listed(seat for seat in self.others if seat.side in self.sides)
        Record.objects.filter(game=self.game).exclude(side__in=self.sides).update(opponent=partners)
