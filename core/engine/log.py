"""The log, as pages show it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Max
from pydantic import TypeAdapter

from core.engine.dice import Die
from core.engine.models import Game
from core.queries import rows
from core.text.messages import Message
from core.text.words import counted

LINES = """
    SELECT chapter, kind, seat, text, dice, message FROM play_logentry
    WHERE game_id = %s AND chapter BETWEEN %s AND %s AND (%s OR kind = ANY(%s)) ORDER BY id
"""
MESSAGE = TypeAdapter(Message)
NO_END = 2**31 - 1


@dataclass(frozen=True)
class Line:
    chapter: int
    kind: str
    who: str
    text: str
    dice: tuple[Die, ...]
    message: Message | None = None


def read_log(
    game: Game, names: Sequence[str], since: int = 0, until: int = NO_END, kinds: Sequence[str] = ()
) -> list[Line]:
    """From one chapter to another, both included, and of those kinds if any are named."""
    return [
        Line(
            chapter,
            kind,
            "" if seat is None else names[seat],
            text,
            _dice(dice),
            MESSAGE.validate_json(message) if message not in (None, "null") else None,
        )
        for chapter, kind, seat, text, dice, message in rows(
            LINES, game.pk, since, until, not kinds, list(kinds)
        )
    ]


@lru_cache(maxsize=1024)
def _dice(stored: str) -> tuple[Die, ...]:
    return tuple(Die(**die) for die in json.loads(stored))


def add_line(game: Game, kind: str, seat: int | None, text: str) -> None:
    """For what happens to a game outside its rules. It joins the latest chapter, which pages show."""
    chapter = game.log.aggregate(latest=Max("chapter", default=0))["latest"]
    game.log.create(chapter=chapter, kind=kind, seat=seat, text=text)


def dice_so_far(game: Game) -> str:
    return counted(game.rolls.count(), "die", "dice")
