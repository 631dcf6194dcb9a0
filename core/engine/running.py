"""Starts games, shows them, and runs their actions. Only `forgetting` also touches a stored state."""

import json
import random
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic

from cachetools import LRUCache, cached
from django.db import transaction
from django.dispatch import Signal
from django.http import QueryDict
from django.utils import timezone

from core.accounts.models import Player
from core.engine import live, seeds, storing, waiting
from core.engine.dice import Dice, GivenDice, RandomDice, RollNeeded
from core.engine.game import Action, Event, Refused, Rules, State, View, Viewer, digest
from core.engine.log import add_line
from core.engine.models import Game, Seat, WaitingRoll
from core.engine.real_dice import ASKED, take_answer
from core.engine.rolls import GameDice, Tally, write_log

STATES_KEPT = 128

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
    now: datetime


class MovedOn(Refused):
    def __init__(self) -> None:
        super().__init__("The game had moved on since that page was shown, so nothing was changed.")


class RollFirst(MovedOn):
    def __init__(self) -> None:
        Refused.__init__(self, "The game is waiting for a roll, so nothing was changed.")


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
        seed=seeds.new_seed() if rules.last_die_rolled and not real_dice else "",
    )
    game.just_started = True
    seats = [each if isinstance(each, Seat) else Seat(player=each) for each in players]
    for number, seat in enumerate(seats):
        seat.game, seat.number = game, number
    Seat.objects.bulk_create(seats)
    _let_computers_play(rules, game, seats, state)
    return game


def view_of(rules: Rules[State, Action, View], game: Game, viewer: Viewer) -> View:
    return rules.view(_state_of(rules, game), viewer)


def _state_of(rules: Rules[State, Action, View], game: Game) -> State:
    if game.loaded is None and game.state_text:
        game.loaded = _read(rules, game.state_text, game.format)
    state: State = rules.load(game.state, game.format) if game.loaded is None else game.loaded
    return state


@cached(
    LRUCache(STATES_KEPT),
    key=lambda rules, text, format: (rules.state_type, rules.format, text, format),
    lock=threading.Lock(),
)
def _read(rules: Rules[Any, Any, Any], text: str, format: int) -> Any:
    """Each viewer's page asks for the same state, and so does the next move. States never change in place."""
    return rules.load(json.loads(text), format)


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
    now: datetime | None = None,
) -> Game:
    """Lock the game, apply the action, save, and on commit tell those who would see a difference.

    `request_key` names the request, so that sending it twice has one effect. `moment` is the
    one that the form was shown at, and `player` must still hold the seat.
    On Refused nothing is saved, nor on RollNeeded from given `dice`. With real dice, an action that
    needs a roll is stored, and `answer_roll` carries it on.
    """
    game, seats = _lock(rules, game_id, seat, player)
    if _is_repeat(game, request_key):
        return game
    if game.roll_awaited_from is not None:
        raise RollFirst
    before = _state_of(rules, game)
    if moment is not None and moment != rules.moment(rules.view(before, seat)):
        raise MovedOn
    _let_computers_play(rules, game, seats, _apply(rules, game, seats, before, seat, action, dice, now=now))
    return game


@transaction.atomic
def answer_roll(
    rules: Rules[State, Action, View],
    game_id: str,
    seat: int,
    answer: QueryDict,
    *,
    request_key: str | None = None,
    player: Player | None = None,
) -> Game:
    """Enter, confirm or reject the awaited real roll, as engine/roll_waiting.html posts it."""
    game, seats = _lock(rules, game_id, seat, player)
    if _is_repeat(game, request_key):
        return game
    roll = WaitingRoll.objects.filter(game=game).first()
    if roll is None or answer.get(ASKED) != roll.asked:
        raise MovedOn
    if take_answer(game, seats, seat, roll, answer):
        _carry_on(rules, game, seats, roll)
    return game


def _carry_on(rules: Rules[State, Action, View], game: Game, seats: list[Seat], roll: WaitingRoll) -> None:
    """Rules are pure, so the action is applied from its start, with every face so far."""
    state = _state_of(rules, game)
    waiting.end(game, seats)
    try:
        with transaction.atomic():
            faces = [die.face for _, _, die in waiting.fallen(roll)]
            state = _apply(rules, game, seats, state, roll.seat, waiting.action_of(roll), faces=faces)
    except Refused:
        game.refresh_from_db()
        waiting.void(game, roll)
    _let_computers_play(rules, game, seats, state)


def _lock(
    rules: Rules[State, Action, View], game_id: str, seat: int, player: Player | None
) -> tuple[Game, list[Seat]]:
    game = storing.locked_game(game_id, rules.kind)
    seats = game.seated
    if player and seats[seat].player_id != player.pk:
        raise Refused("That seat is no longer yours.")
    return game, seats


def _is_repeat(game: Game, request_key: str | None) -> bool:
    """Refuses any new request to a game that was abandoned."""
    if request_key and not storing.add_receipt(game, digest(request_key)):
        return True
    if game.abandoned_by is not None:
        raise Refused(game.ending or "This game was abandoned.")
    return False


def _apply(
    rules: Rules[State, Action, View],
    game: Game,
    seats: list[Seat],
    before: State,
    seat: int,
    action: Action,
    dice: Dice | None = None,
    faces: Sequence[int] = (),
    now: datetime | None = None,
) -> State:
    now = now or timezone.now()
    typed = game.real_dice and dice is None
    tally = Tally(
        waiting.TypedDice(faces)
        if typed
        else dice or server_dice(GameDice(game, seats) if game.seed else None)
    )
    try:
        after, events = rules.apply(before, seat, action, tally, *[now] * bool(rules.actions))
    except RollNeeded as need:
        if not typed:
            raise
        waiting.ask(game, seats, seat, action, tally, need)
        return before
    game.loaded, game.format = after, rules.format
    if game.seed and rules.last_die_rolled and rules.last_die_rolled(rules.view(after, None)):
        game.seed_revealed = True
    storing.save_state(game, rules.state_type.dump_json(after).decode())
    write_log(game, events, tally)
    # Comparing views keeps the signal itself from betraying a secret act.
    listeners: dict[Viewer, live.Listener] = {row.number: row.listener for row in seats} | {None: None}
    changed = (
        v for v in listeners if events or tally.fallen or rules.view(before, v) != rules.view(after, v)
    )
    live.signal(game.pk, [listeners[viewer] for viewer in changed])
    acted.send(
        Game, acted=Acted(game, seat, action, rules.view(before, None), rules.view(after, None), events, now)
    )
    return after


def _let_computers_play(
    rules: Rules[State, Action, View], game: Game, seats: list[Seat], state: State
) -> None:
    """Each from its own view, until none has anything to do."""
    to_ask = [seat.number for seat in seats if seat.computer]
    while to_ask and game.roll_awaited_from is None:
        seat = to_ask.pop()
        computer = rules.computer or COMPUTERS[rules.kind]
        if (action := computer(rules.view(state, seat), random.SystemRandom())) is not None:
            state = _apply(rules, game, seats, state, seat, action)
            to_ask = [seat.number for seat in seats if seat.computer]


@transaction.atomic
def abandon(rules: Rules[State, Action, View], game_id: str, seat: int) -> None:
    """Ends a game with no result. One that has ended already, if only this instant, is left as it is."""
    game = storing.locked_game(game_id, rules.kind)
    if game.abandoned_by is None and not rules.is_over(view_of(rules, game, None)):
        stop(game, seat, seat, "abandons the game.")


def stop(game: Game, by: int, speaker: int | None, text: str) -> None:
    """Halts a locked game for good, and logs `text` after the speaker's name."""
    game.abandoned_by, game.abandon_asked_by, game.seed_revealed = by, None, bool(game.seed)
    fields = ["abandoned_by", "abandon_asked_by", "seed_revealed", "conceded", "closed_because"]
    game.save(update_fields=fields)
    waiting.end(game, [])
    add_line(game, "abandoned", speaker, text)
    live.signal(game.pk, [*(row.listener for row in game.seats.all()), None])


def try_out(rules: Rules[State, Action, View], game: Game, seat: int, action: Action) -> None:
    """Raise Refused as `act` would, but roll nothing and save nothing."""
    with suppress(RollNeeded):
        rules.apply(_state_of(rules, game), seat, action, GivenDice())


def has_had_effect(game: Game, request_key: str) -> bool:
    return game.receipts.filter(key=digest(request_key)).exists()


def server_dice(seeded: Dice | None = None) -> Dice:
    """Every die that the server rolls comes through here, which is where tests script them."""
    return seeded or RandomDice()
