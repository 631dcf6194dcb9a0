"""A battle's page, while it is awaited and ever after."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import fights
from campaigns.forms.battle import FORMS
from campaigns.models import Fight, Turn
from campaigns.presenters import rounds
from campaigns.presenters.clans import chips
from campaigns.presenters.stakes import AFTERMATH, aftermath, stakes
from campaigns.presenters.status import battle_status, battle_task, standing
from campaigns.rules import reports
from campaigns.rules.battles import table_feet
from campaigns.rules.state import Battle
from campaigns.rules.times import local_time, turn_name
from campaigns.views.playing import Forms, play
from campaigns.views.seating import Visit


def battle(request: HttpRequest, visit: Visit, serial: int, number: int) -> HttpResponse:
    return play(
        request,
        visit,
        "campaigns/battle.html",
        partial(_offer, serial, number),
        partial(_page, serial, number),
    )


def _offer(serial: int, number: int, visit: Visit) -> tuple[Forms, Battle | None]:
    board = visit.board
    for battle in board.battles if serial == board.serial else ():
        if battle.number == number and not battle.applied:
            moves = reports.moves_in(board, battle, visit.seat_number)
            return [form for form in FORMS if form.makes in moves], battle
    return (), None


def _page(serial: int, number: int, visit: Visit) -> dict[str, Any]:
    board, seat = visit.board, visit.seen.viewer
    battles = _battles(visit, serial)
    if not 1 <= number <= len(battles):
        raise Http404
    battle = battles[number - 1]
    live = serial == board.serial and battle in board.battles and not battle.applied
    return {
        "tab": "map" if live else "chronicle",
        "serial": serial,
        "turn": turn_name(serial),
        "battle": battle,
        "status": battle_status(board, battle),
        "task": live
        and not battle.outcome
        and not board.paused
        and seat in reports.awaited(board, battle)
        and battle_task(battle),
        "next": standing(visit.seen) if battle.outcome and serial >= board.serial - 1 else None,
        "feet": table_feet(board, battle),
        "stakes": stakes(board, battle) if live and not battle.outcome else [],
        "sides": [_side(visit, battle, side) for side in (0, 1)],
        "date": battle.date and local_time(battle.date, board.times),
        "against_computer": any(map(board.run_by_computer, battle.sides)),
        "left_to_dice": not battle.outcome and reports.left_to_dice(board, battle),
        "aftermath": battle.applied
        and aftermath(board, battles, battle, visit.log(serial, serial, AFTERMATH)),
        "votes": [
            (
                board.clan_name(voter),
                "dice" if backed is None else f"the report of {board.clan_name(backed)}",
            )
            for voter, backed in battle.votes
        ],
        "pregame": _pregame(visit, serial, battle),
        "can_fight": live and seat is not None and fights.can_open(board, battle, seat),
        "rounds": battle.by_dice and rounds.rounds(board, battle, visit.log(serial, serial, rounds.KINDS)),
    }


@require_POST
def fight(request: HttpRequest, visit: Visit, serial: int, number: int) -> HttpResponse:
    page = reverse("campaigns:battle", args=[visit.game.pk, serial, number])
    pregame = fights.open_pregame(visit.game.pk, visit.seat_number, serial, number, page)
    return redirect("pregame:game", pregame) if pregame else redirect(page)


def _battles(visit: Visit, serial: int) -> tuple[Battle, ...]:
    board = visit.board
    if serial > board.serial:
        raise Http404
    battles = board.battles if serial == board.serial else ()
    if not battles:
        battles = get_object_or_404(Turn, campaign=visit.game.pk, serial=serial).record.battles
    return battles


def _side(visit: Visit, battle: Battle, side: int) -> dict[str, Any]:
    board, seat, report = visit.board, battle.sides[side], battle.reports[side]
    return {
        "seat": seat,
        "name": board.clan_name(seat),
        "size": len(battle.armies[side]),
        "chips": chips(battle.armies[side]),
        "computer": board.run_by_computer(seat),
        "vacant": seat in board.vacant,
        "player": str(visit.seats[seat]) if seat in board.position.players else "",
        "offers_dice": seat in battle.dice_offered_by,
        "report": report and reports.outcome_in_words(board, battle, report),
        "limit": fights.limit(board, battle, side),
    }


def _pregame(visit: Visit, serial: int, battle: Battle) -> str | None:
    """The address of its pregame: a seat for the two who play it, and the spectators' link for the rest."""
    found = Fight.objects.filter(campaign=visit.game.pk, serial=serial, number=battle.number)
    if not (fight := found.filter(pregame__abandoned_by=None).select_related("pregame").first()):
        return None
    if visit.seat and fight.pregame.seats.filter(player=visit.seat.player_id).exists():
        return reverse("pregame:game", args=[fight.pregame_id])
    return reverse("pregame:watch", args=[fight.pregame.spectator_key])
