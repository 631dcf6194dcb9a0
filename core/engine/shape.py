"""Whether an action's parts have the types that it declares. A wrong one could be stored and never load."""

from functools import cache
from types import GenericAlias
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError


def is_well_formed(action: Any) -> bool:
    try:
        _adapter(action.__class__).validate_python((action,))
    except ValidationError as error:
        # The rules have better words for a choice that is not on offer.
        return all(each["type"] == "literal_error" and type(each["input"]) is str for each in error.errors())
    return True


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """Inside a tuple, since pydantic takes no config for a bare dataclass."""
    config = ConfigDict(strict=True, revalidate_instances="always")
    wrapped: Any = GenericAlias(tuple, (kind,))
    return TypeAdapter(wrapped, config=config)
