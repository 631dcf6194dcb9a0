"""Whom a sonae can attack, and at what odds."""

import math
from dataclasses import dataclass
from fractions import Fraction

from battles.sonae.rules import bases, geometry, ground, picks
from battles.sonae.rules.odds import hit_chance
from battles.sonae.rules.state import FACES, RANGE, SIZE, Bases, Board, Face, Kind, Sonae, Spot
from core.engine.game import Refused
from core.text.messages import Message

KINDS: tuple[Kind, ...] = ("shoot", "assault")
FURTHEST = RANGE + SIZE * math.sqrt(2)  # Between centres, for any attack.
NO_RISK = Fraction(0)


@dataclass(frozen=True)
class Attack:
    kind: Kind
    target: int
    face: Face
    front: Bases  # The row that it is made with.
    bonus: tuple[int, int]  # On a flank or rear, this supposes that the defender picks as the computer would.
    chance: Fraction
    risk: Fraction  # The chance that the attacker loses a base, under the house rule.
    to: Spot | None  # Where an assault moves it.


def attacks(board: Board, sonae: Sonae) -> list[Attack]:
    """Lists the attacks open to a sonae. With no map, it may attack each face of each enemy."""
    if not sonae.in_play:
        return []
    found = []
    for target in board.enemies(sonae):
        if sonae.spot and target.spot and math.dist(sonae.spot.centre, target.spot.centre) > FURTHEST:
            continue
        for kind in KINDS:
            for face in FACES[:1] if board.mapped else FACES:
                try:
                    found.append(declare(board, sonae, kind, target, face))
                except Refused:
                    continue
    return found


def why_not(board: Board, sonae: Sonae, kind: Kind, target: Sonae) -> Message | None:
    try:
        declare(board, sonae, kind, target)
    except Refused as refusal:
        return refusal.message
    return None


def declare(
    board: Board, sonae: Sonae, kind: Kind, target: Sonae, face: Face = "front", front: Bases | None = None
) -> Attack:
    """Works out an attack, or refuses it. With a map, the face follows from where the two stand."""
    if not (sonae.in_play and target.in_play) or target.side == sonae.side:
        raise Refused("sonae.not-an-enemy", "target")
    if sonae.disengaged:
        raise Refused("sonae.disengaged", lord=sonae.lord)
    front = _front(sonae, kind, front)
    to = None
    if board.mapped:
        face = geometry.face_towards(ground.spot_of(target), ground.spot_of(sonae).centre)
        if kind == "shoot":
            _check_shot(board, sonae, target)
        else:
            to = _charge(board, sonae, target)
    elif face not in FACES:
        raise Refused("sonae.no-such-face", "face")
    if face != "front" and not target.behind:
        raise Refused("sonae.only-a-front-row", "face", "R77", lord=target.lord)
    ours = bases.attack_bonus(kind, front)
    theirs = bases.defence_bonus(kind, target, picks.meeting(kind, target, face))
    risk = hit_chance(theirs, ours) if board.lower_loses and kind == "assault" else NO_RISK
    return Attack(kind, target.id, face, front, (ours, theirs), hit_chance(ours, theirs), risk, to)


def checked_front(sonae: Sonae, front: Bases) -> Bases:
    """Returns the row in its usual order, or refuses one that the sonae may not form now."""
    row = next((row for row in bases.fronts(sonae) if sorted(row) == sorted(front)), None)
    if row is None:
        raise Refused("sonae.not-a-row", "front", lord=sonae.lord, bases=bases.tally(sonae.bases))
    if sonae.rearranged and row != sonae.front:
        raise Refused("sonae.front-settled", "front", "R74", lord=sonae.lord)
    return row


def _front(sonae: Sonae, kind: Kind, asked: Bases | None) -> Bases:
    if asked is not None:
        front = checked_front(sonae, asked)
    else:
        front = sonae.front if sonae.rearranged else bases.best_front(kind, sonae.bases)
    if kind == "shoot" and not bases.has_missiles(front):
        code = "sonae.no-missiles-in-front" if bases.has_missiles(sonae.bases) else "sonae.no-missiles"
        raise Refused(code, "front", "R76", lord=sonae.lord)
    return front


def _check_shot(board: Board, sonae: Sonae, target: Sonae) -> None:
    here, there = ground.spot_of(sonae), ground.spot_of(target)
    if geometry.quarter(here, there.centre):
        raise Refused("sonae.not-ahead", "target", "R76", lord=sonae.lord, target=target.lord)
    for each in (sonae, target):
        if ground.touching(board, each):
            raise Refused("sonae.in-melee", "target", "R76", lord=each.lord)
    if math.dist(here.centre, there.centre) > RANGE + SIZE:
        apart = geometry.distance(here, there)
        if apart > RANGE + geometry.ROUNDING:
            shown = math.ceil(apart * 10 - geometry.ROUNDING) / 10
            raise Refused(
                "sonae.out-of-range", "target", "R76b", target=target.lord, inches=shown, range=RANGE
            )
    if screen := ground.hidden_by(board, sonae, target):
        raise Refused("sonae.hidden", "target", "R76b", screen=screen, lord=sonae.lord, target=target.lord)


def _charge(board: Board, sonae: Sonae, target: Sonae) -> Spot | None:
    if foes := ground.touching(board, sonae):
        if all(foe.id != target.id for foe in foes):
            raise Refused("sonae.held-in-melee", "target", "R76c", lord=sonae.lord)
        return None
    if spot := ground.contact_spot(board, sonae, target):
        return spot
    raise Refused("sonae.no-way-to-contact", "target", "R76a", lord=sonae.lord, target=target.lord)
