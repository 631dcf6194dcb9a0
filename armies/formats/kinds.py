"""Tells Sengoku's files apart, so that one given to the wrong import can be sent to the right one."""

import re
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
    """Goes by the `format`, or else by the shape: a player's download of all their data may name none."""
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
    counts = (re.fullmatch(r"[a-z0-9-]+", id) and type(count) is int for id, count in document.items())
    return "collection" if document and all(counts) else None


def check_kind(document: Any, wanted: Kind) -> None:
    if (found := kind_of(document)) and found != wanted:
        raise WrongKind(found, wanted)
