"""Rolls the dice and writes the log while one action is applied."""

from core.engine.dice import Dice, Die, Purpose, RollNeeded
from core.engine.game import Event
from core.text.messages import Message, Value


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

    def note(self, kind: str, seat: int | None, text: str, *dice: Die) -> None:  # TRANSITIONAL
        self.log(f"old.{kind}", seat, *dice, text=text)

    def handful(self, seat: int, purpose: Purpose, count: int, sides: int = 6) -> tuple[Die, ...]:
        """Dice that are rolled together, so that a player with real dice is asked for them all at once."""
        dice: list[Die] = []
        try:
            while len(dice) < count:
                dice.append(self.roll(seat, purpose, sides))
        except RollNeeded:
            raise RollNeeded(seat, purpose, sides, count - len(dice)) from None
        return tuple(dice)

    def roll_off(self, first: int, second: int, prize: Purpose) -> int:
        """The seat that rolls higher. Ties are rolled again. The winner's die is logged first."""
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
