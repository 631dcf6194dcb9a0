"""One unit's dice, to hit and to save, and the marks that they leave. Volleys and melees share it."""

from collections.abc import Sequence
from dataclasses import replace

from armies.rules.combat.attacks import MOST_DICE
from battles.companion.rules.combat.declared import SaveReRolls
from battles.companion.rules.combat.forecast import SAVES, Blow
from battles.companion.rules.combat_state import Struck
from battles.companion.rules.moves import acts_for
from battles.companion.rules.state import SIDES, Board, Unit, enemy
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from core.text.messages import Message


def roll(board: Board, code: str, blow: Blow, context: ActionContext) -> Struck:
    """Every die goes on a line of the log, or the engine would give it a line of its own."""
    attack, unit, target = blow.rolled, board.label(blow.unit), board.label(blow.target)
    dice = list(
        context.handful(blow.side, Message("battle.for-hits", unit=unit, need=attack.need), attack.dice)
    )
    misses = sorted(attack.to_re_roll([die.face for die in dice]))
    if misses:
        context.log("battle.re-rolled", blow.side, *(dice[at] for at in misses), unit=unit, count=len(misses))
    again = context.handful(blow.side, Message("battle.for-misses", unit=unit, need=attack.need), len(misses))
    for place, die in zip(misses, again, strict=True):
        dice[place] = die
    rolls = tuple(die.face for die in dice)
    hits = attack.hits(rolls)
    to_save = hits if attack.save_need < SAVES[-1] else 0
    purpose = Message("battle.for-saves", unit=target, need=attack.save_need)
    saving = context.handful(enemy(blow.side), purpose, to_save)
    saves = tuple(die.face for die in saving)
    saved = to_save - attack.unsaved(saves)
    struck = _struck(blow, hits - saved, attack.disorders(rolls))
    struck = replace(struck, rolls=rolls, re_rolled=tuple(misses), hits=hits, saves=saves)
    _log(board, code, blow, struck, dice, context)
    if saving:
        context.log(
            "battle.saves", enemy(blow.side), *saving, unit=target, need=attack.save_need, saved=saved
        )
    return struck


def enter(
    board: Board, code: str, blow: Blow, casualties: int, context: ActionContext, disorders: bool = False
) -> Struck:
    if not 0 <= casualties <= MOST_DICE:
        raise Refused("battle.caused-range", most=MOST_DICE)
    struck = _struck(blow, casualties, disorders)
    _log(board, f"{code}.own", blow, struck, (), context)
    return struck


def _struck(blow: Blow, casualties: int, disorders: bool) -> Struck:
    attack = blow.attack
    return Struck(
        blow.unit.id, blow.target.id, attack.dice, attack.need, attack.save_need, casualties, disorders
    )


def paid_for(blow: Blow, struck: Struck) -> int:
    """The weapons table's re-rolls that a roll used. The unit's own come first."""
    return max(0, len(struck.re_rolled) - blow.attack.re_rolls)


def spend(board: Board, side: int, count: int, context: ActionContext) -> Board:
    left = board.sides[side].re_rolls - count
    if count < 0 or left < 0:
        raise Refused("battle.no-re-roll")
    if count:
        context.log("battle.re-rolls-spent", side, count=count, left=left)
    return board.with_side(side, re_rolls=left)


def _log(
    board: Board, code: str, blow: Blow, struck: Struck, dice: Sequence[Die], context: ActionContext
) -> None:
    context.log(
        code,
        blow.side,
        *dice,
        unit=board.label(blow.unit),
        target=board.label(blow.target),
        unit_id=struck.unit,
        target_id=struck.target,
        dice=struck.dice,
        need=struck.need,
        rolls=struck.rolls,
        hits=struck.hits,
        save_need=struck.save_need,
        saves=struck.saves,
        count=struck.casualties,
        disorders=int(struck.disorders),
        mean=float(blow.odds.mean),
        own=int(code.endswith(".own")),
    )


def suffer(
    board: Board, unit: Unit, casualties: int, context: ActionContext, disorder: bool = False
) -> tuple[Unit, int]:
    """The unit with its marks made, and its excess casualties, which it does not keep."""
    hurt = replace(unit, disordered=unit.disordered or disorder)
    total = min(unit.casualties, unit.stamina) + casualties
    if casualties:
        hurt = replace(hurt, casualties=min(total, unit.stamina), shaken=unit.shaken or total >= unit.stamina)
    if hurt.disordered != unit.disordered:
        context.log("battle.mark.disordered", unit=board.label(unit))
    if hurt.shaken != unit.shaken:
        context.log("battle.mark.shaken", unit=board.label(unit))
    return hurt, max(0, total - unit.stamina)


def save_re_rolls(board: Board, actor: int, action: SaveReRolls, context: ActionContext) -> Board:
    if action.side not in SIDES or not acts_for(board, actor, action.side):
        raise Refused("battle.no-re-roll")
    if action.on != board.sides[action.side].saves_re_rolls:
        context.log("battle.re-rolls.saved" if action.on else "battle.re-rolls.freed", action.side)
    return board.with_side(action.side, saves_re_rolls=action.on)
