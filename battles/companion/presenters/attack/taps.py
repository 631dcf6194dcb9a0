"""An action as a button's value, and back."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from battles.companion.rules.game import Action


def as_tap(action: Action) -> str:
    kind: type = type(action)
    return _adapter(kind).dump_json(action, exclude_defaults=True).decode()


def from_tap(kind: type, value: str) -> Action:
    """Raises ValueError for anything but an action of that kind."""
    return _adapter(kind).validate_json(value, strict=True)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
