"""The ready army that a faction fields in one game (R110)."""

from armies.rules.army import Army
from armies.rules.ready import Arm, ready_army
from pregame.rules.staging import in_role
from pregame.rules.state import HOST, Board


def ready_for(
    board: Board, side: int, faction: str, arm: Arm = None, stratagems: tuple[str, ...] = ()
) -> Army:
    """Raises `Refused` if the faction has no legal army within the side's limit."""
    limit, rules = board.terms.limits[side], board.terms.list_rules
    if scenario := board.terms.scenario:
        role = scenario.sides[side]
        return in_role(ready_army(faction, limit, board.catalogue, rules, role.arm or arm, stratagems), role)
    return ready_army(faction, limit, board.catalogue, rules, arm, stratagems, juniors_first=side != HOST)
