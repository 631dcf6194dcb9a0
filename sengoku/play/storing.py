"""The statements that every move and every showing of a game runs."""

import json
from collections.abc import Sequence
from typing import Any

from django.http import Http404

from sengoku.accounts.models import Player
from sengoku.play.models import Game
from sengoku.queries import rows

# The state comes as `state_text`, since `running` has often read that very text already.
_COLUMNS = ", ".join(field.column for field in Game._meta.concrete_fields if field.name != "state")
_GAME = (
    f"SELECT {_COLUMNS}, state::text AS state_text FROM play_game WHERE id = %s AND kind = coalesce(%s, kind)"
)


class Gone(Game.DoesNotExist, Http404):
    """The game was deleted while a request waited for it."""


def seated_game(game_id: str, kind: str, player: Player) -> Game | None:
    sql = f"{_GAME} AND EXISTS (SELECT FROM play_seat WHERE game_id = play_game.id AND player_id = %s)"
    return next(iter(Game.objects.raw(sql, [game_id, kind, player.pk])), None)


def locked_game(game_id: str, kind: str | None = None) -> Game:
    """Take this lock before touching a seat, as a deletion does."""
    for game in Game.objects.raw(f"{_GAME} FOR NO KEY UPDATE", [game_id, kind]):
        return game
    raise Gone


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
