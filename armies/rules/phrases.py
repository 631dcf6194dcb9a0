"""Noun phrases and lists that several of the army's messages are made of."""

from collections.abc import Iterable
from functools import reduce

from core.text.messages import Message

# A name that a player or a catalogue gave, or a phrase of ours.
Label = str | Message

UNIT_TYPES = {
    "Horse": Message("army.type.horse"),
    "Battle line": Message("army.type.battle-line"),
    "Skirmishers": Message("army.type.skirmishers"),
    "Ordnance": Message("army.type.ordnance"),
}


def troops_label(troops: str) -> Message:
    return Message(f"army.troops.{troops}")


def several(count: int, name: str) -> Label:
    return name if count == 1 else Message("army.several", count=count, name=name)


def commas(items: Iterable[Label]) -> Message:
    return Message("army.commas", items=tuple(items))


def semicolons(parts: Iterable[Message]) -> Message:
    return reduce(lambda first, second: Message("army.semicolon", first=first, second=second), parts)
