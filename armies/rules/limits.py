"""How large a list may grow. These guard the software, and are no rule of the game."""

import re

from armies.rules.army import Army
from core.engine.game import Refused
from core.text.messages import Message

MOST_UNITS = 500
MOST_CLANS = 50
MOST_STRATAGEMS = 50
LONGEST_NAME = 120
LONGEST_NOTES = 10_000
HIGHEST_LIMIT = 1_000_000

TOO_MANY_UNITS = Message("army.too-many-units", most=MOST_UNITS)
TOO_MANY_CLANS = Message("army.too-many-clans", most=MOST_CLANS)
TOO_MANY_STRATAGEMS = Message("army.too-many-stratagems", most=MOST_STRATAGEMS)
NAME_TOO_LONG = Message("army.name-too-long", most=LONGEST_NAME)

CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def check_size(army: Army) -> None:
    if army.unit_count > MOST_UNITS:
        raise Refused(TOO_MANY_UNITS)
    if len(army.clans) > MOST_CLANS:
        raise Refused(TOO_MANY_CLANS)
    if len(army.stratagems) > MOST_STRATAGEMS:
        raise Refused(TOO_MANY_STRATAGEMS)


def name_fault(name: str) -> Message | None:
    if len(name) > LONGEST_NAME:
        return NAME_TOO_LONG
    if CONTROL_CHARACTER.search(name):
        return Message("army.control-character")
    return None
