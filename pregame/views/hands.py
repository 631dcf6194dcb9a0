"""A pregame on one device: who is to move, and when the cover comes down."""

from core.engine import running
from core.engine.models import Game
from core.engine.passing import hand_to
from pregame.rules.game import PREGAME
from pregame.rules.result import ConfirmResult
from pregame.rules.state import HOST, Secrets, View


def in_view(game: Game, with_secrets: bool) -> View:
    """The holder's view. With no holder, that of whoever is to move, less their secrets."""
    if game.holder is not None:
        seen = running.view_of(PREGAME, game, game.holder)
        return seen if with_secrets else View(seen.viewer, seen.board, Secrets())
    board = running.view_of(PREGAME, game, None).board
    return View(next(iter(board.awaited), HOST), board, Secrets())


def is_covered(game: Game, seen: View) -> bool:
    """An open move needs no cover, since its page has no secret on it."""
    return game.one_device and game.holder is None and _awaits_a_secret(game, seen)


def after_a_move(game: Game, seat: int) -> None:
    """A player keeps the device only to make another sealed move at once."""
    game.refresh_from_db()
    seen = running.view_of(PREGAME, game, None)
    board = seen.board
    if not (game.holder == seat and seat in board.awaited and _awaits_a_secret(game, seen)):
        hand_to(game, None)
    if board.step == "battle" and board.result and game.abandoned_by is None:
        # Both were there to see it typed.
        running.act(PREGAME, game.pk, board.awaited[0], ConfirmResult(board.result))


def _awaits_a_secret(game: Game, seen: View) -> bool:
    return seen.board.is_sealed and game.abandoned_by is None and game.roll_awaited_from is None
