"""What a side is called when none of its players has given a name."""

from django.utils.translation import gettext as _

from core.engine.models import Game
from pregame.rules.state import HOST


def side_name(game: Game, side: int, faction: str) -> str:
    """`faction` is empty until the armies are open to both."""
    if any(seat.given_name or seat.computer or seat.departed for seat in game.team(side)):
        return game.side_name(side)
    if faction or game.one_device:
        return faction or game.side_name(side)
    return _("Host") if side == HOST else _("Guest")
