"""An action that waits for real dice. It is stored before the roll is asked for, and so is final."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from core.engine.context import Event
from core.engine.dice import Die, GivenDice, RollNeeded
from core.engine.fair import ROLLERS
from core.engine.game import Refused, Rules
from core.engine.models import Game, WaitingRoll
from core.engine.rolls import RolledDie, write_log
from core.engine.seats import tell_everyone
from core.text.messages import Message

SO_FAR = TypeAdapter(list[RolledDie])


class TypedDice(GivenDice):
    """The faces entered so far. Nobody is asked to draw one lot out of one."""

    def roll(self, roller: int, purpose: Message, sides: int = 6) -> Die:
        return Die(1, 1) if sides == 1 else super().roll(roller, purpose, sides)


def ask(
    rules: Rules[Any, Any, Any],
    game: Game,
    side: int,
    action: object,
    rolled: Sequence[RolledDie],
    need: RollNeeded,
) -> None:
    kind = type(action)
    roll = WaitingRoll(
        game=game,
        side=side,
        action_name=rules.names[kind],
        action=TypeAdapter(kind).dump_json(action, warnings=False).decode(),
        so_far=SO_FAR.dump_python([each for each in rolled if each.die.sides > 1], mode="json"),
        number=game.roll_count + len(rolled) + 1,
        roller=need.roller,
        purpose=need.purpose,
        sides=need.sides,
        count=need.count,
    )
    save(game, roll)


def action_of(rules: Rules[Any, Any, Any], roll: WaitingRoll) -> Any:
    try:
        return TypeAdapter(rules.actions[roll.action_name].cls).validate_json(roll.action)
    except (KeyError, ValidationError):
        raise Refused("engine.ill-formed") from None


def dice_of(roll: WaitingRoll) -> list[RolledDie]:
    """Every die of the action so far, with those that have just been entered."""
    entered = [RolledDie(roll.roller, roll.purpose, Die(face, roll.sides)) for face in roll.entered]
    return SO_FAR.validate_python(roll.so_far) + entered


def void(game: Game, roll: WaitingRoll) -> None:
    """Logs the dice of an action that was refused after all. The reason may be a secret, and is left out."""
    rolled = dice_of(roll)
    write_log(game, [Event(Message("engine.roll-void"), dice=tuple(each.die for each in rolled))], rolled)


def save(game: Game, roll: WaitingRoll) -> None:
    roll.save()
    # The other side confirms what is entered, and enters the computer's rolls.
    other = roll.entered or game.sides[roll.roller][0].computer
    _await(game, 1 - roll.roller if other else roll.roller)


def end(game: Game) -> None:
    if game.roll_awaited_from is not None:
        WaitingRoll.objects.filter(game=game).delete()
        _await(game, None)


def _await(game: Game, side: int | None) -> None:
    game.roll_awaited_from = side
    game.save(update_fields=["roll_awaited_from"])
    tell_everyone(game)


def played_alone(game: Game) -> bool:
    """Whether there is nobody else to confirm a roll."""
    people = {
        _players(game, side)
        for side, seats in enumerate(game.sides)
        if side in ROLLERS and not seats[0].computer
    }
    return game.one_device or len(people) < 2


def may_answer(game: Game, side: int | None) -> bool:
    if side is None or game.roll_awaited_from is None:
        return False
    return game.one_device or _players(game, side) == _players(game, game.roll_awaited_from)


def _players(game: Game, side: int) -> frozenset[int | None]:
    return frozenset(seat.player_id for seat in game.sides[side])
