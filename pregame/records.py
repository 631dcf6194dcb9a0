"""Each list's record: the games that it has won, drawn and lost."""

from armies.models import ArmyList
from pregame.models import Record
from sengoku.play.models import Game


def keep_record(game: Game, list_id: str, outcome: str, opponent: str, url: str, seat: int = 0) -> None:
    """`outcome` is "won", "drawn" or "lost". A game keeps one for each list and seat: the latest.

    A starter, a list on paper and a list that is gone have no record.
    """
    facts = {"outcome": Record.Outcome(outcome), "opponent": opponent, "url": url}
    if list_id and ArmyList.with_deleted.filter(pk=list_id).exists():
        Record.objects.update_or_create(game=game, army_list_id=list_id, seat=seat, defaults=facts)
