"""A round of melee: every unit strikes as it stood before the round, and the losers test."""

from dataclasses import replace

from battles.companion.rules.combat import breaks, engagements, forecast, strikes
from battles.companion.rules.combat.declared import EnterMelee, Melee
from battles.companion.rules.combat.forecast import Blow
from battles.companion.rules.combat_state import Fought, OwedTest, Reason, Struck
from battles.companion.rules.state import SIDES, Board, enemy
from core.engine.context import ActionContext
from core.engine.dice import Die
from core.engine.game import Refused
from core.text.messages import Message


def roll(board: Board, actor: int, action: Melee, context: ActionContext) -> Board:
    forecast.check_melee(board, actor, action)
    blows = forecast.melee(board, action)
    struck, swordsmen, spent, dice = [], [0, 0], [0, 0], []
    for blow in blows:
        struck.append(strikes.roll(board, "battle.strike", blow, context))
        spent[blow.side] += strikes.paid_for(blow, struck[-1])
        if sides := blow.attack.result_die:
            purpose = Message("battle.for-swordsmen", unit=board.label(blow.unit))
            dice.append(context.roll(blow.side, purpose, sides))
            swordsmen[blow.side] += dice[-1].face
    fought = _summed(board, action, blows, tuple(struck), (swordsmen[0], swordsmen[1]))
    return _settle(board, action, blows, fought, (spent[0], spent[1]), dice, context)


def enter(board: Board, actor: int, action: EnterMelee, context: ActionContext) -> Board:
    forecast.check_melee(board, actor, action.melee)
    blows = forecast.melee(board, action.melee)
    if len(action.casualties) != len(blows):
        raise Refused("battle.casualties-missing")
    for side in SIDES:
        most = sum(blow.attack.result_die for blow in blows if blow.side == side)
        if not 0 <= action.swordsmen[side] <= most:
            raise Refused("battle.swordsmen-range", most=most)
    struck = tuple(
        strikes.enter(board, "battle.strike", blow, caused, context)
        for blow, caused in zip(blows, action.casualties, strict=True)
    )
    fought = _summed(board, action.melee, blows, struck, action.swordsmen)
    return _settle(board, action.melee, blows, fought, action.re_rolls, [], context)


def _summed(
    board: Board,
    melee: Melee,
    blows: tuple[Blow, ...],
    struck: tuple[Struck, ...],
    swordsmen: tuple[int, int],
) -> Fought:
    supports = forecast.support(board, melee, 0), forecast.support(board, melee, 1)
    totals = [supports[side] + swordsmen[side] for side in SIDES]
    for blow, each in zip(blows, struck, strict=True):
        totals[blow.side] += each.casualties
    winner = None if totals[0] == totals[1] else totals.index(max(totals))
    return Fought("melee", struck, (totals[0], totals[1]), supports, swordsmen, winner)


def _settle(
    before: Board,
    melee: Melee,
    blows: tuple[Blow, ...],
    fought: Fought,
    spent: tuple[int, int],
    dice: list[Die],
    context: ActionContext,
) -> Board:
    board = engagements.joined(before, melee, fought.winner)
    for side in SIDES:
        board = strikes.spend(board, side, spent[side], context)
    for blow in blows:
        suffered = sum(each.casualties for each in fought.strikes if each.target == blow.unit.id)
        unit, excess = strikes.suffer(board, blow.unit, suffered, context)
        board = board.with_units(unit)
        if fought.winner == enemy(blow.side) or (fought.winner is None and unit.shaken):
            reason: Reason = "drawn" if fought.winner is None else "lost"
            supports = tuple(each for each in melee.supports if each.side == blow.side)
            foes = tuple(each.unit.id for each in blows if each.side != blow.side)
            board = breaks.owe(board, OwedTest(unit.id, "melee", reason, excess, False, supports, foes))
    _log_result(before, melee, blows, fought, dice, context)
    return replace(board, phase="melee", last_fight=fought)


def _log_result(
    board: Board,
    melee: Melee,
    blows: tuple[Blow, ...],
    fought: Fought,
    dice: list[Die],
    context: ActionContext,
) -> None:
    side = board.active if fought.winner is None else fought.winner
    odds = forecast.melee_odds(board, melee, side)
    context.log(
        "battle.melee.drawn" if fought.winner is None else "battle.melee.won",
        fought.winner,
        *dice,
        winners=tuple(board.label(blow.unit) for blow in blows if blow.side == side),
        losers=tuple(board.label(blow.unit) for blow in blows if blow.side != side),
        high=max(fought.totals),
        low=min(fought.totals),
        chance=float(odds.draw if fought.winner is None else odds.win),
    )
