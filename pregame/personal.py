from core.engine.models import DEPARTED_NAME
from core.engine.personal import Participation
from pregame.models import Record


class RecordedParticipation(Participation):
    """A part in a game whose result goes into the record of the opponent's list."""

    lock_order = 2

    def anonymise(self) -> None:
        super().anonymise()
        for record in Record.objects.filter(game=self.game).exclude(side__in=self.sides):
            # It is "Name (Faction)", by whatever name they then had. A name may hold a bracket too.
            _, bracket, faction = record.opponent.rpartition(" (")
            record.opponent = f"{DEPARTED_NAME}{bracket and bracket + faction}"
            record.save(update_fields=["opponent"])
