"""Each list's record: the games that it has won, drawn and lost."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from armies.models import ArmyList
from armies.rules.army import faction_name
from pregame.models import Record
from pregame.rules.game import PREGAME
from pregame.rules.state import SEATS, enemy
from pregame.shown.names import names_of
from sengoku.play import running
from sengoku.play.models import Game


def keep_record(game: Game, list_id: str, outcome: str, opponent: str, url: str, seat: int = 0) -> None:
    """`outcome` is "won", "drawn" or "lost". A game keeps one for each list and seat: the latest.

    A starter, a list on paper and a list that is gone have no record.
    """
    facts = {"outcome": Record.Outcome(outcome), "opponent": opponent, "url": url}
    if list_id and ArmyList.with_deleted.filter(pk=list_id).exists():
        Record.objects.update_or_create(game=game, army_list_id=list_id, seat=seat, defaults=facts)


@receiver(running.acted)
def record_the_result(acted: running.Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind != PREGAME.kind or acted.after.board.step != "over":
        return
    game, board = acted.game, acted.after.board
    names, url = names_of(game.seated), reverse("pregame:game", args=[game.pk])
    for seat in SEATS:
        outcome = {seat: "won", None: "drawn"}.get(board.result.winner, "lost")
        opponent = f"{names[enemy(seat)]} ({faction_name(board.sides[enemy(seat)].army, board.catalogue)})"
        keep_record(game, running.view_of(PREGAME, game, seat).secrets.list_id, outcome, opponent, url, seat)
