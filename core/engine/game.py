"""What a game must offer to be played here."""

import hashlib
import json
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from types import GenericAlias
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from core.engine.context import ActionContext, Event
from core.engine.dice import Dice
from core.engine.lineup import Lineup
from core.text.messages import Message, Value

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")

# A side, or None for a spectator.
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


@dataclass(frozen=True)
class ActionType(Generic[State, View]):
    """One row of a game's table of actions."""

    cls: type
    # Takes the state, the side, the action and the context. It returns the new state, or raises Refused.
    handle: Callable[[State, int, Any, Any], State]
    # Whether the viewer's side may take it now. A spectator never may.
    is_open: Callable[[View], bool] = lambda seen: True
    # False leaves an open action off the page, and lets its handler say why it cannot be taken.
    is_offered: Callable[[View], bool] = lambda seen: True
    # False for an action with large parts that were checked when they were read.
    check_shape: bool = True
    # It may be taken while a real roll waits. It must roll nothing, and not alter the waiting action.
    interjects: bool = False


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[State, Action, View]):
    kind: str
    state_type: TypeAdapter[State]
    # A waiting roll stores its action's name, so a released name never changes.
    actions: Mapping[str, ActionType[State, View]]
    # What a side, or with None a spectator, may know. Where sides differ, its `viewer` says whose it is.
    view: Callable[[State, Viewer], View]
    # Changes whenever a form filled in earlier would mean something else. It must hold no secret.
    moment: Callable[[View], str]
    # What happens by itself after each action. Takes the states before and after, side, action and context.
    follow: Callable[[State, State, int, Any, Any], State] = lambda before, after, *rest: after
    # The refusal of an action that is not open.
    why_not: Callable[[View], Message] = lambda seen: Message("engine.not-now")
    context: Callable[[State, Dice, datetime], ActionContext] = lambda state, dice, now: ActionContext(dice)
    # What the computer does for a side that has this view, or None to wait.
    computer: Callable[[View, random.Random], Action | None] | None = None
    # The move that is made unasked for any side that has this view, or None. Each is an action of its own.
    unasked: Callable[[View, random.Random], Action | None] | None = None
    # Takes in who now sits on each side, and whether a real roll is under way. It rolls and logs nothing.
    reseat: Callable[[State, Sequence[Lineup], bool], State] | None = None
    # Whether a spectator's view shows the game's result.
    is_over: Callable[[View], bool] = lambda seen: False
    # For a game whose dice can be checked: whether a spectator's view shows that no more will be rolled.
    last_die_rolled: Callable[[View], bool] | None = None
    # The version of the stored state, and for each older one a function that raises it by one.
    format: int = 1
    upgrades: Mapping[int, Callable[[Any], Any]] = field(default_factory=dict)

    @cached_property
    def names(self) -> dict[type, str]:
        """The stable name of each action's class."""
        return {each.cls: name for name, each in self.actions.items()}

    def moves(self, seen: View) -> list[type]:
        """The classes of action that the viewer is offered now."""
        if getattr(seen, "viewer", 0) is None:
            return []
        return [each.cls for each in self.actions.values() if each.is_open(seen) and each.is_offered(seen)]

    def interjects(self, kind: type) -> bool:
        return kind in self.names and self.actions[self.names[kind]].interjects

    def apply(
        self, state: State, side: int, action: Action, dice: Dice, now: datetime = datetime.min
    ) -> tuple[State, list[Event]]:
        """Returns the new state and what happened, or raises Refused. Rules read no clock but `now`."""
        seen, row = self.view(state, side), self.actions.get(self.names.get(type(action), ""))
        if row is None or not row.is_open(seen):
            raise Refused(self.why_not(seen))
        if row.check_shape and not _is_well_formed(action):
            raise Refused("engine.ill-formed")
        context = self.context(state, dice, now)
        after = row.handle(state, side, action, context)
        return self.follow(state, after, side, action, context), context.events

    def dump(self, state: State) -> str:
        return self.state_type.dump_json(state).decode()

    def load(self, stored: str, format: int) -> State:
        if format > self.format:
            raise ValueError(f"This {self.kind} was saved by a later version of Sengoku.")
        if format == self.format:
            return self.state_type.validate_json(stored)
        upgraded = json.loads(stored)
        for older in range(format, self.format):
            upgraded = self.upgrades[older](upgraded)
        return self.state_type.validate_python(upgraded)


def _is_well_formed(action: Any) -> bool:
    """Whether its parts have the types that it declares. A wrong one could be stored and never load."""
    try:
        _strict_adapter(action.__class__).validate_python((action,))
    except ValidationError as error:
        # The rules have better words for a choice that is not on offer.
        return all(each["type"] == "literal_error" and type(each["input"]) is str for each in error.errors())
    return True


@cache
def _strict_adapter(kind: Any) -> TypeAdapter[Any]:
    """Wraps the class in a tuple, since pydantic takes no config for a bare dataclass."""
    wrapped: Any = GenericAlias(tuple, (kind,))
    return TypeAdapter(wrapped, config=ConfigDict(strict=True, revalidate_instances="always"))


def digest(*values: object) -> str:
    """A short name for some immutable values."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:20]
