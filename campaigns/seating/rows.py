"""Keeps the seats and the stand-ins in step with the board, inside the transaction of each action."""

import secrets
from typing import Any

from campaigns.rules import seats
from campaigns.rules.absences import GoAway
from campaigns.rules.stand_ins import NameStandIn, unsettled
from campaigns.rules.state import Board, View
from campaigns.seating import people
from clubs.letters import services as letters
from clubs.models import Member
from core.accounts.models import new_token
from core.engine.models import Game, Seat
from core.engine.seats import close, vacate
from core.engine.services import Acted


def add_seat(game: Game, side: int, player_id: int, name: str = "") -> Seat:
    number = max(seat.number for seat in game.seated) + 1
    game.forget_seats()
    # A number may be used again, and whoever had it before must not hear this seat's signals.
    tenure = 1 + secrets.randbelow(2**30)
    return game.seats.create(number=number, side=side, player_id=player_id, name=name, tenure=tenure)


def renew_link(seat: Seat) -> None:
    """Ends the link by which the seat's player offers to share their clan."""
    Seat.objects.filter(pk=seat.pk).update(invitation_key=new_token())


def follow(acted: Acted[Any, View]) -> None:
    game, before, after = acted.game, acted.before.board, acted.after.board
    for absence in before.absences:
        now = after.absence(absence.side)
        if not (now and now.deputy) and (deputy := people.deputy_of(game, before, absence.side)):
            _unseat(game, deputy)
    _follow_stand_ins(game, before, after)
    match acted.action:
        case seats.Leave():
            _empty(game, before, acted.side, take_letters=True)
        case seats.ReplacePlayer(clan=clan) | seats.Depart(clan=clan):
            _empty(game, before, clan)
        case seats.SwitchClan(clan=clan):
            _move(game, acted.side, clan)
        case seats.PartWays(player=player, dismissed=dismissed):
            _part(game, acted.side, player, take_letters=not dismissed)
        case seats.RemovePartner(clan=clan, player=player):
            _part(game, clan, player)
        # The same action may have brought them back, as when it ends the war.
        case GoAway(deputy=int(player)) if (gone := after.absence(acted.side)) and gone.deputy:
            add_seat(game, acted.side, player, _name_of(game, player))
        case NameStandIn(battle=number, player=player):
            for battle in (each for each in unsettled(after) if each.number == number):
                which: dict[str, Any] = {
                    "serial": people.serial_of(after, battle),
                    "number": number,
                    "side": acted.side,
                }
                who = {"player_id": player, "name": _name_of(game, player), "is_open": True}
                game.stand_ins.update_or_create(defaults=who, **which)


def _follow_stand_ins(game: Game, before: Board, after: Board) -> None:
    """A stand-in's row outlasts the battle, since they may yet tell its story."""
    was, now = _stand_ins(before), _stand_ins(after)
    still_open = {(people.serial_of(after, battle), battle.number) for battle in unsettled(after)}
    for serial, number, side in was ^ now:
        row = game.stand_ins.filter(serial=serial, number=number, side=side)
        if (serial, number, side) in was and (serial, number) in still_open:
            row.delete()
        else:
            row.update(is_open=(serial, number) in still_open)


def _stand_ins(board: Board) -> set[tuple[int, int, int]]:
    return {
        (people.serial_of(board, battle), battle.number, each.side)
        for battle in unsettled(board)
        for each in battle.stand_ins
    }


def _name_of(game: Game, player_id: int) -> str:
    for seat in game.seated:
        if seat.player_id == player_id:
            return seat.given_name
    member = Member.objects.filter(club__campaigns=game.pk, player=player_id).first()
    return member.name if member else ""


def _empty(game: Game, before: Board, side: int, take_letters: bool = False) -> None:
    first, *others = game.sides[side]
    for seat in others:
        _unseat(game, seat)
    letters.forget_reader(first, take_letters)
    # Only a deleted player leaves during the ballot, and nobody takes their place.
    (close if before.step == "ballot" else vacate)(first)


def _move(game: Game, old: int, new: int) -> None:
    """The two sides change seats, so that the players keep their live pages and their letters."""
    moving, free = ([seat.pk for seat in game.sides[side]] for side in (old, new))
    letters.move_readers(game, old, new)
    game.seats.filter(pk__in=moving).update(side=new)
    game.seats.filter(pk__in=free).update(side=old)
    game.forget_seats()


def _part(game: Game, side: int, player_id: int, take_letters: bool = False) -> None:
    _unseat(game, next(seat for seat in game.sides[side] if seat.player_id == player_id), take_letters)
    for seat in game.sides[side]:
        renew_link(seat)
    game.forget_seats()


def _unseat(game: Game, seat: Seat, take_letters: bool = False) -> None:
    letters.forget_reader(seat, take_letters)
    seat.delete()
    game.forget_seats()
