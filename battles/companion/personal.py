from battles.companion.models import CARDS, FormationDeck
from battles.companion.rules.state import NEUTRAL
from core.accounts.models import Player
from core.engine.personal import Files, Participation, file_name, to_json
from pregame.personal import RecordedParticipation


def _decks(player: Player) -> Files:
    for number, deck in enumerate(FormationDeck.objects.filter(owner=player), 1):
        cards = list(CARDS.dump_python(deck.cards, mode="json").values())
        yield f"decks/{file_name(number, deck.name)}.json", to_json({"name": deck.name, "cards": cards})


class BattleParticipation(RecordedParticipation):
    lock_order = 1
    writers = {FormationDeck: _decks}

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
