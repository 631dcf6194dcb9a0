"""The battle as a game: every kind of action, and what happens around each."""

import random
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from battles.companion.rules import (
    duels,
    dues,
    duty,
    forces,
    maku,
    marks,
    muster,
    orders,
    re_rolls,
    result,
    slips,
    stratagems,
    turns,
    upgrades,
)
from battles.companion.rules.moves import Move
from battles.companion.rules.state import THIRD_SEAT, State, View, view
from battles.honour.rules import game as honour
from core.engine.context import ActionContext
from core.engine.dice import Dice
from core.engine.game import Event, Refused, Rules, digest
from core.engine.shape import check_shape

# One of the keys of MOVES.
Action = Any

TOPICS = (muster, forces, turns, dues, maku, orders, marks, duty, duels, re_rolls, stratagems, slips, result)
MOVES: dict[type, Move] = {kind: move for topic in (*TOPICS, honour) for kind, move in topic.MOVES.items()}


def moves(seen: View) -> list[type]:
    return [] if seen.viewer is None else [kind for kind, move in MOVES.items() if move.is_open(seen)]


def apply(state: State, seat: int, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    move, kind = MOVES.get(type(action)), type(action)
    if move is None or not move.is_open(view(state, seat)):
        if state.board.step == "over":
            raise Refused("This battle is over.")
        raise Refused("A roll is owed first." if state.board.dues else "You cannot do that now.")
    if kind is not muster.BringList:  # Its army and catalogue were checked when they were read.
        check_shape(action)
    context = ActionContext(dice)
    after = move.do(state, seat, action, context)
    if kind not in slips.MOVES and kind not in result.MOVES:
        if state.board.honour:
            after = replace(after, board=honour.follow(state.board, after.board, context))
        # R36a: a referee's word is not the players' to take back.
        refereed = seat == THIRD_SEAT and not state.board.alone
        after = slips.remember(state, after, context.events, move.reveals or refereed)
    if kind not in result.MOVES:
        after = replace(after, board=result.follow(state.board, after.board, context))
    return after, [replace(event, chapter=after.board.turn) for event in context.events]


def moment(seen: View) -> str:
    board = seen.board
    return digest(board.step, board.turn, board.active, board.terms if board.step == "ready" else None)


def computer(seen: View, rng: random.Random) -> Action | None:
    """The player moves its figures. All that it keeps to itself is when to roll for a flank march."""
    if seen.board.step != "battle" or seen.viewer is None:
        return None
    for index, stratagem in enumerate(seen.secrets.stratagems):
        if stratagem.id == "flank-march" and not stratagems.why_not_now(seen.board, seen.viewer, stratagem):
            return stratagems.Play(index)
    return None


def _is_over(seen: View) -> bool:
    return seen.board.step == "over"


BATTLE: Rules[State, Action, View] = Rules(
    "battle",
    TypeAdapter(State),
    apply,
    view,
    moves,
    moment,
    format=2,
    upgrades={1: upgrades.name_the_dead},
    last_die_rolled=_is_over,
    is_over=_is_over,
)
