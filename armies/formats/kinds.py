"""Tells Sengoku's files apart, so that one given to the wrong import can be sent to the right one."""

from typing import Any, Literal, get_args

from armies.formats.list_file import Unreadable
from core.text.messages import Message

# Each is named as in its `format`, which is "sengoku-army/1" for a list.
Kind = Literal["army", "catalogue", "collection", "deck"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class WrongKind(Unreadable):
    def __init__(self, found: Kind, wanted: Kind) -> None:
        super().__init__(f"list.file.is.{found}", wanted=kind_name(wanted))
        self.found = found


def kind_name(kind: Kind) -> Message:
    return Message(f"list.file.a.{kind}")


def kind_of(document: Any) -> Kind | None:
    """Goes by the `format`, or else the shape: a collection and some older files name none."""
    if not isinstance(document, dict):
        return None
    if "format" in document:
        return next((kind for kind in KINDS if str(document["format"]).startswith(f"sengoku-{kind}/")), None)
    if "faction" in document:
        return "army"
    if document.keys() & {"factions", "general_points"}:
        return "catalogue"
    if "cards" in document:
        return "deck"
    # A collection has a number, or an entry with "owned", for each line.
    lines = (type(each) is int or (isinstance(each, dict) and "owned" in each) for each in document.values())
    return "collection" if document and all(lines) else None


def check_kind(document: Any, wanted: Kind) -> None:
    if (found := kind_of(document)) and found != wanted:
        raise WrongKind(found, wanted)
