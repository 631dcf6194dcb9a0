"""Adds partners to a side and takes them out (R118). A pregame and its battle have the same players."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy

from core.accounts.models import Player
from core.engine import seats, teams
from core.engine.fair import ROLLERS
from core.engine.game import Refused, digest
from core.engine.models import Game, OldInvitation, Seat
from core.ui.forms import pick_one

MOST_SEATS = 3

# Each takes a game's id. If it is half of a game, that gives both ids, in the order in which they are locked.
ties: list[Callable[[str], list[str]]] = []


def team_size_field() -> forms.Field:
    """For a form that starts a game, under the name `team_size`."""
    sizes = [(size, str(size)) for size in range(1, MOST_SEATS + 1)]
    return pick_one(gettext_lazy("Players a side"), sizes, initial=1, required=False)


def open_seats(game: Game, size: int) -> None:
    """Gives each side of a new game so many seats. A shared device and the computer need only one."""
    if size < 2 or game.one_device:
        return
    sides = [side for side in ROLLERS if not game.sides[side][0].computer]
    for number, side in enumerate(sides * (size - 1), len(game.seated)):
        game.seats.create(number=number, side=side)
    game.forget_seats()
    teams.seats_changed(game)


def locked_halves(game_id: str) -> list[Game]:
    """The game, and any other half of it. Call it before locking either."""
    while True:
        with transaction.atomic():
            ids = halves_of(game_id)
            games = [seats.locked_game(each) for each in ids]
            if ids == halves_of(game_id):
                return games
            # The second half was begun while this waited. It is locked first, so the other is let go.
            transaction.set_rollback(True)


def add_seat(game: Game, side: int) -> None:
    """Opens a seat for a partner, unless one is waiting already."""
    with _changing(game) as halves:
        if not halves[-1].spare_seats(side):
            _spare_seat(halves, side)


def close_spare_seats(game: Game, side: int) -> None:
    with _changing(game) as halves:
        for half in halves:
            for seat in half.spare_seats(side) if half.team(side) else ():
                seat.withdrawn = True
                seats.vacate(seat)


def seat_partner(game: Game, side: int, player: Player, name: str, key: str | None = None) -> None:
    """Seats a player beside a side's others, by an invitation's key or by none. It may raise Refused."""
    with _changing(game) as halves:
        if held := {each for half in halves for each in seats.held_by(player, half)}:
            if held != {side}:
                raise Refused("engine.on-another-side")
            return
        if key is None:
            number = _spare_seat(halves, side)
        else:
            spare = {seat.invitation_key: seat.number for half in halves for seat in half.spare_seats(side)}
            if key not in spare:
                raise Refused("engine.seat-taken")
            left = OldInvitation.objects.filter(game__in=halves, confidant=digest(player.pk))
            if left.exclude(side=side):
                raise Refused("engine.knows-too-much")
            number = spare[key]
        for half in halves:
            # Whoever may free the side's first seat may free this one with it.
            invited = any(seat.invited for seat in half.team(side))
            half.seats.filter(number=number).update(player=player, invited=invited)
            seats.name_seat(half.seats.get(number=number), name)


def unseat_partner(game: Game, player: Player) -> None:
    """Takes a player out of a side that has others."""
    with _changing(game) as halves:
        begun = any(half.roll_count for half in halves)
        for half in halves:
            for seat in [seat for seat in half.seated if seat.player_id == player.pk]:
                if len(half.team(seat.side)) > 1:
                    withdraw(seat, digest(player.pk) if begun else "")


def withdraw(seat: Seat, confidant: str = "") -> None:
    """Empties a partner's seat in a locked game. They have seen the side's codes, so those change."""
    game = seat.game
    seats.tell_everyone(game)  # Their own page too, which will hear nothing after this.
    for spare in game.spare_seats(seat.side):
        seats.vacate(spare)
    seat.withdrawn = True
    seats.vacate(seat, confidant)
    game.drafts.filter(side=seat.side).delete()


@contextmanager
def _changing(game: Game) -> Iterator[list[Game]]:
    """Locks the game's halves, and afterwards tells their rules and their pages who sits where."""
    with transaction.atomic():
        halves = locked_halves(game.pk)
        yield halves
        for half in halves:
            half.refresh_from_db()
            teams.seats_changed(half)
            seats.tell_everyone(half)
    game.refresh_from_db()


def halves_of(game_id: str) -> list[str]:
    return next((ids for tie in ties if (ids := tie(game_id))), [game_id])


def _spare_seat(halves: list[Game], side: int) -> int:
    """The number of a seat that waits in every half. The captain's is the last to be filled again."""
    own = halves[-1].sides[side]  # The pregame's, which outlasts an abandoned battle.
    if spare := halves[-1].spare_seats(side):
        return spare[0].number
    if closed := [seat for seat in (own if len(own) >= MOST_SEATS else own[1:]) if seat.is_free]:
        number = closed[-1].number
    elif len(own) < MOST_SEATS:
        number = max(seat.number for half in halves for seat in half.seated) + 1
    else:
        raise Refused("engine.side-full", most=MOST_SEATS)
    for half in halves:
        half.seats.update_or_create(
            number=number, side=side, defaults={"withdrawn": False, "departed": False}
        )
    return number
