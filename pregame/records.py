"""Each list's record: the games that it has won, drawn and lost."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from armies.models import ArmyList
from armies.rules.army import faction_name
from core.engine import endings, running
from core.engine.models import Game
from pregame.models import Record
from pregame.presenters.names import names_of
from pregame.rules.game import PREGAME
from pregame.rules.state import SIDES, enemy

# The kind of the lines in a pregame's log that say what its campaign has made of its result.
CAMPAIGN_WORD = "campaign"


def keep_record(game: Game, list_id: str, outcome: str, opponent: str, url: str, seat: int = 0) -> None:
    """`outcome` is "won", "drawn" or "lost". A game keeps one for each list and seat: the latest.

    A starter, a list on paper and a list that is gone have no record.
    """
    facts = {"outcome": Record.Outcome(outcome), "opponent": opponent, "url": url}
    if list_id and ArmyList.with_deleted.filter(pk=list_id).exists():
        Record.objects.update_or_create(game=game, army_list_id=list_id, seat=seat, defaults=facts)


def keep_records(game: Game) -> None:
    """For a pregame that is over or conceded."""
    board, winner = running.view_of(PREGAME, game, None).board, winner_of(game)
    names, url = names_of(game.seated), reverse("pregame:game", args=[game.pk])
    for seat in SIDES:
        outcome = {seat: "won", None: "drawn"}.get(winner, "lost")
        opponent = f"{names[enemy(seat)]} ({faction_name(board.sides[enemy(seat)].army, board.catalogue)})"
        keep_record(game, running.view_of(PREGAME, game, seat).secrets.list_id, outcome, opponent, url, seat)


def winner_of(game: Game) -> int | None:
    """Of a pregame that is over or conceded. None is a draw."""
    if game.abandoned_by is not None:
        return enemy(game.abandoned_by)
    result = running.view_of(PREGAME, game, None).board.result
    assert result
    return result.winner


@receiver(running.acted)
def record_the_result(acted: running.Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind == PREGAME.kind and acted.after.board.step == "over":
        keep_records(acted.game)


@receiver(endings.stopped)
def record_the_concession(game: Game, **signal: Any) -> None:
    if game.kind == PREGAME.kind and game.conceded:
        keep_records(game)
