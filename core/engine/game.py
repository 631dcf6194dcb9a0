"""What a game must offer to be played here."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidatorFunctionWrapHandler, WrapValidator

from core.engine.dice import Dice, Die
from core.text.messages import Message, Value

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")

# A seat's number, or None for a spectator.
Viewer = int | None


class Refused(Exception):
    """An action that the rules do not allow. It takes a message, or a message's code and values.

    `part` names the part of the action at fault, so that a form can show the reason beside it.
    """

    def __init__(
        self, code: str | Message, /, part: str | None = None, ruling: str | None = None, **params: Value
    ) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **params)
        self.code, self.part, self.ruling = self.message.code, part, ruling
        super().__init__(self.message)

    @property
    def reason(self) -> str:
        return str(self.message)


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

    @property
    def seat(self) -> int | None:  # TRANSITIONAL
        return self.side

    @property
    def text(self) -> str:  # TRANSITIONAL
        return self.message.worded(who="").lstrip()


def old_event(kind: str, seat: int | None, text: str, dice: tuple[Die, ...] = (), chapter: int = 0) -> Event:
    return Event(Message(f"old.{kind}", text=text), seat, dice, chapter)  # TRANSITIONAL


@dataclass(frozen=True)
class Rules(Generic[State, Action, View]):
    kind: str
    state_type: TypeAdapter[State]
    apply: Callable[[State, int, Action, Dice], tuple[State, Sequence[Event]]]
    view: Callable[[State, Viewer], View]
    # The kinds of action open to the viewer now.
    moves: Callable[[View], Sequence[type]]
    # Changes whenever a form filled in earlier would mean something else. It must hold no secret.
    moment: Callable[[View], str]
    # The version of the stored state, and for each older one a function that raises it by one.
    format: int = 1
    upgrades: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)
    # For a game whose dice can be checked: whether a spectator's view shows that no more will be rolled.
    last_die_rolled: Callable[[View], bool] | None = None
    # For a game that can be abandoned: whether a spectator's view shows its result.
    is_over: Callable[[View], bool] = lambda seen: False

    def dump(self, state: State) -> Any:
        return self.state_type.dump_python(state, mode="json")

    def load(self, stored: Any, format: int) -> State:
        if format > self.format:
            raise ValueError(f"This {self.kind} was saved by a later version of Sengoku.")
        for older in range(format, self.format):
            stored = self.upgrades[older](stored)
        return self.state_type.validate_python(stored)


def usually(kind: type[State], usual: Callable[[], State]) -> WrapValidator:
    """For a large part of a state that most games have alike. That one is not checked and indexed again."""
    as_stored = cache(lambda: TypeAdapter(kind).dump_python(usual(), mode="json"))

    def read(stored: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        return usual() if stored == as_stored() else validate(stored)

    return WrapValidator(read)


def digest(*values: object) -> str:
    """A short name for some immutable values."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:20]
