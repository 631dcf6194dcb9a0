"""Rolls on Banzai's tables."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from core.engine.context import ActionContext
from core.engine.dice import Dice, Die
from core.text.messages import Message, Value

Item = TypeVar("Item")


class TableContext(ActionContext):
    """Each die that is rolled appears in the next event."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice)
        self.unshown: list[Die] = []

    def face(self, sides: int = 6) -> int:
        self.unshown.append(self.roll(0, Message("banzai.table"), sides))
        return self.unshown[-1].face

    def pick(self, table: Sequence[Item]) -> Item:
        """Rolls a die with a face for each entry. A choice of one needs no die."""
        return table[self.face(len(table)) - 1] if len(table) > 1 else table[0]

    def pick_until(self, table: Sequence[Item], stands: Callable[[Item], object]) -> Item:
        while not stands(item := self.pick(table)):
            pass
        return item

    def roll_until(self, sides: int, least: int, most: int) -> int:
        return self.pick_until(range(1, sides + 1), lambda face: least <= face <= most)

    def log(self, code: str, side: int | None = None, /, *dice: Die, **params: Value) -> None:
        super().log(code, side, *self.unshown, *dice, **params)
        self.unshown = []
