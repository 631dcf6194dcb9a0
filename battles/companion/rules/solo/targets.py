"""Whom the solo general's units shoot and charge, by the exact odds (R152)."""

from dataclasses import dataclass
from typing import Literal

from armies.rules.combat import attacks, odds
from armies.rules.combat.attacks import Band, Shot, likely_cover
from armies.rules.combat.matchups import charge_odds
from battles.companion.rules.combat import engagements, troops
from battles.companion.rules.solo.character import character_of
from battles.companion.rules.solo.notes import CLOSE, FORWARD, ClanNotes
from battles.companion.rules.solo.questions import acting, foes, notes_of, on_table
from battles.companion.rules.state import Board, Command, Unit

# What a volley is worth beside its casualties, as so many casualties.
DISORDER, SHAKING, BREAK_TEST = 0.5, 1, 2
UNKNOWN_ODDS = 0.7  # Against a clan on paper.


@dataclass(frozen=True)
class Target:
    unit: Unit
    worth: float
    # The chance of a casualty from a volley, or of winning a melee.
    chance: float


@dataclass(frozen=True)
class Strike:
    """A unit attacks the first of its targets that it can reach."""

    kind: Literal["volley", "charge"]
    unit: Unit
    targets: tuple[Target, ...]
    band: Band = "close"


def range_of(board: Board, unit: Unit) -> int:
    return 0 if unit.out_of_action else troops.standing(unit).reach(board.figures)


def free_to_move(board: Board, clan: Command) -> list[Unit]:
    held = engagements.engaged(board)
    units = (unit for unit in on_table(board, clan) if unit.death_bound != "now")
    return [unit for unit in units if not unit.disordered and unit.id not in held]


def pace_of(board: Board, clan: Command) -> int:
    """A clan keeps together, at the pace of its slowest."""
    return min(troops.standing(unit).move(board.figures) for unit in on_table(board, clan))


def _ranked(targets: list[Target]) -> tuple[Target, ...]:
    return tuple(sorted(targets, key=lambda target: -target.worth))


def to_shoot(board: Board, unit: Unit, band: Band, enemies: list[Unit]) -> tuple[Target, ...]:
    shooter, held, found = troops.standing(unit), engagements.engaged(board), []
    for enemy in (each for each in enemies if each.id not in held):
        target = troops.standing(enemy)
        shot = odds.odds(attacks.shooting(board.figures, shooter, target, Shot(band, likely_cover(target))))
        worth = (
            float(shot.mean) + SHAKING * float(shot.shakes(target)) + BREAK_TEST * float(shot.excess(target))
        )
        worth += 0 if enemy.disordered else DISORDER * float(shot.disorder)
        found.append(Target(enemy, worth, float(shot.at_least(1))))
    return _ranked(found)


def to_charge(board: Board, unit: Unit, enemies: list[Unit]) -> tuple[Target, ...]:
    """Those that it has the nerve for, which for the death-bound is all of them."""
    nerve = 0 if unit.death_bound == "now" else character_of(board).nerve
    ours, found = troops.standing(unit), []
    for enemy in enemies:
        round_ = charge_odds(board.figures, ours, troops.standing(enemy))
        share = float(round_.win / (round_.win + round_.lose or 1))
        if share >= nerve:
            found.append(Target(enemy, share, float(round_.win)))
    return _ranked(found)


def _fit_to_charge(board: Board, clan: Command) -> list[Unit]:
    steady = (unit for unit in free_to_move(board, clan) if not unit.shaken and troops.kind(unit) != "cannon")
    return [
        unit for unit in steady if not (unit.troops in ("ashigaru", "peasants") and range_of(board, unit))
    ]


def _enemies(board: Board, notes: ClanNotes) -> list[Unit]:
    """The units of the clan that it faces, or of all if it has not been told which."""
    rivals = foes(board)
    faced = [each for each in rivals if each.id == notes.foe] or rivals
    return [unit for each in faced for unit in on_table(board, each) if unit.id not in board.fought]


def _may_reach(board: Board, unit: Unit, gap: int, moves: int) -> bool:
    """The enemy may be anywhere in the band that the player named."""
    return moves * troops.standing(unit).move(board.figures) > gap - CLOSE


def chargers(board: Board, clan: Command, moves: int) -> list[Strike]:
    notes = notes_of(board).of(clan.id)
    enemies = _enemies(board, notes)
    units = (unit for unit in _fit_to_charge(board, clan) if _may_reach(board, unit, notes.gap, moves))
    return [Strike("charge", unit, found) for unit in units if (found := to_charge(board, unit, enemies))]


def would_charge(board: Board, clan: Command) -> bool:
    notes, character = notes_of(board).of(clan.id), character_of(board)
    if _enemies(board, notes):
        return bool(chargers(board, clan, character.reach))
    fit = _fit_to_charge(board, clan)
    return character.nerve <= UNKNOWN_ODDS and any(
        _may_reach(board, u, notes.gap, character.reach) for u in fit
    )


def has_good_charge(board: Board, clan: Command, foe: Command) -> bool:
    return any(to_charge(board, unit, on_table(board, foe)) for unit in _fit_to_charge(board, clan))


def shunned(board: Board, clan: Command) -> list[Unit]:
    """The enemy units that none of the clan would charge."""
    enemies = _enemies(board, notes_of(board).of(clan.id))
    dared = {each.unit.id for unit in _fit_to_charge(board, clan) for each in to_charge(board, unit, enemies)}
    return [unit for unit in enemies if unit.id not in dared]


def gap_after(board: Board, clan: Command) -> int:
    """The most that can lie between the clan and the enemy, once it has moved."""
    notes = notes_of(board).of(clan.id)
    assert notes.orders
    inches = notes.orders.moves * pace_of(board, clan)
    if notes.orders.stance in FORWARD:
        return max(CLOSE, notes.gap - inches)
    return notes.gap + (CLOSE if notes.orders.stance == "feign" else inches)


def charges(board: Board, clan: Command) -> list[Strike]:
    notes, held = notes_of(board).of(clan.id), engagements.engaged(board)
    assert notes.orders
    ordered = chargers(board, clan, notes.orders.moves) if notes.orders.stance == "charge" else []
    bound = (unit for unit in on_table(board, clan) if unit.death_bound == "now" and unit.id not in held)
    near = (unit for unit in bound if _may_reach(board, unit, notes.gap, 1))
    return ordered + [Strike("charge", unit, to_charge(board, unit, _enemies(board, notes))) for unit in near]


def volleys(board: Board, clan: Command) -> list[Strike]:
    notes, held, gap = notes_of(board).of(clan.id), engagements.engaged(board), gap_after(board, clan)
    armed = [u for u in on_table(board, clan) if range_of(board, u) >= gap and u.id not in held]
    charging = {each.unit.id for each in charges(board, clan)} if armed else set()
    found = []
    for unit in armed:
        if unit.id not in charging and (band := attacks.band_at(board.figures, troops.standing(unit), gap)):
            found.append(Strike("volley", unit, to_shoot(board, unit, band, _enemies(board, notes)), band))
    return found


def next_strike(board: Board) -> Strike | None:
    """Volleys come first, and then charges, the surest first."""
    notes = notes_of(board)
    clans = [clan for clan in acting(board) if notes.of(clan.id).orders]
    done = {*notes.out_of_reach, *board.shot, *board.fought}
    for strikes in volleys, charges:
        for clan in clans:
            if left := [each for each in strikes(board, clan) if each.targets and each.unit.id not in done]:
                return max(left, key=lambda each: each.targets[0].worth)
    return None
