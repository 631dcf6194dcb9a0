"""The command phase's taps. For a roll made on the table, a value ends in the faces that stand for it."""

from typing import Any

from battles.companion.forms.taps import Tap
from battles.companion.rules import duels, maku, orders, owed_rolls, rallies
from battles.companion.rules.state import Due


def _order(
    command: int,
    modifier: int = 0,
    unit: int = 0,
    rally: int = 0,
    twelves: int = 0,
    enemy_near: int = 0,
    column: int = 0,
    dice: int = 2,
    *told: int,
) -> tuple[Any, ...]:
    return command, modifier, unit or None, bool(rally), twelves, bool(enemy_near), column, dice, told


def _re_roll(command: int, die: int, *faces: Any) -> tuple[Any, ...]:
    """The roll's faces, and then "as" and those that stand for the new roll."""
    cut = faces.index("as") if "as" in faces else len(faces)
    return command, die, faces[:cut], faces[cut + 1 :]


def _challenge(command: int, against: int, *rest: Any) -> tuple[Any, ...]:
    """The faces that stand for the outcome, or else "by" and the challenger's modifier and dice."""
    return (command, against, (), *rest[1:]) if rest[:1] == ("by",) else (command, against, rest)


def _due(
    kind: Any, side: int, command: int, unit: int, modifier: int, dice: int, *told: int
) -> tuple[Any, ...]:
    return Due(kind, side, command, unit=unit or None), modifier, dice, told


FORMS = (
    Tap.of("command", orders.RollCommand, _order),
    Tap.of("re-roll-die", orders.ReRollDie, _re_roll),
    Tap.of(
        "maku-re-roll",
        maku.SendAndReRoll,
        lambda distance, *rest: (distance, orders.ReRollDie(*_re_roll(*rest))),
    ),
    Tap.of("brave", rallies.BraveRally, lambda unit, modifier, dice, *told: (unit, modifier, dice, told)),
    Tap.of("challenge", duels.Challenge, _challenge),
    Tap.of("owed", owed_rolls.RollOwed),
    Tap.of("throw", owed_rolls.ThrowDue, _due),
    Tap.of("flank", owed_rolls.TellFlankMarch, lambda index, passed: (index, bool(passed))),
)
