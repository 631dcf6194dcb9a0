"""Rolls the dice and writes the log while one action is applied."""

from dataclasses import dataclass

from core.engine.dice import Dice, Die, RollNeeded
from core.text.messages import Message, Value


@dataclass(frozen=True)
class Event:
    """A line of the log. Its code is `game.kind` or `game.kind.variant`, and `{who}` in it is the side."""

    message: Message
    side: int | None = None
    dice: tuple[Die, ...] = ()
    chapter: int = 0  # For a long game, which part of the log this is in.
    audience: int | None = None  # The only side that may read it, or None for everyone.

    @property
    def kind(self) -> str:
        return self.message.code.split(".")[1]


class ActionContext:
    def __init__(self, dice: Dice) -> None:
        self.roll = dice.roll
        self.events: list[Event] = []

    @property
    def chapter(self) -> int:
        """The part of the log that events now go into. A long game has many."""
        return 0

    def log(self, code: str, side: int | None = None, /, *dice: Die, **params: Value) -> None:
        self.events.append(Event(Message(code, **params), side, dice, self.chapter))

    def log_secret(self, code: str, side: int, /, *dice: Die, **params: Value) -> None:
        """Logs an event that only that side may read. Where dice can be checked, they are still public."""
        self.events.append(Event(Message(code, **params), side, dice, self.chapter, audience=side))

    def handful(self, roller: int, purpose: Message, count: int, sides: int = 6) -> tuple[Die, ...]:
        """Dice that are rolled together, so that a player with real dice is asked for them all at once."""
        dice: list[Die] = []
        try:
            while len(dice) < count:
                dice.append(self.roll(roller, purpose, sides))
        except RollNeeded:
            raise RollNeeded(roller, purpose, sides, count - len(dice)) from None
        return tuple(dice)

    def roll_off(self, first: int, second: int, prize: Message) -> int:
        """The side that rolls higher. Ties are rolled again. The winner's die is logged first."""
        purpose = prize
        while True:
            ours, theirs = self.roll(first, purpose), self.roll(second, purpose)
            if ours.face == theirs.face:
                self.log("engine.roll-off-tie", None, ours, theirs, prize=prize)
                purpose = Message("engine.again", prize=prize)
                continue
            winner, dice = (first, (ours, theirs)) if ours.face > theirs.face else (second, (theirs, ours))
            self.log("engine.roll-off", winner, *dice, prize=prize)
            return winner
