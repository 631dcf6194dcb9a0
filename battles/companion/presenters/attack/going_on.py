"""The melees that are still to be fought in this turn, each ready for one tap."""

from dataclasses import dataclass

from battles.companion.presenters.attack.taps import as_tap
from battles.companion.rules.combat import engagements
from battles.companion.rules.state import Board, Unit


@dataclass(frozen=True)
class Waiting:
    ours: tuple[Unit, ...]  # Of the side whose turn it is.
    theirs: tuple[Unit, ...]
    tap: str = ""  # The round as it was last fought. A charge has yet to be declared.


def melees_waiting(board: Board) -> list[Waiting]:
    waiting = _charge_after_closing_fire(board)
    for melee in engagements.to_fight(board):
        units = [board.unit(each.unit) for each in melee.fighters]
        ours = tuple(unit for unit in units if engagements.side_of(board, unit.id) == board.active)
        waiting.append(Waiting(ours, tuple(unit for unit in units if unit not in ours), as_tap(melee)))
    return waiting


def _charge_after_closing_fire(board: Board) -> list[Waiting]:
    last = board.last_fight
    if not (last and last.kind == "shoot" and last.strikes):
        return []
    charger, shooter = board.unit(last.strikes[0].target), board.unit(last.strikes[0].unit)
    stopped = charger.destroyed or shooter.destroyed or any(each.outcome != "holds" for each in last.tests)
    was_closing = engagements.side_of(board, charger.id) == board.active
    return [Waiting((charger,), (shooter,))] if was_closing and not stopped else []
