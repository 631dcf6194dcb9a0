"""The statements that every move and every showing of a game runs."""

import json
from collections.abc import Sequence
from typing import Any

from django.http import Http404

from core.accounts.models import Player
from core.engine.models import SEATED, Game
from core.queries import Table, rows

# The state comes as text, since `running` has often read that very text already.
GAMES = Table(Game, without=["state"])
SEATED_GAME = f"""
    SELECT {GAMES.columns}, {SEATED}, state::text FROM play_game WHERE id = %s AND kind = %s
    AND EXISTS (SELECT FROM play_seat WHERE game_id = play_game.id AND player_id = %s)
"""
# Without its seats: a statement that has waited for a lock still sees other rows as they were before.
LOCKED_GAME = f"""
    SELECT {GAMES.columns}, state::text FROM play_game
    WHERE id = %s AND kind = coalesce(%s, kind) FOR NO KEY UPDATE
"""


class Gone(Game.DoesNotExist, Http404):
    """The game was deleted while a request waited for it."""


def seated_game(game_id: str, kind: str, player: Player) -> Game | None:
    for row in rows(SEATED_GAME, game_id, kind, player.pk):
        game = _game(row)
        game.seated = game.seats_from(row[-2])
        return game
    return None


def locked_game(game_id: str, kind: str | None = None) -> Game:
    """Take this lock before touching a seat, as a deletion does."""
    for row in rows(LOCKED_GAME, game_id, kind):
        return _game(row)
    raise Gone


def _game(row: tuple[Any, ...]) -> Game:
    game = GAMES.read(row)
    game.state_text = row[-1]
    return game


def save_state(game: Game, text: str) -> None:
    sql = "UPDATE play_game SET state = %s, format = %s, seed_revealed = %s WHERE id = %s"
    rows(sql, text, game.format, game.seed_revealed, game.pk)
    vars(game).pop("state", None)  # It is fetched again if anything asks for it.


def add_receipt(game: Game, key: str) -> bool:
    """False if it was there already."""
    sql = "INSERT INTO play_receipt (game_id, key) VALUES (%s, %s) ON CONFLICT DO NOTHING RETURNING id"
    return bool(rows(sql, game.pk, key))


def rolls_so_far(game: Game) -> int:
    count: int = rows("SELECT count(*) FROM play_roll WHERE game_id = %s", game.pk)[0][0]
    return count


def append(model: type[Any], records: Sequence[dict[str, Any]]) -> None:
    """Adds rows in their order. Each record names every column but the id."""
    if records:
        table, columns = model._meta.db_table, ", ".join(records[0])
        source = f"jsonb_populate_recordset(NULL::{table}, %s)"
        rows(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source}", json.dumps(records))
