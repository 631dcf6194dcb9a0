"""Whether an action's parts have the types that it declares. A wrong one could be stored and never load."""

from functools import cache
from types import GenericAlias
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from core.engine.game import Refused


def check_shape(action: Any) -> None:
    try:
        _adapter(action.__class__).validate_python((action,))
    except ValidationError as error:
        # The rules have better words for a choice that is not on offer.
        faults = (
            each
            for each in error.errors()
            if each["type"] != "literal_error" or type(each["input"]) is not str
        )
        if any(faults):
            raise Refused("That move is not in a form that the rules can read.") from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """Inside a tuple, since pydantic takes no config for a bare dataclass."""
    config = ConfigDict(strict=True, revalidate_instances="always")
    wrapped: Any = GenericAlias(tuple, (kind,))
    return TypeAdapter(wrapped, config=config)
