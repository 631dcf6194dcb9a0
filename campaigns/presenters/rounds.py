"""The dice of one battle, out of a turn's log."""

from collections.abc import Iterable

from campaigns.rules.dice_battle import is_round_of
from campaigns.rules.state import Battle, Board
from core.engine.log import Line

KINDS = ("round", "flight")


def rounds(board: Board, battle: Battle, lines: Iterable[Line]) -> list[Line]:
    first, second = map(board.clan_name, battle.sides)
    found, ours = [], False
    for line in lines:
        # The beaten leader's flight follows his last round.
        if line.kind == "round":
            ours = is_round_of(line.text, battle.city, first, second)
        if ours:
            found.append(line)
    return found
