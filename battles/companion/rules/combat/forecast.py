"""What an attack would be, and why it is not allowed. The handlers ask here too, so the two agree."""

from dataclasses import dataclass, replace

from armies.rules.combat import attacks, odds
from armies.rules.combat.attacks import MOST_DICE, Attack, Shot, Stance
from battles.companion.rules.combat import engagements, troops
from battles.companion.rules.combat.declared import Melee, Volley
from battles.companion.rules.combat.engagements import side_of
from battles.companion.rules.combat_state import Change, Fighter
from battles.companion.rules.moves import acts_for, check_in_play, check_not_stunned
from battles.companion.rules.state import SIDES, Board, Unit
from core.engine.game import Refused, Viewer
from core.text.messages import Message

DICE = range(MOST_DICE + 1)
NEEDS = range(2, 7)
SAVES = range(2, 8)  # 7 is no save.
MOST_A_SIDE = 6


@dataclass(frozen=True)
class Blow:
    unit: Unit
    target: Unit
    side: int
    attack: Attack
    re_rolls: int = 0  # Of the weapons table's, the most that it will spend.

    @property
    def rolled(self) -> Attack:
        """The attack with all its re-rolls, whoever gives them."""
        return replace(self.attack, re_rolls=self.attack.re_rolls + self.re_rolls)

    @property
    def odds(self) -> odds.Odds:
        return odds.odds(self.rolled)


def can_shoot(unit: Unit) -> bool:
    return bool(troops.standing(unit).weapon) and not unit.out_of_action


def volley(board: Board, volley: Volley) -> Blow:
    """Raises Refused for a unit that has nothing to shoot with."""
    unit, target = board.unit(volley.shooter), board.unit(volley.target)
    side = side_of(board, unit.id)
    attack = attacks.shooting(board.figures, troops.standing(unit), troops.standing(target), _shot(volley))
    attack = _changed(attack, volley.change)
    return Blow(unit, target, side, attack, _share(attack, _re_rolls(board, side, volley.spare)))


def melee(board: Board, melee: Melee) -> tuple[Blow, ...]:
    """Each fighter's blows, in their order. A side's re-rolls are shared out in that order too (R139)."""
    fighters = {each.unit: each for each in melee.fighters}
    lines = [[id for id in fighters if side_of(board, id) == side] for side in SIDES]
    across = {id: lines[1 - s][n % len(lines[1 - s])] for s in SIDES for n, id in enumerate(lines[s])}
    left = [_re_rolls(board, side, melee.spare and side == board.active) for side in SIDES]

    def stance(fighter: Fighter, foe: int, foes: list[int]) -> Stance:
        fronting = len(foes) > 1 and across[fighter.unit] == foe
        return Stance(fighter.charging, fighter.flanked, fighter.cover, fronting)

    blows = []
    for fighter in melee.fighters:
        unit, side = board.unit(fighter.unit), side_of(board, fighter.unit)
        target = board.unit(across[unit.id] if fighter.target is None else fighter.target)
        attack = attacks.melee(
            board.figures,
            troops.standing(unit, _won_last_round(board, unit.id, lines[1 - side])),
            troops.standing(target),
            stance(fighter, target.id, lines[1 - side]),
            stance(fighters[target.id], unit.id, lines[side]),
        )
        attack = _changed(attack, fighter.change)
        blows.append(Blow(unit, target, side, attack, _share(attack, left[side])))
        left[side] -= blows[-1].re_rolls
    return tuple(blows)


def support(board: Board, melee: Melee, side: int) -> int:
    places = [each.place for each in melee.supports if each.side == side]
    return attacks.support(board.figures, "rear" in places, len(set(places) - {"rear"}))


def melee_odds(board: Board, fight: Melee, side: int | None = None) -> odds.MeleeOdds:
    """As that side sees them, or else the one whose turn it is."""
    side = board.active if side is None else side
    blows = melee(board, fight)
    ours, theirs = ([blow.rolled for blow in blows if blow.side == each] for each in (side, 1 - side))
    return odds.melee_odds(ours, theirs, support(board, fight, side), support(board, fight, 1 - side))


def why_no_volley(board: Board, actor: Viewer, volley: Volley) -> Message | None:
    try:
        check_volley(board, actor, volley)
    except Refused as refusal:
        return refusal.message
    return None


def why_no_melee(board: Board, actor: Viewer, melee: Melee) -> Message | None:
    try:
        check_melee(board, actor, melee)
    except Refused as refusal:
        return refusal.message
    return None


def check_volley(board: Board, actor: Viewer, volley: Volley) -> None:
    unit, target = on_the_field(board, volley.shooter), on_the_field(board, volley.target)
    side = side_of(board, unit.id)
    if side == side_of(board, target.id):
        raise Refused("battle.needs-an-enemy")
    if volley.range not in attacks.BANDS:
        raise Refused("engine.ill-formed")
    _check_choices(volley.cover, volley.change)
    if reason := attacks.why_not_shoot(troops.standing(unit), _shot(volley)):
        raise Refused(reason)
    if unit.out_of_action:
        raise Refused("battle.cannon-silent", unit=board.label(unit))
    if volley.closing == (side == board.active):
        raise Refused("battle.closing-in-own-turn" if volley.closing else "battle.shoots-in-own-turn")
    if not volley.closing:
        if not acts_for(board, actor, side):
            raise Refused("battle.not-your-roll")
        check_not_stunned(board, board.command(unit.command))
    if volley.again != board.shot.count(unit.id):
        raise Refused(
            "battle.has-shot" if unit.id in board.shot else "battle.roll-changed", unit=board.label(unit)
        )


def check_melee(board: Board, actor: Viewer, melee: Melee) -> None:
    if not acts_for(board, actor, board.active):
        raise Refused("battle.not-your-roll")
    sides = {each.unit: side_of(board, on_the_field(board, each.unit).id) for each in melee.fighters}
    counts = [list(sides.values()).count(side) for side in SIDES]
    if not all(counts):
        raise Refused("battle.needs-an-enemy")
    if max(counts) > MOST_A_SIDE or len(sides) < len(melee.fighters):
        raise Refused("battle.melee-size", most=MOST_A_SIDE)
    for each in melee.fighters:
        if each.target is not None and sides.get(each.target) != 1 - sides[each.unit]:
            raise Refused("battle.needs-an-enemy")
        _check_choices(each.cover, each.change)
    _check_supports(board, melee)
    most = max(sides, key=board.fought.count)
    if melee.again != board.fought.count(most):
        code = "battle.has-fought" if most in board.fought else "battle.roll-changed"
        raise Refused(code, unit=board.label(board.unit(most)))


def on_the_field(board: Board, id: int) -> Unit:
    unit = board.unit(id)
    if unit.destroyed:
        raise Refused("battle.is-destroyed", unit=board.label(unit))
    if unit.absent:
        raise Refused("battle.absent", name=board.label(unit))
    # A clan that holds back neither attacks nor is attacked. One unit may be out of hiding before its leader.
    check_in_play(replace(board.command(unit.command), absent=False))
    return unit


def _check_supports(board: Board, melee: Melee) -> None:
    places, busy = set(), {each.unit for each in melee.fighters}
    for each in melee.supports:
        if each.side not in SIDES or each.place not in ("rear", "left", "right"):
            raise Refused("engine.ill-formed")
        stray = each.unit is not None and side_of(board, on_the_field(board, each.unit).id) != each.side
        if stray or each.unit in busy or (each.side, each.place) in places:
            raise Refused("battle.cannot-support")
        places.add((each.side, each.place))
        busy |= set() if each.unit is None else {each.unit}


def _check_choices(cover: str, change: Change) -> None:
    if cover not in ("none", "light", "building"):
        raise Refused("engine.ill-formed")
    if change.dice is not None and change.dice not in DICE:
        raise Refused("battle.dice-range", least=DICE[0], most=DICE[-1])
    for score, scores in ((change.need, NEEDS), (change.save, SAVES)):
        if score is not None and score not in scores:
            raise Refused("battle.score-range", least=scores[0], most=scores[-1])


def _shot(volley: Volley) -> Shot:
    return Shot(volley.range, volley.cover, volley.unclear, volley.enfilade, volley.closing)


def _changed(attack: Attack, change: Change) -> Attack:
    dice = attack.dice if change.dice is None else change.dice
    # A rule that re-rolls every miss still does so with more dice.
    every_miss = any(reason.code == "combat.ferocious-charge" for reason in attack.reasons)
    return replace(
        attack,
        dice=dice,
        need=change.need or attack.need,
        save_need=change.save or attack.save_need,
        re_rolls=dice if every_miss else min(attack.re_rolls, dice),
    )


def _re_rolls(board: Board, side: int, spare: bool) -> int:
    return 0 if spare or board.sides[side].saves_re_rolls else board.sides[side].re_rolls


def _share(attack: Attack, left: int) -> int:
    """R99: no more than the dice that its own rules leave unre-rolled."""
    return min(left, attack.dice - attack.re_rolls)


def _won_last_round(board: Board, id: int, foes: list[int]) -> bool:
    last = engagements.of(board, id)
    return bool(last and last.winner == side_of(board, id) and any(f.unit in foes for f in last.fighters))
