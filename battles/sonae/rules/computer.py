"""The computer player. It rolls nothing of its own, so an automatic reaction replays alike with real dice."""

import math
import random
from functools import lru_cache

from battles.sonae.rules import actions as a
from battles.sonae.rules import bases, geometry, ground, picks, turns
from battles.sonae.rules.acting import AIMED_COST
from battles.sonae.rules.actions import Action
from battles.sonae.rules.attacks import attacks, why_not
from battles.sonae.rules.odds import activation_odds, hit_chance
from battles.sonae.rules.state import ROW, SIZE, Bases, Board, Kind, Sonae, Spot, View
from pregame.rules.shapes import Point

# Values are in ordinary bases.
SONAE_ITSELF = 4
# With one, two, or three and more. It is little, since the last samurai can be kept out of reach.
SPARE_SAMURAI = (0, 0.5, 0.75)
COMMANDER = 2.0  # Times an ordinary sonae.
MARCH = 0.35  # An action spent closing with the enemy.
ENEMY_REACTION = 0.25
LATER_ACTIONS = 1.5  # How many of next turn's actions a better place is expected to serve.
NEAR_ENEMIES = 2  # How many it thinks of closing on.
SWERVES = (0, 30, -30, 60, -60, 90, -90)


def choose(seen: View, rng: random.Random) -> Action | None:
    board = seen.board
    return decide(board) if seen.viewer is not None and board.awaited == seen.viewer else None


def decide(board: Board) -> Action:
    """Decides for the side that is awaited."""
    if board.choice:
        return a.Pick(picks.pick(board, board.choice))
    if board.step == "deploy":
        return a.Ready()
    if board.step == "activate":
        return _activation(board)
    if board.step == "react":
        prospect, id = max((_prospect(board, each, 1), each.id) for each in turns.may_react(board))
        return a.React(id) if prospect > 0 else a.Decline()
    assert board.acting
    sonae, actions = board.actor, board.acting.actions
    if best := _best_attack(board, sonae, actions):
        value, attack = best
        spot = _better_place(board, sonae, actions, value) if isinstance(attack, a.Shoot) else None
        return a.Move(spot.centre, spot.facing) if spot else attack
    spot = _advance(board, sonae) if _marches(board, sonae) else None
    if spot and actions == 1:
        spot = _short_of_fire(board, sonae, spot)
    return a.Move(spot.centre, spot.facing) if spot else a.Finish()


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


def _front(sonae: Sonae, kind: Kind) -> Bases:
    """A samurai stays behind, but for an assault by a lord who can spare one and is not the commander."""
    if sonae.rearranged:
        return sonae.front
    bold = kind == "assault" and sonae.bases.count("samurai") > 1 and not sonae.commander
    return bases.best_front(kind, sonae.bases, guarded=not bold)


def _best_attack(board: Board, sonae: Sonae, actions: int) -> tuple[float, Action] | None:
    """The attack that does most for each action spent, and how much that is."""
    best: tuple[float, Action] | None = None
    for attack in attacks(board, sonae):
        target = board.sonae[attack.target]
        front = _front(sonae, attack.kind)
        ours, theirs = bases.attack_bonus(attack.kind, front), attack.bonus[1]
        risk = float(hit_chance(theirs, ours)) * _harm(sonae, front, False) if attack.risk else 0
        meeting = picks.meeting(attack.kind, target, attack.face)
        for aimed in (False, True)[: 1 + (actions >= AIMED_COST)]:
            value = float(hit_chance(ours, theirs)) * _harm(target, meeting, aimed) - risk
            value /= AIMED_COST if aimed else 1
            if value > (best[0] if best else 0):
                make = a.Shoot if attack.kind == "shoot" else a.Assault
                best = (value, make(target.id, aimed, attack.face, front))
    return best


def _marches(board: Board, sonae: Sonae) -> bool:
    """A commander with others to send waits until they lose a base, and keeps his last samurai away."""
    assert sonae.side is not None
    army = board.army(sonae.side)
    unhurt = not any(each.lost for each in board.sonae if each.side == sonae.side)
    wary = sonae.commander and len(army) > 1 and (unhurt or sonae.bases.count("samurai") == 1)
    return board.mapped and not wary


def _prospect(board: Board, sonae: Sonae, actions: int) -> float:
    """Estimates what one of a sonae's actions is worth."""
    if best := _best_attack(board, sonae, actions):
        return best[0]
    if not _marches(board, sonae):
        return 0
    return MARCH / 2 if sonae.commander else MARCH


def _activation(board: Board) -> Action:
    """Activates the best-placed sonae, on the dice that gain most for their risk to the turn."""
    prospects = {each.id: _prospect(board, each, AIMED_COST) for each in turns.may_activate(board)}
    id = max(prospects, key=lambda id: prospects[id] / board.sonae[id].quality)
    if not prospects[id]:
        return a.EndTurn()
    rest = sum(prospects.values()) - prospects[id]

    def gain(dice: int) -> float:
        odds = activation_odds(board.sonae[id].quality, dice)
        won = float(odds.expected)
        return won * prospects[id] - (dice - won) * ENEMY_REACTION - float(odds.turn_ends) * rest

    return a.Activate(id, max(turns.DICE, key=gain))


def _stations(enemy: Sonae) -> list[Spot]:
    """Lists a spot just off each face on which an enemy can be attacked."""
    there = ground.spot_of(enemy)
    facings = (there.facing + side for side in ((0, 90, 180, 270) if enemy.behind else (0,)))
    return [Spot(*geometry.along(there.centre, geometry.heading(each), SIZE + 1), each) for each in facings]


def _goal(board: Board, sonae: Sonae) -> Point:
    """The nearest free place from which an enemy can be attacked."""
    start = ground.spot_of(sonae).centre
    stations = [spot for enemy in board.enemies(sonae) for spot in _stations(enemy)]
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


def _better_place(board: Board, sonae: Sonae, actions: int, value_here: float) -> Spot | None:
    """Where to move instead of shooting, if the attacks from there repay the action that it takes."""
    if actions == 1 or sonae.commander or sonae.rearranged or not sonae.spot:
        return None
    start = sonae.spot.centre
    enemies = sorted(board.enemies(sonae), key=lambda enemy: math.dist(start, ground.spot_of(enemy).centre))
    best, most = None, value_here * (actions + LATER_ACTIONS)
    for goal in (station.centre for enemy in enemies[:NEAR_ENEMIES] for station in _stations(enemy)):
        spot = ground.furthest(board, sonae, geometry.direction(start, goal), math.dist(start, goal))
        if not spot:
            continue
        after = board.with_sonae(sonae.id, spot=spot)
        value = attack[0] if (attack := _best_attack(after, after.sonae[sonae.id], actions - 1)) else 0
        if (gain := value * (actions - 1 + LATER_ACTIONS)) > most:
            best, most = spot, gain
    return best


def _short_of_fire(board: Board, sonae: Sonae, end: Spot) -> Spot | None:
    """Shortens a move so that it gives no shot to an enemy who has nothing to attack yet."""
    idle = [enemy for enemy in board.enemies(sonae) if not attacks(board, enemy)]
    start = ground.spot_of(sonae).centre
    way, length = geometry.direction(start, end.centre), math.dist(start, end.centre)
    spot: Spot | None = end
    while spot and length >= 1:
        after = board.with_sonae(sonae.id, spot=spot)
        if all(why_not(after, enemy, "shoot", after.sonae[sonae.id]) for enemy in idle):
            return spot
        length -= 1
        spot = ground.furthest(board, sonae, way, length)
    return None
