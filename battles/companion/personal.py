from battles.companion.rules.state import NEUTRAL
from core.engine.personal import Participation
from pregame.personal import RecordedParticipation


class BattleParticipation(RecordedParticipation):
    lock_order = 1

    @property
    def is_referee(self) -> bool:
        return self.sides == [NEUTRAL]

    @property
    def abandons(self) -> bool:
        return super().abandons and not self.is_referee

    def anonymise(self) -> None:
        if self.is_referee:  # No record names them.
            Participation.anonymise(self)
        else:
            super().anonymise()
