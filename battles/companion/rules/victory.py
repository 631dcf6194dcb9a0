"""The result that a beaten army points to, or a scenario's terms and running score (R127, R128)."""

from dataclasses import dataclass, replace

from armies.rules.limits import MOST_UNITS
from battles.companion.rules import breaking, result
from battles.companion.rules.state import SIDES, Board, Count, View, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules.scenario import Goal


@dataclass(frozen=True)
class SetCount:
    """Sets a total and not a step, so that two players who count the same ford count it once."""

    side: int
    goal: int
    count: int


@dataclass(frozen=True)
class AcceptVerdict:
    # The winner that the player was shown, in case the score has changed since.
    winner: int | None


@dataclass(frozen=True)
class Verdict:
    winner: int | None
    sudden: Goal | None = None  # None where the score decides.
    beaten: bool = False  # An army is beaten, or both are.


def goals_of(board: Board, side: int) -> dict[int, Goal]:
    goals = board.terms.scenario.goals if board.terms.scenario else ()
    return {number: goal for number, goal in enumerate(goals) if goal.side in (side, None)}


def most_by_hand(board: Board, side: int, goal: Goal) -> int:
    """How high the players may count it, or 0 if the marks do. An enemy on paper has no units to mark."""
    if goal.counts == "units" and result.on_paper(board, enemy(side)):
        return MOST_UNITS
    return goal.most if goal.counts == "table" else 0


def count(board: Board, side: int, number: int) -> int:
    by_hand = next((each.count for each in board.counts if (each.side, each.goal) == (side, number)), 0)
    foe = enemy(side)
    match goals_of(board, side)[number].counts:
        case "units":
            return max(by_hand, result.units_lost(board, foe))
        case "clans":
            broken = (each for each in board.commands if each.broken)
            return sum(
                (each.side if each.broke_under is None else each.broke_under) == foe for each in broken
            )
        case "leaders":
            return sum(clan.dead for clan in board.clans(foe))
        case "general":
            return int(board.general(foe).dead)
        case "turns":
            return board.turn if board.time_up else max(board.turn - 1, 0)
    return by_hand


def score(board: Board, side: int) -> int:
    return sum(goal.points * count(board, side, number) for number, goal in goals_of(board, side).items())


def verdict(board: Board) -> Verdict | None:
    """None while the battle is undecided. If both sides have won outright, the score decides."""
    sudden = {
        side: goal
        for side in SIDES
        for number, goal in goals_of(board, side).items()
        if goal.wins_at and count(board, side, number) >= goal.wins_at
    }
    if len(sudden) == 1:
        return Verdict(*sudden.popitem())
    if not (sudden or board.time_up):
        standing = [side for side in SIDES if not breaking.is_beaten(board, side)]
        return None if len(standing) == len(SIDES) else Verdict(next(iter(standing), None), beaten=True)
    return Verdict(next((side for side in SIDES if score(board, side) > score(board, enemy(side))), None))


def set_count(board: Board, actor: int, action: SetCount, context: ActionContext) -> Board:
    side, number = action.side, action.goal
    goal = goals_of(board, side).get(number) if side in SIDES else None
    if not (goal and (most := most_by_hand(board, side, goal))):
        raise Refused("battle.not-counted")
    if not 0 <= action.count <= most:
        raise Refused("battle.count-range", most=most)
    if action.count == count(board, side, number):
        return board
    context.log("battle.counted", side, goal=goal.text, count=action.count)
    board = _with_count(board, Count(side, number, action.count))
    if goal.counts == "table" and goal.side is None:
        # What one side takes, the other no longer holds.
        left = min(count(board, enemy(side), number), most - action.count)
        board = _with_count(board, Count(enemy(side), number, left))
    return board


def _with_count(board: Board, new: Count) -> Board:
    others = (each for each in board.counts if (each.side, each.goal) != (new.side, new.goal))
    return replace(board, counts=(*others, new))


def accept_verdict(board: Board, actor: int, action: AcceptVerdict, context: ActionContext) -> Board:
    """Reports the result that the terms give. The other side confirms it, like any other."""
    found = verdict(board)
    if found is None or found.winner != action.winner:
        raise Refused("battle.score-changed")
    first, second = (_counted_losses(board, side) for side in SIDES)
    return result.report_result(board, actor, result.ReportResult(found.winner, (first, second)), context)


def _counted_losses(board: Board, side: int) -> int:
    foe = enemy(side)
    goals = goals_of(board, foe).items()
    return max((count(board, foe, number) for number, goal in goals if goal.counts == "units"), default=0)


def in_a_scenario(seen: View) -> bool:
    return seen.board.terms.scenario is not None


def is_decided(seen: View) -> bool:
    return verdict(seen.board) is not None
