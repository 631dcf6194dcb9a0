"""An action that waits for real dice. It is stored before the roll is asked for, and so is final."""

import pkgutil
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from core.engine import live
from core.engine.dice import Die, GivenDice, Purpose, RollNeeded
from core.engine.fair import ROLLERS
from core.engine.game import Refused, old_event
from core.engine.models import Game, Seat, WaitingRoll
from core.engine.rolls import Tally, write_log


class TypedDice(GivenDice):
    """The faces entered so far. Nobody is asked to draw one lot out of one."""

    def roll(self, seat: int, purpose: Purpose, sides: int = 6) -> Die:
        return Die(1, 1) if sides == 1 else super().roll(seat, purpose, sides)


def ask(game: Game, seats: Sequence[Seat], seat: int, action: object, tally: Tally, need: RollNeeded) -> None:
    kind = type(action)
    waiting = WaitingRoll(
        game=game,
        seat=seat,
        action_type=f"{kind.__module__}:{kind.__qualname__}",
        action=TypeAdapter(kind).dump_json(action, warnings=False).decode(),
        so_far=[
            {"seat": by, "purpose": purpose, "sides": die.sides, "face": die.face}
            for by, purpose, die in tally.fallen
            if die.sides > 1
        ],
        number=game.rolls.count() + len(tally.fallen) + 1,
        roller=need.seat,
        purpose=str(need.purpose),
        sides=need.sides,
        count=need.count,
    )
    keep(game, seats, waiting)


def action_of(waiting: WaitingRoll) -> Any:
    try:
        return TypeAdapter(pkgutil.resolve_name(waiting.action_type)).validate_json(waiting.action)
    except (ImportError, AttributeError, ValidationError):
        raise Refused("That move was made under another version of Sengoku.") from None


def fallen(waiting: WaitingRoll) -> list[tuple[int, str, Die]]:
    """Every die of the action so far, with who rolled it and what for."""
    earlier = [(each["seat"], each["purpose"], Die(each["face"], each["sides"])) for each in waiting.so_far]
    return earlier + [(waiting.roller, waiting.purpose, Die(face, waiting.sides)) for face in waiting.entered]


def void(game: Game, waiting: WaitingRoll) -> None:
    """For an action refused after all. The reason may tell of the action, so it is not given."""
    tally = Tally(GivenDice())
    tally.fallen = fallen(waiting)
    text = "The move that waited for these dice could not be made, so nothing was changed."
    write_log(game, [old_event("roll-void", None, text, tuple(die for _, _, die in tally.fallen))], tally)


def keep(game: Game, seats: Sequence[Seat], waiting: WaitingRoll) -> None:
    waiting.save()
    # The other player confirms what is entered, and enters the computer's rolls.
    other = waiting.entered or seats[waiting.roller].computer
    _await(game, seats, 1 - waiting.roller if other else waiting.roller)


def end(game: Game, seats: Sequence[Seat]) -> None:
    if game.roll_awaited_from is not None:
        WaitingRoll.objects.filter(game=game).delete()
        _await(game, seats, None)


def _await(game: Game, seats: Sequence[Seat], seat: int | None) -> None:
    game.roll_awaited_from = seat
    game.save(update_fields=["roll_awaited_from"])
    live.signal(game.pk, [*(row.listener for row in seats), None])


def played_alone(game: Game, seats: Sequence[Seat]) -> bool:
    """Whether there is nobody else to confirm a roll."""
    return game.one_device or len({row.player_id for row in seats[: len(ROLLERS)] if not row.computer}) < 2


def may_answer(game: Game, seats: Sequence[Seat], seat: int | None) -> bool:
    if seat is None or game.roll_awaited_from is None:
        return False
    return game.one_device or seats[seat].player_id == seats[game.roll_awaited_from].player_id
