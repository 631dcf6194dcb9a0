"""Starts games, gives each viewer their view, and runs actions. Nothing else touches a stored state."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from typing import Any, Generic

from django.db import transaction
from django.dispatch import Signal
from django.http import QueryDict
from django.utils import timezone

from core.accounts.models import Player
from core.engine import live, seeds, waiting
from core.engine.context import Event
from core.engine.dice import Dice, GivenDice, RandomDice, RollNeeded
from core.engine.game import Action, Refused, Rules, State, View, Viewer
from core.engine.lineup import Lineup
from core.engine.models import Game, Seat, WaitingRoll
from core.engine.real_dice import ASKED, take_answer
from core.engine.rolls import GameDice, RecordingDice, write_log
from core.engine.seats import locked_game, tell_everyone

# Sent inside the transaction of each action, with an `Acted`.
acted = Signal()


@dataclass(frozen=True)
class Acted(Generic[Action, View]):
    """The views and events are a spectator's. The action may be a secret, and must reach nobody."""

    game: Game
    side: int
    action: Action
    before: View
    after: View
    events: Sequence[Event]
    now: datetime


class MovedOn(Refused):
    def __init__(self) -> None:
        super().__init__("engine.moved-on")


class RollFirst(MovedOn):
    def __init__(self) -> None:
        Refused.__init__(self, "engine.roll-first")


@transaction.atomic
def start(
    rules: Rules[State, Action, View],
    state: State,
    players: Sequence[Player | Seat | None],
    *,
    real_dice: bool = False,
    one_device: bool = False,
    seed: tuple[int, QueryDict] | None = None,
) -> Game:
    """Each player gets a seat and a side. An unsaved Seat may name its side, or be the computer's.

    `seed` is the host's side, and their post from a form with `seed_field`.
    """
    game = Game.objects.create(
        kind=rules.kind,
        format=rules.format,
        state=rules.dump(state),
        real_dice=real_dice,
        one_device=one_device,
        seed=seeds.new_seed() if rules.last_die_rolled and not real_dice else "",
    )
    game.just_started, game.parsed = True, (game.state, state)
    seats = [each if isinstance(each, Seat) else Seat(player=each) for each in players]
    unused = (number for number in count() if all(seat.number != number for seat in seats))
    for seat in seats:
        seat.game, seat.number = game, next(unused) if seat.number is None else seat.number
        seat.side = seat.number if seat.side is None else seat.side
    Seat.objects.bulk_create(seats)
    if seed:
        seeds.take_seed(game, *seed)
    reseat(rules, game)
    _play_on(rules, game)
    game.forget_seats()
    return game


def view_of(rules: Rules[State, Action, View], game: Game, viewer: Viewer) -> View:
    return rules.view(_state_of(rules, game), viewer)


@transaction.atomic
def act(
    rules: Rules[State, Action, View],
    game_id: str,
    side: int,
    action: Action,
    *,
    moment: str | None = None,
    dice: Dice | None = None,
    now: datetime | None = None,
) -> Game:
    """Locks the game and runs the action. `moment` is the one that its form was shown at."""
    game = locked_game(game_id, rules.kind)
    if moment is not None and is_running(game) and moment != rules.moment(view_of(rules, game, side)):
        raise MovedOn
    run_action(rules, game, side, action, dice, now)
    return game


def run_action(
    rules: Rules[State, Action, View],
    game: Game,
    side: int,
    action: Action,
    dice: Dice | None = None,
    now: datetime | None = None,
) -> None:
    """Applies an action to a locked game, saves it, and on commit tells those who would see a difference.

    With real dice, an action that needs a roll is stored, and `answer_roll` carries it on.
    """
    _refuse_if_stopped(game)
    if game.roll_awaited_from is not None and not rules.interjects(type(action)):
        raise RollFirst
    _apply(rules, game, side, action, dice, now)
    _play_on(rules, game)


def answer_roll(rules: Rules[State, Action, View], game: Game, side: int, answer: QueryDict) -> None:
    """Enters, confirms or rejects the real roll that a locked game waits for."""
    _refuse_if_stopped(game)
    roll = WaitingRoll.objects.filter(game=game).first()
    if roll is None or answer.get(ASKED) != roll.asked:
        raise MovedOn
    if not take_answer(game, side, roll, answer):
        return
    waiting.end(game)
    try:
        with transaction.atomic():
            # Rules are pure, so the action is applied from its start, with every face so far.
            dice = waiting.TypedDice(each.die.face for each in waiting.dice_of(roll))
            _apply(rules, game, roll.side, waiting.action_of(rules, roll), dice)
    except Refused:
        game.refresh_from_db()
        waiting.void(game, roll)
    _play_on(rules, game)


def reseat(rules: Rules[State, Action, View], game: Game) -> None:
    """Tells the rules who sits in a locked game, and plays on if it waited only for somebody who has gone."""
    if rules.reseat is None or game.abandoned_by is not None:
        return
    lineups = [
        Lineup(tuple(seat.number for seat in game.team(side)), len(game.spare_seats(side))) for side in (0, 1)
    ]
    before = _state_of(rules, game)
    if (after := rules.reseat(before, lineups, game.roll_awaited_from is not None)) != before:
        _save_state(rules, game, after)
        tell_everyone(game)
        _play_on(rules, game)


def catch_up(rules: Rules[State, Action, View], game: Game) -> bool:
    """Plays on a game that an earlier version left where a move is now made unasked. Says whether it did."""
    if not (is_running(game) and _unasked_move(rules, game)):
        return False
    with transaction.atomic():
        _play_on(rules, locked_game(game.pk))
    return True


def try_out(rules: Rules[State, Action, View], game: Game, side: int, action: Action) -> None:
    """Raises Refused as `act` would, but rolls nothing and saves nothing."""
    with suppress(RollNeeded):
        rules.apply(_state_of(rules, game), side, action, GivenDice())


def forget_secrets(rules: Rules[Any, Any, Any], game_id: str, side: int) -> None:
    """Empties a side's `secrets` and deletes its own log lines, in a locked game. No other view changes."""
    game = Game.objects.get(pk=game_id)
    game.log.filter(audience=side).delete()
    state = _state_of(rules, game)
    secrets = list(getattr(state, "secrets", ()))
    if side < len(secrets):
        secrets[side] = type(secrets[side])()
        _save_state(rules, game, replace(state, secrets=tuple(secrets)))


def open_moves(rules: Rules[State, Action, View], game: Game, seen: View) -> list[type]:
    """The classes of action that the viewer is offered, which are few while a real roll waits."""
    if game.abandoned_by is not None:
        return []
    moves = rules.moves(seen)
    return moves if game.roll_awaited_from is None else [kind for kind in moves if rules.interjects(kind)]


def is_running(game: Game) -> bool:
    """Whether the game has neither stopped short nor is held up by a real roll."""
    return game.abandoned_by is None and game.roll_awaited_from is None


def server_dice(seeded: Dice | None = None) -> Dice:
    """Every die that the server rolls comes through here, which is where tests script them."""
    return seeded or RandomDice()


def _refuse_if_stopped(game: Game) -> None:
    if game.abandoned_by is not None:
        raise Refused(game.ending or "engine.was-abandoned")


def _state_of(rules: Rules[State, Action, View], game: Game) -> State:
    if game.parsed[0] is not game.state:
        game.parsed = (game.state, rules.load(game.state, game.format))
    state: State = game.parsed[1]
    return state


def _save_state(rules: Rules[State, Action, View], game: Game, state: State) -> None:
    game.state, game.format = rules.dump(state), rules.format
    game.parsed = (game.state, state)
    game.save(update_fields=["state", "format", "seed_revealed"])


def _apply(
    rules: Rules[State, Action, View],
    game: Game,
    side: int,
    action: Action,
    source: Dice | None = None,
    now: datetime | None = None,
) -> None:
    before, now = _state_of(rules, game), now or timezone.now()
    if source is None:
        source = waiting.TypedDice() if game.real_dice else server_dice(GameDice(game) if game.seed else None)
    dice = RecordingDice(source)
    try:
        after, events = rules.apply(before, side, action, dice, now)
    except RollNeeded as need:
        if not isinstance(source, waiting.TypedDice):
            raise
        waiting.ask(rules, game, side, action, dice.rolled, need)
        return
    public = rules.view(after, None)
    if game.seed and rules.last_die_rolled and rules.last_die_rolled(public):
        game.seed_revealed = True
    _save_state(rules, game, after)
    write_log(game, events, dice.rolled)

    def sees_a_change(viewer: Viewer) -> bool:
        """A signal to anyone else would itself betray a secret action."""
        told = dice.rolled or any(event.audience in (None, viewer) for event in events)
        return bool(told) or rules.view(before, viewer) != rules.view(after, viewer)

    listeners: list[live.Listener] = [seat.listener for seat in game.seated if sees_a_change(seat.side)]
    live.signal(game.pk, [*listeners, None] if sees_a_change(None) else listeners)
    events = [event for event in events if event.audience is None]
    acted.send(Game, acted=Acted(game, side, action, rules.view(before, None), public, events, now))


def _play_on(rules: Rules[State, Action, View], game: Game) -> None:
    """Makes the moves that need no person, until none is left or one waits for real dice."""
    while is_running(game) and (move := _unasked_move(rules, game) or _computer_move(rules, game)):
        _apply(rules, game, *move)


def _unasked_move(rules: Rules[State, Action, View], game: Game) -> tuple[int, Action] | None:
    if rules.unasked is None:
        return None
    return _first_move(rules, game, rules.unasked, range(len(game.sides)))


def _computer_move(rules: Rules[State, Action, View], game: Game) -> tuple[int, Action] | None:
    if rules.computer is None:
        return None
    return _first_move(rules, game, rules.computer, [s.side for s in reversed(game.seated) if s.computer])


def _first_move(
    rules: Rules[State, Action, View],
    game: Game,
    choose: Callable[[View, random.Random], Action | None],
    sides: Iterable[int],
) -> tuple[int, Action] | None:
    """Asks for each side in turn, from that side's own view."""
    for side in sides:
        if (action := choose(view_of(rules, game, side), random.SystemRandom())) is not None:
            return side, action
    return None
