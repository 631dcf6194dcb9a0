"""A roll as the players would have it: with other dice, another score, or made on the table (R145)."""

from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from core.text.messages import Message, Value

MODIFIERS = range(-6, 7)
DICE = range(1, 5)


class Throw(ActionContext):
    """Stands in for an action's context, so that the rule that rolls need not know of the changes.

    `told` holds faces that stand for what came up on the table. They are used, and never logged.
    """

    def __init__(
        self, context: ActionContext, modifier: int = 0, dice: int = 2, told: tuple[int, ...] = ()
    ) -> None:
        if modifier not in MODIFIERS:
            raise Refused("battle.modifier-range", "modifier", least=MODIFIERS[0], most=MODIFIERS[-1])
        if dice not in DICE:
            raise Refused("battle.order.dice-range", "dice", least=DICE[0], most=DICE[-1])
        if not all(1 <= face <= 6 for face in told):
            raise Refused("battle.order.no-such-outcome")
        self.modifier, self.dice, self.told = modifier, dice, bool(told)
        self.events, self._left = context.events, list(told)
        self.roll = self._next_told if told else context.roll

    def _next_told(self, roller: int, purpose: Message, sides: int = 6) -> Die:
        if not self._left:
            raise Refused("battle.order.no-such-outcome")
        return Die(self._left.pop(0), sides)

    def log(self, code: str, side: int | None = None, /, *dice: Die, **params: Value) -> None:
        super().log(code, side, *(() if self.told else dice), **params)


def throw_of(context: ActionContext, dice: int = 2) -> Throw:
    return context if isinstance(context, Throw) else Throw(context, dice=dice)
