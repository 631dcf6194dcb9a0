"""Games that stop short of their rules' own end: abandoned, conceded, or closed by a game tied to them."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import Signal

from core.engine import running, waiting
from core.engine.game import Rules
from core.engine.log import add_line
from core.engine.models import Game
from core.engine.seats import tell_everyone
from core.engine.storing import Gone, locked_game

AGREED = "Both players agreed to abandon this game."

# Sent with the `game`, inside the transaction in which this module stops it.
stopped = Signal()


def takes_both(game: Game) -> bool:
    """For a game that can be begun afresh: whether abandoning it alone would be a way to roll again."""
    if waiting.played_alone(game, game.seated):
        return False
    # A real die that the game waits for may be lying on the table.
    return game.roll_awaited_from is not None or game.log.exclude(dice=[]).exists()


def is_open(rules: Rules[Any, Any, Any], game: Game) -> bool:
    return game.abandoned_by is None and not rules.is_over(running.view_of(rules, game, None))


@transaction.atomic
def obey(rules: Rules[Any, Any, Any], game_id: str, seat: int, answer: str, restartable: bool) -> None:
    """`answer` is "yes" to abandon the game or ask to, or else "agree" or "no" to such a request."""
    game = locked_game(game_id, rules.kind)
    if not is_open(rules, game):
        return
    asker = game.abandon_asked_by
    if answer == "no":
        play_on(game, seat)
    elif answer in ("yes", "agree") and asker not in (None, seat):
        game.closed_because = AGREED
        _stop(game, seat, seat, "agrees to abandon the game.")
    elif answer == "yes" and not (restartable and takes_both(game)):
        _stop(game, seat, seat, "abandons the game.")
    elif answer == "yes" and asker is None:
        _ask(game, seat)
        add_line(game, "abandon-asked", seat, "asks to abandon the game.")


def play_on(game: Game, seat: int | None) -> None:
    """Drops any request to abandon the game, which the caller holds locked."""
    if game.abandon_asked_by is not None:
        _ask(game, None)
        text = "The request to abandon the game lapses." if seat is None else "chooses to play on."
        add_line(game, "abandon-dropped", seat, text)


def concede(game: Game, seat: int) -> None:
    """For an open game whose rules have no concession. The caller holds it locked."""
    game.conceded = True
    _stop(game, seat, seat, "concedes.")


def close(rules: Rules[Any, Any, Any], game_id: str, why: str) -> None:
    """Ends a game, if it is open, because the game that it serves has no more need of it.

    Its own moves lock the two in the other order. So if one is under way, this waits for the commit.
    """
    if Game.objects.filter(pk=game_id).select_for_update(no_key=True, skip_locked=True).values_list("pk"):
        _close(rules, game_id, why)
    else:
        transaction.on_commit(partial(_close, rules, game_id, why))


@transaction.atomic
def _close(rules: Rules[Any, Any, Any], game_id: str, why: str) -> None:
    with suppress(Gone):
        if is_open(rules, game := locked_game(game_id, rules.kind)):
            game.closed_because = why
            _stop(game, 0, None, why)


def _ask(game: Game, seat: int | None) -> None:
    game.abandon_asked_by = seat
    game.save(update_fields=["abandon_asked_by"])
    tell_everyone(game)


def _stop(game: Game, by: int, speaker: int | None, text: str) -> None:
    running.stop(game, by, speaker, text)
    stopped.send(Game, game=game)
