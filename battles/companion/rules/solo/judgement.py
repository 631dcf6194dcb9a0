"""What each clan should do: from the plan, the ground, the losses, the score and the odds (R151, R152)."""

import math
from typing import Literal

from battles.companion.rules import victory
from battles.companion.rules.combat import engagements
from battles.companion.rules.solo import targets
from battles.companion.rules.solo.character import character_of, temperament_of
from battles.companion.rules.solo.notes import CLOSE, FAR, NEAR, Orders
from battles.companion.rules.solo.plan import Ground
from battles.companion.rules.solo.questions import PLAYER, acting, notes_of, on_table
from battles.companion.rules.state import Board, Command
from battles.companion.rules.stratagems import COMPUTER
from core.text.messages import Message
from pregame.rules.temperament import Aim

ARRIVED = 3  # Inches from the middle of a piece.
LAST_TURNS = 3  # Of a scenario, in which the score outweighs the plan.


def decide(board: Board, clan: Command) -> Orders:
    """Expects the clan's notes to hold this turn's sighting."""
    notes, character = notes_of(board).of(clan.id), character_of(board)
    units = on_table(board, clan)
    foe = board.command(notes.foe) if notes.foe else None
    if all(unit.id in engagements.engaged(board) for unit in units):
        return Orders("fight", Message("battle.solo.fight"))
    if all(unit.death_bound == "now" for unit in units):
        return Orders("death-bound", Message("battle.solo.death-bound"))
    lost, whole = board.strength(clan)
    if clan.broken:
        return Orders("retire", Message("battle.solo.withdraw"))
    if foe and targets.would_charge(board, clan):
        return Orders("charge", Message("battle.solo.charge", foe=foe.leader))
    if notes.gap <= NEAR and lost > character.endurance * whole and urgency(board) != "press":
        return Orders("retire", Message("battle.solo.retire"))
    aim, piece = aim_of(board, clan), piece_ahead(board, clan)
    shooters = [unit for unit in units if targets.range_of(board, unit) >= notes.gap]
    if notes.gap == CLOSE or (shooters and temperament_of(board) != "fire" and aim != "flank"):
        return Orders("hold", Message("battle.solo.stand"))
    if piece:
        code = "battle.solo.take" if aim in ("hold", "reserve") else "battle.solo.advance-on"
        return Orders("take", Message(code, piece=piece.name))
    if aim in ("hold", "reserve"):
        return Orders("hold", _holding(board, clan, aim))
    if goal := _wanted(board):
        return Orders("advance", Message("battle.solo.objective", goal=goal))
    if aim == "flank":
        return Orders("flank", _flanking(board, clan))
    return Orders(
        "advance",
        Message("battle.solo.advance-at", foe=foe.leader) if foe else Message("battle.solo.advance"),
    )


def urgency(board: Board) -> Literal["press", "sit"] | None:
    """Whether it must force a decision, or has only to keep what it holds."""
    scenario = board.terms.scenario
    if scenario is None:
        # Or two defenders would watch each other all day.
        return "press" if board.turn > character_of(board).patience + 2 else None
    if scenario.turns - board.turn >= LAST_TURNS:
        return None
    return "sit" if victory.score(board, COMPUTER) > victory.score(board, PLAYER) else "press"


def aim_of(board: Board, clan: Command) -> Aim:
    post = board.terms.plan and board.terms.plan.post(clan.id)
    character = character_of(board)
    if pressure := urgency(board):
        return "hold" if pressure == "sit" else "attack"
    if not post:
        # With a plan, only latecomers and ambushers have no post, and they have come to fight.
        return "attack" if board.terms.plan and board.terms.plan.posts else character.aim
    if post.aim == "reserve" and (board.turn >= character.patience or _is_needed(board, clan)):
        return "attack"
    return post.aim


def _is_needed(board: Board, reserve: Command) -> bool:
    others = (clan for clan in acting(board) if clan.id != reserve.id)
    return any(unit.shaken or unit.destroyed for clan in others for unit in board.units_of(clan))


def ground_named(board: Board, name: object) -> Ground | None:
    pieces = board.terms.plan.pieces if board.terms.plan else ()
    return next((piece for piece in pieces if piece.name == name), None)


def inches_to(board: Board, clan: Command, piece: Ground | None) -> float:
    """How far the clan still has to go, by the general's reckoning. 0 if he cannot tell."""
    post = board.terms.plan and board.terms.plan.post(clan.id)
    if not (post and piece):
        return 0
    return math.dist((post.x, post.y), (piece.x, piece.y)) - notes_of(board).of(clan.id).advanced


def piece_ahead(board: Board, clan: Command) -> Ground | None:
    """The ground of its plan, until it gets there."""
    post = board.terms.plan and board.terms.plan.post(clan.id)
    piece = ground_named(board, post.piece) if post else None
    return piece if inches_to(board, clan, piece) > ARRIVED and urgency(board) != "press" else None


def _holding(board: Board, clan: Command, aim: Aim) -> Message:
    post = board.terms.plan and board.terms.plan.post(clan.id)
    if post and post.piece and aim == post.aim == "hold":
        return Message("battle.solo.hold-piece", piece=post.piece)
    return Message("battle.solo.wait" if aim == "reserve" else "battle.solo.hold")


def _wanted(board: Board) -> str | None:
    """The richest of a scenario's goals on the table that it has yet to gain in full."""
    goals = victory.goals_of(board, COMPUTER).items()
    open_ = [g for n, g in goals if g.counts == "table" and victory.count(board, COMPUTER, n) < g.most]
    return max(open_, key=lambda goal: goal.points).text if open_ else None


def _flanking(board: Board, clan: Command) -> Message:
    """The player stands opposite, so the general's left is their right."""
    plan = board.terms.plan
    post = plan and plan.post(clan.id)
    if notes_of(board).of(clan.id).gap == FAR and plan and post:
        return Message("battle.solo.round-right" if post.x < plan.width / 2 else "battle.solo.round-left")
    return Message("battle.solo.round")


def from_the_maku(board: Board, clan: Command) -> int:
    """Inches to a clan's leader, as reckoned from his post and his moves (R153)."""
    plan, advanced = board.terms.plan, notes_of(board).of(clan.id).advanced
    post = plan and plan.post(clan.id)
    if not (plan and post):
        return 2 * NEAR + advanced if plan and plan.posts else NEAR + advanced
    maku = plan.post(board.general(COMPUTER).id)
    x, y = (maku.x, maku.y) if maku else (plan.width / 2, 0)
    return max(1, round(math.dist((x, y), (post.x, post.y + advanced))))


def would_challenge(board: Board, clan: Command, rival: Command) -> bool:
    """A duel is even, so it pays where the rival is the better leader, or there is little to lose."""
    match temperament_of(board):
        case "fire":
            return True
        case "wind":
            return rival.rating > clan.rating
    return len(board.sides[COMPUTER].heads) < len(board.sides[PLAYER].heads) or clan.broken
