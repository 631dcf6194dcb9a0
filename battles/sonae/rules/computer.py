"""The computer player. It rolls nothing of its own, so an automatic reaction replays alike with real dice."""

import math
import random
from functools import lru_cache

from battles.sonae.rules import bases, geometry, ground, picks, turns
from battles.sonae.rules.actions import (
    Action,
    Activate,
    Assault,
    Decline,
    EndTurn,
    Finish,
    Move,
    Pick,
    React,
    Ready,
    Shoot,
)
from battles.sonae.rules.attacks import Attack, attacks
from battles.sonae.rules.deeds import AIMED_COST, actor
from battles.sonae.rules.odds import activation_odds, hit_chance
from battles.sonae.rules.state import ROW, SIZE, Bases, Board, Sonae, Spot, View
from pregame.rules.shapes import Point

# Values are in ordinary bases.
SONAE_ITSELF = 4
SPARE_SAMURAI = (0, 3, 4.5)  # With one, two, or three and more.
COMMANDER = 2.0  # Times an ordinary sonae.
MARCH = 0.35  # An action spent closing with the enemy.
ENEMY_REACTION = 0.25
SWERVES = (0, 30, -30, 60, -60, 90, -90)


def choose(seen: View, rng: random.Random) -> Action | None:
    board = seen.board
    return decide(board) if seen.viewer is not None and board.awaited == seen.viewer else None


def decide(board: Board) -> Action:
    """For whichever seat is awaited."""
    if board.choice:
        return Pick(picks.pick(board, board.choice))
    if board.step == "deploy":
        return Ready()
    if board.step == "activate":
        return _activation(board)
    if board.step == "react":
        prospect, id = max((_prospect(board, each, 1), each.id) for each in turns.may_react(board))
        return React(id) if prospect > 0 else Decline()
    assert board.acting
    sonae, actions = actor(board), board.acting.actions
    if best := _best_attack(board, sonae, attacks(board, sonae), actions):
        return best[1]
    spot = _advance(board, sonae) if _marches(board, sonae) else None
    return Move(spot.centre, spot.facing) if spot else Finish()


@lru_cache(maxsize=4096)
def _strength(held: Bases) -> float:
    if not bases.survives(held):
        return 0
    return SONAE_ITSELF + len(held) - ROW + SPARE_SAMURAI[min(held.count("samurai"), 3) - 1]


def _harm(target: Sonae, row: Bases, aimed: bool) -> float:
    lost = (max if aimed else min)(row, key=picks.WORTH.__getitem__)
    harm = _strength(target.bases) - _strength(bases.without(target.bases, (lost,)))
    # Wearing down a sonae that is already weak brings its end nearer.
    return (harm + 2 / len(target.bases)) * (COMMANDER if target.commander else 1)


def _best_attack(
    board: Board, sonae: Sonae, open_: list[Attack], actions: int
) -> tuple[float, Action] | None:
    """The attack that does most for each action spent, and how much that is."""
    best: tuple[float, Action] | None = None
    for attack in open_:
        target = board.sonae[attack.target]
        front = sonae.front if sonae.rearranged else bases.best_front(attack.kind, sonae.bases, guarded=True)
        ours, theirs = bases.attack_bonus(attack.kind, front), attack.bonus[1]
        risk = float(hit_chance(theirs, ours)) * _harm(sonae, front, False) if attack.risk else 0
        meeting = picks.meeting(attack.kind, target, attack.face)
        for aimed in (False, True)[: 1 + (actions >= AIMED_COST)]:
            value = float(hit_chance(ours, theirs)) * _harm(target, meeting, aimed) - risk
            value /= AIMED_COST if aimed else 1
            if value > (best[0] if best else 0):
                make = Shoot if attack.kind == "shoot" else Assault
                best = (value, make(target.id, aimed, attack.face, front))
    return best


def _marches(board: Board, sonae: Sonae) -> bool:
    """A commander who is down to his last samurai keeps away, unless he is the whole army."""
    assert sonae.seat is not None
    wary = sonae.commander and sonae.bases.count("samurai") == 1 and len(board.army(sonae.seat)) > 1
    return board.mapped and not wary


def _prospect(board: Board, sonae: Sonae, actions: int) -> float:
    """What one of its actions is worth."""
    if best := _best_attack(board, sonae, attacks(board, sonae), actions):
        return best[0]
    if not _marches(board, sonae):
        return 0
    return MARCH / 2 if sonae.commander else MARCH


def _activation(board: Board) -> Action:
    """The best-placed sonae, on the dice that gain most once the risk to the rest of the turn is counted."""
    prospects = {each.id: _prospect(board, each, AIMED_COST) for each in turns.may_activate(board)}
    id = max(prospects, key=lambda id: prospects[id] / board.sonae[id].quality)
    if not prospects[id]:
        return EndTurn()
    rest = sum(prospects.values()) - prospects[id]

    def gain(dice: int) -> float:
        odds = activation_odds(board.sonae[id].quality, dice)
        won = float(odds.expected)
        return won * prospects[id] - (dice - won) * ENEMY_REACTION - float(odds.turn_ends) * rest

    return Activate(id, max(turns.DICE, key=gain))


def _goal(board: Board, sonae: Sonae) -> Point:
    """The nearest free place from which an enemy can be attacked."""
    start = ground.spot_of(sonae).centre
    stations = []
    for enemy in board.enemies(sonae):
        there = ground.spot_of(enemy)
        for side in (0, 90, 180, 270) if enemy.behind else (0,):
            facing = there.facing + side
            stations.append(Spot(*geometry.along(there.centre, geometry.heading(facing), SIZE + 1), facing))
    stations.sort(key=lambda spot: math.dist(start, spot.centre))
    free = (spot for spot in stations if not ground.why_not_there(board, sonae, spot))
    return next(free, stations[0]).centre


def _advance(board: Board, sonae: Sonae) -> Spot | None:
    start, goal = ground.spot_of(sonae).centre, _goal(board, sonae)
    length, towards = math.dist(start, goal), round(geometry.bearing(start, goal))
    best = None
    for swerve in SWERVES:
        spot = ground.furthest(board, sonae, geometry.heading(towards + swerve), length)
        if not spot or math.dist(start, spot.centre) < 1:
            continue
        if not best or math.dist(spot.centre, goal) < math.dist(best.centre, goal):
            best = spot
        if not swerve and math.dist(start, spot.centre) > min(length, 5) - 0.1:
            break
    return best
