"""Games that stop short of their rules' own end: abandoned, conceded, or closed by a game tied to them."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from core.engine import services, waiting
from core.engine.game import Rules
from core.engine.log import add_line
from core.engine.models import Game
from core.engine.seats import Gone, locked_game, tell_everyone
from core.text.messages import Message

AGREED = Message("engine.agreed")

# Sent with the `game`, inside the transaction in which this module stops it.
stopped = Signal()


def takes_both(game: Game) -> bool:
    """Whether abandoning the game alone, and beginning it afresh, would be a way to roll again."""
    if waiting.played_alone(game):
        return False
    # A real die that the game waits for may be lying on the table.
    return game.roll_awaited_from is not None or game.log.exclude(dice=[]).exists()


def is_open(rules: Rules[Any, Any, Any], game: Game) -> bool:
    return game.abandoned_by is None and not rules.is_over(services.view_of(rules, game, None))


@transaction.atomic
def answer_abandon(
    rules: Rules[Any, Any, Any], game_id: str, side: int, answer: str, restartable: bool
) -> None:
    """Abandons the game, or asks to, if `answer` is "yes". "agree" and "no" answer such a request."""
    game = locked_game(game_id, rules.kind)
    if not is_open(rules, game):
        return
    asker = game.abandon_asked_by
    if answer == "no":
        play_on(game, side)
    elif answer in ("yes", "agree") and asker not in (None, side):
        game.closed_because = AGREED
        _stop_and_tell(game, side, Message("engine.abandoned.agreed"), side)
    elif answer == "yes" and not (restartable and takes_both(game)):
        _stop_and_tell(game, side, Message("engine.abandoned"), side)
    elif answer == "yes" and asker is None:
        _ask(game, side)
        add_line(game, Message("engine.abandon-asked"), side)


def play_on(game: Game, side: int | None) -> None:
    """Drops any request to abandon the game, which the caller holds locked."""
    if game.abandon_asked_by is not None:
        _ask(game, None)
        add_line(
            game, Message("engine.abandon-dropped.lapsed" if side is None else "engine.abandon-dropped"), side
        )


@transaction.atomic
def abandon(rules: Rules[Any, Any, Any], game_id: str, side: int) -> None:
    """Ends an open game with no result, without asking the other side or telling the games tied to it."""
    if is_open(rules, game := locked_game(game_id, rules.kind)):
        stop(game, side, Message("engine.abandoned"), side)


def concede(game: Game, side: int) -> None:
    """Concedes an open, locked game whose rules have no concession of their own."""
    game.conceded = True
    _stop_and_tell(game, side, Message("engine.abandoned.conceded"), side)


def close(rules: Rules[Any, Any, Any], game_id: str, why: Message) -> None:
    """Ends a game, if it is open, because the game that it serves has no more need of it.

    Its own moves lock the two in the other order. So if one is under way, this waits for the commit.
    """
    if Game.objects.filter(pk=game_id).select_for_update(no_key=True, skip_locked=True).values_list("pk"):
        _close(rules, game_id, why)
    else:
        transaction.on_commit(partial(_close, rules, game_id, why))


@transaction.atomic
def _close(rules: Rules[Any, Any, Any], game_id: str, why: Message) -> None:
    with suppress(Gone):
        if is_open(rules, game := locked_game(game_id, rules.kind)):
            game.closed_because = why
            _stop_and_tell(game, 0, Message("engine.abandoned.closed", why=why))


def _ask(game: Game, side: int | None) -> None:
    game.abandon_asked_by = side
    game.save(update_fields=["abandon_asked_by"])
    tell_everyone(game)


def stop(game: Game, by: int, message: Message, side: int | None = None) -> None:
    """Halts a locked game for good, and logs the message as that side's."""
    game.abandoned_by, game.abandon_asked_by, game.seed_revealed = by, None, bool(game.seed)
    fields = ["abandoned_by", "abandon_asked_by", "seed_revealed", "conceded", "closed_because"]
    game.save(update_fields=fields)
    waiting.end(game)
    game.drafts.all().delete()
    add_line(game, message, side)
    tell_everyone(game)


def _stop_and_tell(game: Game, by: int, message: Message, side: int | None = None) -> None:
    stop(game, by, message, side)
    stopped.send(Game, game=game)
