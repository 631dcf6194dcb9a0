"""The random player's volleys, melees and break tests. It makes up what only the table would show."""

import random
from collections.abc import Iterator
from dataclasses import replace

from armies.rules.combat.attacks import BANDS
from armies.rules.combat.breaking import OUTCOMES
from battles.companion.rules.combat import breaks, declared, engagements, forecast, troops
from battles.companion.rules.combat.declared import Melee, Volley
from battles.companion.rules.combat_state import Change, Cover, Fighter, OwedTest, Support
from battles.companion.rules.game import Action
from battles.companion.rules.state import SIDES, Board, Unit, View, enemy

Choices = Iterator[tuple[float, Action]]  # Each with its weight.
COVERS: tuple[Cover, ...] = ("none", "none", "none", "light", "building")


def attacks(seen: View, rng: random.Random, meddling: bool) -> Choices:
    board = seen.board
    engaged = engagements.engaged(board)
    ours, theirs = (_on_the_field(board, side) for side in (board.active, enemy(board.active)))
    if not (ours and theirs and board.terms.companion):
        return
    for weight, shooters, targets in (5, ours, theirs), (0.5, theirs, ours):
        ready = [u for u in shooters if u.id not in (*engaged, *board.shot) and forecast.can_shoot(u)]
        if ready:
            volley = _volley(rng.choice(ready), _picked(targets, rng), shooters is theirs, rng)
            if meddling and rng.random() < 0.2:
                volley = replace(volley, change=_change(rng), spare=rng.random() < 0.5)
            if not forecast.why_no_volley(board, seen.viewer, volley):
                yield weight, _entered_volley(board, volley, rng) if board.own_dice else volley
    busy = {*engaged, *board.fought}
    free = [[unit for unit in units if unit.id not in busy] for units in (ours, theirs)]
    melees = [(12.0, each) for each in engagements.to_fight(board)[:1]]
    if all(free):
        melees.append((1.5, _charge(board, free[0], free[1], rng)))
    for urge, melee in melees:
        if meddling and rng.random() < 0.2:
            first, *others = melee.fighters
            melee = replace(melee, fighters=(replace(first, change=_change(rng)), *others))
        if not forecast.why_no_melee(board, seen.viewer, melee):
            yield urge, _entered_melee(board, melee, rng) if board.own_dice else melee
    if meddling:
        yield 0.1, declared.CallBreakTest(rng.choice(theirs).id, rng.choice(("shoot", "melee")))
        if board.sides[board.active].re_rolls:
            yield 0.5, declared.SaveReRolls(board.active, not board.sides[board.active].saves_re_rolls)
        if engaged:
            yield 0.2, declared.Disengage(rng.choice(sorted(engaged)))


def break_test(board: Board, test: OwedTest, rng: random.Random, meddling: bool) -> Action:
    if board.own_dice:
        valiant = breaks.is_valiant(board, test) and rng.random() < 0.5
        return declared.EnterBreakTest(test.unit, rng.choice(OUTCOMES), valiant)
    if meddling and rng.random() < 0.2:
        return declared.RollBreakTest(test.unit, rng.randint(-3, 3), rng.choice(breaks.DICE))
    return declared.RollBreakTest(test.unit)


def _on_the_field(board: Board, side: int) -> list[Unit]:
    idle = {command.id for command in board.commands if command.idle_until is not None}
    return [unit for unit in board.standing(side) if unit.command not in idle]


def _picked(units: list[Unit], rng: random.Random) -> Unit:
    """The hurt are the likelier targets, as they are on a table."""
    return rng.choices(units, [1 + 2 * unit.casualties for unit in units])[0]


def _volley(shooter: Unit, target: Unit, closing: bool, rng: random.Random) -> Volley:
    unclear, enfilade = rng.random() < 0.15, rng.random() < 0.1
    return Volley(shooter.id, target.id, rng.choice(BANDS), rng.choice(COVERS), unclear, enfilade, closing)


def _charge(board: Board, ours: list[Unit], theirs: list[Unit], rng: random.Random) -> Melee:
    attackers = rng.sample(ours, min(len(ours), rng.choice((1, 1, 1, 2))))
    defenders = dict.fromkeys(_picked(theirs, rng) for _ in range(rng.choice((1, 1, 1, 2))))
    fighters = [Fighter(unit.id, charging=True) for unit in attackers]
    for unit in defenders:
        countercharges = troops.kind(unit) == "horse" and rng.random() < 0.5
        fighters.append(Fighter(unit.id, None, countercharges, rng.random() < 0.15, rng.choice(COVERS)))
    supports = []
    for side, units in (board.active, ours), (enemy(board.active), theirs):
        spare = [unit.id for unit in units if unit not in (*attackers, *defenders)]
        rng.shuffle(spare)
        for place in "rear", "left", "right":
            if spare and rng.random() < 0.25:
                supports.append(Support(side, place, spare.pop()))
    return Melee(tuple(fighters), tuple(supports))


def _change(rng: random.Random) -> Change:
    return Change(rng.choice((None, 0, 1, 12)), rng.choice((None, 2, 6)), rng.choice((None, 2, 7)))


def _entered_volley(board: Board, volley: Volley, rng: random.Random) -> Action:
    blow = forecast.volley(board, volley)
    casualties, spent = rng.randint(0, blow.attack.dice), rng.randint(0, blow.re_rolls)
    return declared.EnterVolley(volley, casualties, rng.random() < 0.3, rng.random() < 0.1, spent)


def _entered_melee(board: Board, melee: Melee, rng: random.Random) -> Action:
    blows = forecast.melee(board, melee)
    casualties = tuple(rng.randint(0, blow.attack.dice // 2) for blow in blows)
    first, second = (sum(blow.attack.result_die for blow in blows if blow.side == side) for side in SIDES)
    return declared.EnterMelee(melee, casualties, (rng.randint(0, first), rng.randint(0, second)))
