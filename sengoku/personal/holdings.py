"""What a player has: the models that point at one, and the games in which they sit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import ForeignObjectRel, Prefetch, QuerySet

from battles.banzai.rules.game import BANZAI
from battles.companion.rules.game import BATTLE
from battles.companion.rules.state import NEUTRAL
from battles.sonae.rules.game import SONAE
from campaigns.rules.game import CAMPAIGN
from core.accounts.models import Player
from core.engine.game import Rules
from core.engine.models import Game, Seat
from core.engine.running import view_of
from pregame.rules.game import PREGAME

# In the order that actions lock them: a battle tells its pregame, which tells its campaign.
RULES: dict[str, Rules[Any, Any, Any]] = {
    rules.kind: rules for rules in (BANZAI, SONAE, BATTLE, PREGAME, CAMPAIGN)
}


def relations() -> list[ForeignObjectRel]:
    """Every field of any model that points at a player."""
    fields = Player._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ForeignObjectRel)]


@dataclass(frozen=True)
class Part:
    """A player's part in one game."""

    game: Game
    own: list[Seat]
    others: list[Seat]  # Those that other people hold.

    @property
    def rules(self) -> Rules[Any, Any, Any]:
        return RULES[self.game.kind]

    @cached_property
    def board(self) -> Any:
        return view_of(self.rules, self.game, None).board

    @property
    def is_campaign(self) -> bool:
        return self.game.kind == CAMPAIGN.kind

    @property
    def referees(self) -> bool:
        return self.game.kind == BATTLE.kind and [seat.number for seat in self.own] == [NEUTRAL]

    @property
    def ended(self) -> bool:
        return self.game.abandoned_by is not None or self.board.step == "over"


def games_of(player: Player) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=player.seats.values("game")).order_by("created", "pk")


def parts_of(player: Player) -> list[Part]:
    """Oldest first."""
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return [
        Part(
            game,
            own=[seat for seat in game.seats.all() if seat.player_id == player.pk],
            others=[seat for seat in game.seats.all() if seat.player_id not in (None, player.pk)],
        )
        for game in games_of(player).prefetch_related(seats)
    ]
