"""Rolls dice so that each one appears in the next line of the log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from core.engine.dice import Dice, Die
from core.text.messages import Message

Item = TypeVar("Item")


@dataclass(frozen=True)
class Event:  # TRANSITIONAL: states store these.
    kind: str
    seat: int | None
    text: str
    dice: tuple[Die, ...] = ()
    chapter: int = 0
    side = audience = None

    @property
    def message(self) -> Message:
        return Message(f"old.{self.kind}", text=self.text)


class Roller:
    def __init__(self, dice: Dice, topic: str) -> None:
        self.dice, self.topic = dice, topic
        self.lines: tuple[Event, ...] = ()
        self.unshown: list[Die] = []

    def roll(self, sides: int = 6) -> int:
        self.unshown.append(self.dice.roll(0, self.topic, sides))
        return self.unshown[-1].face

    def pick(self, table: Sequence[Item]) -> Item:
        """By a die with a face for each entry. A choice of one needs no die."""
        return table[self.roll(len(table)) - 1] if len(table) > 1 else table[0]

    def pick_until(self, table: Sequence[Item], stands: Callable[[Item], object]) -> Item:
        while not stands(item := self.pick(table)):
            pass
        return item

    def roll_until(self, sides: int, least: int, most: int) -> int:
        return self.pick_until(range(1, sides + 1), lambda face: least <= face <= most)

    def note(self, text: str) -> None:
        self.lines += (Event(self.topic, None, text, tuple(self.unshown)),)
        self.unshown = []


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
