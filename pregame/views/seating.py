"""Finds the game and the viewer behind a request."""

from dataclasses import dataclass

from django.http import HttpRequest

from core.accounts.identity import current_player
from core.accounts.models import Player
from core.engine.models import Game
from core.engine.running import view_of
from core.engine.seats import (
    game_of,
    games_of,
    held_by,
    watched_game,
)
from core.engine.visits import GameVisit
from core.offline.device import wants_copy
from core.text.messages import Message
from pregame.presenters.names import names_of
from pregame.presenters.page import Shown
from pregame.rules.game import PREGAME
from pregame.rules.state import View
from pregame.views import hands

WRONG_PERSON = Message(
    "engine.verbatim", text="The host called this game off: the invitation was for somebody else."
)


@dataclass(frozen=True)
class Visit(GameVisit):
    shown: Shown

    @property
    def covered(self) -> bool:
        return hands.is_covered(self.game, self.shown.seen)

    @property
    def allows_rematch(self) -> bool:
        """A campaign's battle is fought once."""
        shown = self.shown
        return (
            shown.ended
            and not shown.board.terms.occasion
            and self.game.closed_because != WRONG_PERSON
            and not any(seat.is_free or seat.departed for seat in self.seats)
        )


def as_player(request: HttpRequest, game_id: str) -> Visit:
    return seated(request, game_of(current_player(request), PREGAME.kind, game_id))


def seated(request: HttpRequest, game: Game) -> Visit:
    # An offline copy would outlast the cover.
    return _seated(game, current_player(request), uncovered=not wants_copy(request))


def as_spectator(key: str) -> Visit:
    game = watched_game(PREGAME.kind, key)
    return _visit(game, view_of(PREGAME, game, None))


def pregames_of(player: Player | None, most: int | None = None) -> list[Visit]:
    """Newest first."""
    return [_seated(game, player) for game in games_of(player, PREGAME.kind, most) if player]


def _seated(game: Game, player: Player, uncovered: bool = False) -> Visit:
    if game.one_device:
        return _visit(game, hands.in_view(game, with_secrets=uncovered))
    views = [view_of(PREGAME, game, number) for number in held_by(player, game)]
    # An account into which version 0.1 merged both players holds both seats, and is shown the one awaited.
    awaited = views[0].board.awaited if game.roll_awaited_from is None else (game.roll_awaited_from,)
    return _visit(game, next((each for each in views if each.viewer in awaited), views[0]))


def _visit(game: Game, seen: View) -> Visit:
    passed = game.one_device and seen.viewer is not None
    shown = Shown(
        seen, names_of(game.seated), passed, game.abandoned_by, game.roll_awaited_from, ending=game.ending
    )
    return Visit(game, seen.viewer, shown)
