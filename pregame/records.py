"""Each list's record: the games that it has won, drawn and lost."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from armies.models import ArmyList
from armies.rules.army import faction_name
from core.engine import endings, services
from core.engine.models import Game
from pregame.game_type import PREGAME_TYPE
from pregame.models import Record
from pregame.rules.game import PREGAME
from pregame.rules.state import SIDES, enemy

# The kind of the lines in a pregame's log that say what its campaign has made of its result.
CAMPAIGN_WORD = "campaign"


def keep_record(
    game: Game, list_id: str, outcome: str, opponent: str, faction: str, url: str, side: int
) -> None:
    """`outcome` is "won", "drawn" or "lost". A game keeps one for each list and side: the latest.

    A starter, a list on paper and a list that is gone have no record.
    """
    facts = {"outcome": Record.Outcome(outcome), "opponent": opponent, "faction": faction, "url": url}
    if list_id and ArmyList.with_deleted.filter(pk=list_id).exists():
        Record.objects.update_or_create(game=game, army_list_id=list_id, side=side, defaults=facts)


def keep_records(game: Game) -> None:
    """Records a pregame that is over or conceded, for every list that had a part in it."""
    page, winner = PREGAME_TYPE.present(game, None), winner_of(game)
    board, names, url = page.board, page.full_names, reverse("pregame:game", args=[game.pk])
    for side in SIDES:
        outcome = {side: "won", None: "drawn"}.get(winner, "lost")
        faction = str(faction_name(board.sides[enemy(side)].army, board.catalogue))
        secrets = page.view_for(side).secrets
        for list_id in secrets.list_id, *(each.list_id for each in secrets.partners):
            keep_record(game, list_id, outcome, names[enemy(side)], faction, url, side)


def winner_of(game: Game) -> int | None:
    """The winning side of a pregame that is over or conceded, or None for a draw."""
    if game.abandoned_by is not None:
        return enemy(game.abandoned_by)
    result = services.view_of(PREGAME, game, None).board.result
    assert result
    return result.winner


@receiver(services.acted)
def record_the_result(acted: services.Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind == PREGAME.kind and acted.after.board.step == "over":
        keep_records(acted.game)


@receiver(endings.stopped)
def record_the_concession(game: Game, **signal: Any) -> None:
    if game.kind == PREGAME.kind and game.conceded:
        keep_records(game)
