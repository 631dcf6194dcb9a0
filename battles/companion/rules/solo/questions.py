"""What the solo general asks about the table, which it cannot see (R150).

The questions follow from the open board alone, so none of them can betray a stratagem.
"""

from dataclasses import dataclass, replace
from typing import Literal

from battles.companion.rules.combat import engagements
from battles.companion.rules.solo.notes import CLOSE, FAR, GAPS, NEAR, Notes
from battles.companion.rules.state import Board, Command, Unit, View
from battles.companion.rules.stratagems import COMPUTER, hides_troops
from core.engine.context import ActionContext
from core.engine.game import Refused

PLAYER = 0


@dataclass(frozen=True)
class Tell:
    """The player's word on what only the table shows."""

    what: Literal["gap", "foe", "unseen", "moved", "out-of-reach"]
    subject: int = 0  # The general's clan, or unit.
    answer: int = 0  # Inches, or the player's clan.


@dataclass(frozen=True)
class Question:
    what: Literal["gap", "foe"]
    clan: Command


def is_its_turn(board: Board) -> bool:
    running = board.step == "battle" and not (board.time_up or board.result)
    return board.computer and board.terms.companion and running and board.active == COMPUTER


def is_open(seen: View) -> bool:
    return seen.viewer == PLAYER and is_its_turn(seen.board)


def notes_of(board: Board) -> Notes:
    return board.solo.in_turn(board.turn)


def on_table(board: Board, command: Command) -> list[Unit]:
    return [unit for unit in board.units_of(command) if not (unit.destroyed or unit.absent)]


def acting(board: Board) -> list[Command]:
    """Its commands that get orders. Hatamoto get none while their general sits in his maku."""
    general = board.general(COMPUTER)
    guard = [general] if general.dead or not board.sides[COMPUTER].in_maku else []
    return [each for each in (*board.clans_in_play(COMPUTER), *guard) if on_table(board, each)]


def foes(board: Board) -> list[Command]:
    """The player's commands that can be attacked. A clan on paper has no units to count."""
    commands = (each for each in board.commands if each.side == PLAYER and each.in_play)
    return [each for each in commands if on_table(board, each) or not (board.units_of(each) or each.general)]


def must_ask_of_hiding(board: Board) -> bool:
    stages = notes_of(board).stages
    return hides_troops(board) and not _opening(board) and not {"scouted", "decided"} & set(stages)


def question(board: Board) -> Question | None:
    if "decided" in notes_of(board).stages:
        return None
    for clan in acting(board):
        gap, foe = sighting(board, clan)
        if gap is None:
            return Question("gap", clan)
        if foe is None and gap < FAR and foes(board):
            return Question("foe", clan)
    return None


def sighting(board: Board, clan: Command) -> tuple[int | None, Command | None]:
    """How near the enemy is to a clan, and which of them, as far as the general knows in this turn."""
    notes, rivals = notes_of(board).of(clan.id), foes(board)
    for unit in on_table(board, clan):
        if melee := engagements.of(board, unit.id):
            fought = {board.unit(fighter.unit).command for fighter in melee.fighters}
            return CLOSE, next((each for each in rivals if each.id in fought), None)
    if clan.broken and clan.death_bound == "no" and all(u.death_bound == "no" for u in on_table(board, clan)):
        return FAR, None  # It only retires.
    if notes.seen_in != board.turn:
        plan = board.terms.plan
        return (FAR if _opening(board) and plan and plan.post(clan.id) and _far_apart(board) else None), None
    if notes.gap == FAR:
        return FAR, None
    known = rivals if len(rivals) == 1 else [each for each in rivals if each.id == notes.foe]
    return notes.gap, next(iter(known), None)


def _opening(board: Board) -> bool:
    """Whether nobody has moved yet."""
    return board.turn == 1 and board.first == COMPUTER


def _far_apart(board: Board) -> bool:
    """A scenario's zones may be deep, and a club's table narrow."""
    plan = board.terms.plan
    return plan is not None and plan.depth >= 48 and board.terms.scenario is None


def tell(board: Board, actor: int, action: Tell, context: ActionContext) -> Board:
    notes = notes_of(board)
    match action.what:
        case "gap" | "foe":
            notes = _answered(board, notes, action, context)
        case "unseen":
            notes = notes.past("scouted")
        case "moved" if "given" in notes.stages:
            notes = notes.past("moved")
        case "out-of-reach" if "moved" in notes.stages:
            if action.subject in notes.out_of_reach:
                return board
            context.log("battle.solo.nothing", unit=board.label(board.unit(action.subject)))
            notes = replace(notes, out_of_reach=(*notes.out_of_reach, action.subject))
        case _:
            raise Refused("battle.solo.not-asked")
    return replace(board, solo=notes)


def _answered(board: Board, notes: Notes, action: Tell, context: ActionContext) -> Notes:
    asked = question(board)
    if asked is None or (asked.what, asked.clan.id) != (action.what, action.subject):
        raise Refused("battle.solo.not-asked")
    old, leader = notes.of(action.subject), asked.clan.leader
    if action.what == "foe":
        foe = next((each for each in foes(board) if each.id == action.answer), None)
        if foe is None:
            raise Refused("battle.no-such-command")
        context.log("battle.solo.foe", leader=leader, foe=foe.leader)
        return notes.with_clan(replace(old, foe=foe.id))
    if action.answer not in GAPS:
        raise Refused("battle.solo.not-asked")
    if action.answer == FAR:
        context.log("battle.solo.far", leader=leader, inches=GAPS[-2])
    else:
        context.log("battle.solo.gap", leader=leader, inches=action.answer)
    # Clans that stay face to face are taken to be the same two.
    foe_id = old.foe if max(old.gap, action.answer) <= NEAR and old.seen_in == board.turn - 1 else None
    return notes.with_clan(replace(old, gap=action.answer, foe=foe_id, seen_in=board.turn))
