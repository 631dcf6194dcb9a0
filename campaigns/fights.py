"""A battle fought with points lists: its pregame, and the report that comes back from it."""

from contextlib import suppress
from typing import Any

from django.db import transaction

from armies.rules.catalogue import standard_catalogue
from campaigns import keeping
from campaigns.models import Fight
from campaigns.rules.elements import first_to_lose
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.reports import Report
from campaigns.rules.state import Battle, Board, Outcome
from pregame.rules import state as pregame
from pregame.rules.game import PREGAME
from pregame.rules.muster import new_pregame
from pregame.rules.terms import LIMITS, Occasion, Terms
from sengoku.play import running
from sengoku.play.game import Refused
from sengoku.play.running import Acted
from sengoku.play.storing import locked_game

LEAST_LIMIT = 200


def limit(board: Board, battle: Battle, side: int) -> int:
    return min(max(LEAST_LIMIT, len(battle.armies[side]) * board.settings.points_an_element), LIMITS[-1])


def can_open(board: Board, battle: Battle, seat: int) -> bool:
    return (
        seat in battle.sides and battle.status == "open" and set(battle.sides) <= set(board.position.players)
    )


@transaction.atomic
def open_pregame(campaign_id: str, seat: int, serial: int, number: int, page: str) -> str | None:
    """The battle's pregame, made if there is none yet. None if the battle is not this seat's to fight."""
    game = locked_game(campaign_id)
    board = running.view_of(CAMPAIGN, game, None).board
    battle = _awaited_battle(board, serial, number)
    if battle is None or not can_open(board, battle, seat):
        return None
    players = [game.seats.get(number=side).player for side in battle.sides]
    which = {"campaign_id": campaign_id, "serial": serial, "number": number}
    if fight := Fight.objects.filter(**which).first():
        seated = [row.player for row in fight.pregame.seats.all()]
        if seated == players and fight.pregame.abandoned_by is None:
            return fight.pregame_id
        fight.delete()  # It was abandoned, or one of its players has been replaced.
    first, second = (_faction(board.clan_name(side)) for side in battle.sides)
    terms = Terms(
        limits=(limit(board, battle, 0), limit(board, battle, 1)),
        occasion=Occasion(f"{board.name}: the battle of {battle.city}", page, (first, second)),
    )
    made = running.start(PREGAME, new_pregame(terms, standard_catalogue()), players)
    Fight.objects.create(**which, pregame=made)
    return made.pk


def bring_back_result(acted: Acted[Any, Any], **signal: Any) -> None:
    """A confirmed result becomes a report by the player who gave it, for the other to confirm or dispute."""
    if acted.game.kind != PREGAME.kind or acted.after.board.step != "over":
        return
    if not (fight := Fight.objects.filter(pregame=acted.game).first()):
        return
    game = locked_game(fight.campaign_id)
    battle = _awaited_battle(running.view_of(CAMPAIGN, game, None).board, fight.serial, fight.number)
    if battle is None or battle.status != "open":
        return
    holders = [game.seats.get(number=side).player_id for side in battle.sides]
    if holders == [row.player_id for row in acted.game.seats.all()]:
        with suppress(Refused):
            report = Report(battle.number, in_proportion(battle, acted.after.board))
            keeping.do(game.pk, battle.sides[pregame.enemy(acted.seat)], report)


def in_proportion(battle: Battle, fought: pregame.Board) -> Outcome:
    """Each army loses the share of its elements that it lost of its units, to the nearest."""
    result, lost = fought.result, []
    assert result
    for side, army in enumerate(battle.armies):
        units = fought.sides[side].army.unit_count
        count = min(len(army), (2 * len(army) * result.units_lost[side] + units) // (2 * units))
        # Only a beaten army can be wiped out (R53a).
        if count == len(army) and result.winner != pregame.enemy(side):
            count -= 1
        lost.append(tuple(sorted(first_to_lose(army)[:count])))
    winner = None if result.winner is None else battle.sides[result.winner]
    return Outcome(winner, (lost[0], lost[1]), result.general_killed)


def _awaited_battle(board: Board, serial: int, number: int) -> Battle | None:
    return next(
        (each for each in board.open_battles if (board.serial, each.number) == (serial, number)), None
    )


def _faction(clan: str) -> str:
    known = {faction.name.lower(): faction.id for faction in standard_catalogue().factions}
    return known.get(clan.lower(), "other")
