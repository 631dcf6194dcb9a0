"""Starts games, shows them, and runs their actions. Nothing else touches a stored state."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, Generic

from django.db import transaction
from django.dispatch import Signal

from sengoku.accounts.models import Player
from sengoku.play import live
from sengoku.play.dice import Dice, GivenDice, RandomDice, RollNeeded
from sengoku.play.game import Action, Event, Refused, Rules, State, View, Viewer, digest
from sengoku.play.models import Game, LogEntry, Receipt, Seat

# Sent inside the transaction of each action, with an `Acted`.
acted = Signal()

# By the kind of game: what the computer does in a seat that has this view, or None to wait.
COMPUTERS: dict[str, Callable[[Any, random.Random], Any]] = {}


@dataclass(frozen=True)
class Acted(Generic[Action, View]):
    """The views are a spectator's. The action may be a secret, and must reach nobody."""

    game: Game
    seat: int
    action: Action
    before: View
    after: View
    events: Sequence[Event]


class MovedOn(Refused):
    def __init__(self) -> None:
        super().__init__("The game had moved on since that page was shown, so nothing was changed.")


@transaction.atomic
def start(
    rules: Rules[State, Action, View],
    state: State,
    players: Sequence[Player | Seat | None],
    *,
    real_dice: bool = False,
    one_device: bool = False,
) -> Game:
    """A seat that is the computer's, or has a name of its own, is given as an unsaved Seat."""
    game = Game.objects.create(
        kind=rules.kind,
        format=rules.format,
        state=rules.dump(state),
        real_dice=real_dice,
        one_device=one_device,
    )
    seats = [each if isinstance(each, Seat) else Seat(player=each) for each in players]
    for number, seat in enumerate(seats):
        seat.game, seat.number = game, number
    Seat.objects.bulk_create(seats)
    _let_computers_play(rules, game, seats, state)
    return game


def view_of(rules: Rules[State, Action, View], game: Game, viewer: Viewer) -> View:
    return rules.view(rules.load(game.state, game.format), viewer)


@transaction.atomic
def act(
    rules: Rules[State, Action, View],
    game_id: str,
    seat: int,
    action: Action,
    *,
    request_key: str | None = None,
    moment: str | None = None,
    player: Player | None = None,
    dice: Dice | None = None,
) -> None:
    """Lock the game, apply the action, save, and on commit tell those who would see a difference.

    `request_key` names the request, so that sending it twice has one effect. `moment` is the
    one that the form was shown at, and `player` must still hold the seat.
    On Refused or RollNeeded nothing is saved.
    """
    game = Game.objects.select_for_update(no_key=True).get(pk=game_id, kind=rules.kind)
    seats = list(game.seats.all())
    if player and seats[seat].player_id != player.pk:
        raise Refused("That seat is no longer yours.")
    if request_key:
        _, first_time = Receipt.objects.get_or_create(game=game, key=digest(request_key))
        if not first_time:
            return
    if game.abandoned_by is not None:
        raise Refused("This game was abandoned.")
    before = rules.load(game.state, game.format)
    if moment is not None and moment != rules.moment(rules.view(before, seat)):
        raise MovedOn
    _let_computers_play(rules, game, seats, _apply(rules, game, seats, before, seat, action, dice))


def _apply(
    rules: Rules[State, Action, View],
    game: Game,
    seats: list[Seat],
    before: State,
    seat: int,
    action: Action,
    dice: Dice | None = None,
) -> State:
    after, events = rules.apply(before, seat, action, dice or server_dice())
    game.state, game.format = rules.dump(after), rules.format
    game.save(update_fields=["state", "format"])
    LogEntry.objects.bulk_create(LogEntry(game=game, **asdict(event)) for event in events)
    # Comparing views keeps the signal itself from betraying a secret act.
    listeners: dict[Viewer, live.Listener] = {row.number: row.listener for row in seats} | {None: None}
    changed = (v for v in listeners if events or rules.view(before, v) != rules.view(after, v))
    live.signal(game.pk, [listeners[viewer] for viewer in changed])
    acted.send(
        Game, acted=Acted(game, seat, action, rules.view(before, None), rules.view(after, None), events)
    )
    return after


def _let_computers_play(
    rules: Rules[State, Action, View], game: Game, seats: list[Seat], state: State
) -> None:
    """Each from its own view, until none has anything to do."""
    waiting = [seat.number for seat in seats if seat.computer]
    while waiting:
        seat = waiting.pop()
        if (action := COMPUTERS[rules.kind](rules.view(state, seat), random.SystemRandom())) is not None:
            state = _apply(rules, game, seats, state, seat, action)
            waiting = [seat.number for seat in seats if seat.computer]


@transaction.atomic
def abandon(game_id: str, seat: int) -> None:
    """Ends a game with no result."""
    game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
    if game.abandoned_by is None:
        game.abandoned_by = seat
        game.save(update_fields=["abandoned_by"])
        LogEntry.objects.create(game=game, kind="abandoned", seat=seat, text="abandons the game.")
        live.signal(game.pk, [*(row.listener for row in game.seats.all()), None])


def try_out(rules: Rules[State, Action, View], game: Game, seat: int, action: Action) -> None:
    """Raise Refused as `act` would, but roll nothing and save nothing."""
    with suppress(RollNeeded):
        rules.apply(rules.load(game.state, game.format), seat, action, GivenDice())


def has_had_effect(game: Game, request_key: str) -> bool:
    return game.receipts.filter(key=digest(request_key)).exists()


def server_dice() -> Dice:
    return RandomDice()
