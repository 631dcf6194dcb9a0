"""Who plays for a clan now, and who could."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.rules.stand_ins import stand_in_for
from campaigns.rules.state import Battle, Board
from campaigns.seating.models import StandIn
from clubs.models import Member
from core.engine.models import Game, Seat


class Candidate(NamedTuple):
    player_id: int
    name: str
    clan: int | None  # Their own.


def serial_of(board: Board, battle: Battle) -> int:
    """The turn in the address of one of the board's battles or raids."""
    return board.serial if battle.raid_turn is None else battle.raid_turn


def battle_at(board: Board, among: Iterable[Battle], serial: int, number: int) -> Battle | None:
    return next((each for each in among if (serial_of(board, each), each.number) == (serial, number)), None)


def deputy_of(game: Game, board: Board, side: int) -> Seat | None:
    """A deputy's seat is always the last of its side, since nobody joins a clan that is away."""
    absence = board.absence(side)
    return _taken(game, side)[-1] if absence and absence.deputy else None


def players_of(game: Game, board: Board, side: int) -> list[Seat]:
    """The clan's own one or two players, here or away."""
    deputy = deputy_of(game, board, side)
    return [seat for seat in _taken(game, side) if seat != deputy]


def stand_ins_at(game: Game, board: Board, battle: Battle) -> QuerySet[StandIn]:
    return StandIn.objects.filter(game=game, serial=serial_of(board, battle), number=battle.number)


def fighters(game: Game, board: Board, side: int, battle: Battle | None = None) -> list[Seat]:
    """Who would go to the table for the clan: the battle's stand-in, its deputy, or its own players.

    A stand-in's seat is unsaved. There is nobody for a clan that is left to the computer.
    """
    if battle and stand_in_for(battle, side):
        for row in stand_ins_at(game, board, battle).filter(side=side):
            return [Seat(number=side, side=side, player_id=row.player_id, name=row.name)]
    if not (absence := board.absence(side)):
        return _taken(game, side)
    deputy = deputy_of(game, board, side)
    return [deputy] if deputy and not (battle and absence.deputy_clan in battle.sides) else []


def everybody(game: Game, board: Board) -> list[Candidate]:
    """The campaign's players who are here, and then the club's members who play no clan in it."""
    seats = [seat for side in board.seated for seat in players_of(game, board, side)]
    here = [
        Candidate(seat.player_id or 0, str(seat), seat.side) for seat in seats if seat.side in board.voters
    ]
    members = Member.objects.filter(club__campaigns=game.pk).exclude(player__in=[s.player_id for s in seats])
    return here + [Candidate(member.player_id, str(member), None) for member in members]


def possible_deputies(game: Game, board: Board, side: int) -> list[Candidate]:
    """Nobody is deputy for two clans, nor for one that they are about to fight as a stand-in."""
    busy = {seat.player_id for each in board.absences if (seat := deputy_of(game, board, each.side))}
    busy |= set(game.stand_ins.filter(is_open=True).exclude(side=side).values_list("player", flat=True))
    return [each for each in everybody(game, board) if each.clan != side and each.player_id not in busy]


def possible_stand_ins(game: Game, board: Board, battle: Battle) -> list[Candidate]:
    busy = {seat.player_id for seat in game.seated if seat.side in battle.involved}
    busy |= set(stand_ins_at(game, board, battle).values_list("player", flat=True))
    return [each for each in everybody(game, board) if each.player_id not in busy]


def _taken(game: Game, side: int) -> list[Seat]:
    return [seat for seat in game.seated if seat.side == side and seat.player_id]
