"""A player who always does something, and never thinks: the computer's yardstick."""

import random

from battles.sonae.rules import actions as a
from battles.sonae.rules import bases, geometry, ground, turns
from battles.sonae.rules.acting import AIMED_COST, may_rearrange
from battles.sonae.rules.actions import Action
from battles.sonae.rules.attacks import attacks
from battles.sonae.rules.state import MOVE, Board, View

ATTACKS = 0.8  # When it can.
REARRANGES = 0.05
CLOSES = 0.5  # Its other moves are in any direction.


def choose(seen: View, rng: random.Random) -> Action | None:
    board = seen.board
    if seen.viewer is None or board.awaited != seen.viewer:
        return None
    if board.choice:
        return a.Pick(rng.choice(board.choice.options))
    if board.step == "deploy":
        return a.Ready()
    if board.step == "activate":
        return a.Activate(rng.choice(turns.may_activate(board)).id, rng.choice(turns.DICE))
    if board.step == "react":
        return a.React(rng.choice(turns.may_react(board)).id)
    return _action(board, rng)


def _action(board: Board, rng: random.Random) -> Action:
    assert board.acting
    sonae = board.actor
    if may_rearrange(board) and rng.random() < REARRANGES:
        return a.Rearrange(rng.choice(bases.fronts(sonae)))
    if rng.random() < ATTACKS and (open_ := attacks(board, sonae)):
        attack = rng.choice(open_)
        aimed = board.acting.actions >= AIMED_COST and rng.random() < 0.5
        return (a.Shoot if attack.kind == "shoot" else a.Assault)(attack.target, aimed, attack.face)
    if not sonae.spot:
        return a.Move(leaves_melee=rng.random() < 0.2)
    for _ in range(8):
        enemy = ground.spot_of(rng.choice(board.enemies(sonae)))
        angle = (
            geometry.bearing(sonae.spot.centre, enemy.centre) if rng.random() < CLOSES else rng.randrange(360)
        )
        if spot := ground.furthest(board, sonae, geometry.heading(angle), rng.uniform(MOVE / 2, MOVE)):
            return a.Move(spot.centre, spot.facing)
    return a.Finish()
