"""Hosting a game, and joining one by invitation."""

from django.http import QueryDict

from core.accounts.forms import NameForm
from core.accounts.models import Player
from core.engine.play_mode import play_mode_fields
from pregame.forms.base import ASKS
from pregame.forms.muster import LATER, ArmyField
from pregame.forms.paper import paper_fields, read_back
from pregame.forms.terms import terms_fields
from pregame.rules.state import HOST, Board
from pregame.rules.terms import LIMITS, Terms


class EntryForm(NameForm):
    def __init__(self, data: QueryDict | None, player: Player | None, board: Board | None, side: int) -> None:
        super().__init__(data, initial={"name": player.name if player else ""}, use_required_attribute=False)
        self.army_field = self.fields["army"] = ArmyField(player, board, side, allow_later=True)
        self.fields.update(paper_fields(self.army_field.catalogue))
        if all(offer.why_not for offer in self.army_field.offers.values()):
            self.initial["army"] = LATER

    def clean(self) -> None:
        self.reading = read_back(self, self.army_field.catalogue)

    @property
    def has_faults(self) -> bool:
        """Whether any of its errors is more than a question."""
        return any(error.code != ASKS for errors in self.errors.as_data().values() for error in errors)


class HostForm(EntryForm):
    """It suggests the list that the player came from, or else their latest, and terms that suit it."""

    def __init__(self, data: QueryDict | None, player: Player | None, wanted: str) -> None:
        super().__init__(data, player, None, HOST)
        self.army_field.include(wanted)
        playable = {key: offer for key, offer in self.army_field.offers.items() if not offer.why_not}
        offer = playable.get(wanted) or next(iter(playable.values()))
        self.initial["army"] = offer.key
        # A round figure for a list with no limit, since its exact total would tell of its stratagems.
        limit = min(offer.army.limit or -(-offer.points // 100) * 100 or 100, LIMITS[-1])
        self.fields.update(terms_fields(Terms((limit, limit), house_rules=offer.army.house_rules)))
        self.fields.update(play_mode_fields())
