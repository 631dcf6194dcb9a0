"""A player that picks at random among its legal moves, seeing only its own view.

It stands in for the table too: it decides who is in range of whom, and when leaders come within reach.
One that is *meddling* also does what players may but the rules never ask: it changes rolls, marks by hand,
uses its own dice and loses its signal.
"""

import random
from collections.abc import Callable
from dataclasses import replace

from armies.rules.catalogue import standard_catalogue
from battles.companion.rules import (
    duels,
    duty,
    maku,
    marks,
    muster,
    obeying,
    orders,
    owed_rolls,
    queued,
    rallies,
    random_fights,
    result,
    stratagems,
    subversion,
    tray,
    turns,
    undo,
    victory,
)
from battles.companion.rules.dues import RollDue, owed
from battles.companion.rules.game import BATTLE, Action
from battles.companion.rules.moves import acts_for
from battles.companion.rules.random_fights import Choices
from battles.companion.rules.solo import general as solo
from battles.companion.rules.solo import questions
from battles.companion.rules.solo.notes import GAPS
from battles.companion.rules.state import SIDES, Board, Command, Due, Stratagem, View, enemy
from pregame.rules.muster import new_pregame
from pregame.rules.random_player import random_army
from pregame.rules.terms import Terms

LAST_TURN = 6


def choose(seen: View, rng: random.Random, meddling: bool = False) -> Action | None:
    """Picks an action, or None while it waits for the other side."""
    board, actor, open_now = seen.board, seen.viewer, BATTLE.moves(seen)
    if actor is None or not open_now:
        return None
    if board.step in ("muster", "plans"):
        return _prepare(seen, actor, rng) if actor in board.awaited else None
    if board.step == "ready":
        return turns.Begin(None if board.terms.scenario else rng.choice((*SIDES, None)))
    if result.AnswerReport in open_now and board.result:
        return result.AnswerReport(board.result, rng.random() < 0.9)
    if undo.AnswerUndo in open_now:
        return undo.AnswerUndo(seen.undo.stack[-1].number, rng.random() < 0.8)
    if board.result or seen.undo.asked_by is not None:
        return None
    if board.computer and (move := solo.choose(seen, rng)):
        return move
    if board.dues:
        return next((_owed(board, due, rng, meddling) for due in owed(seen)), None)
    if not acts_for(board, actor, board.active):
        return None
    if verdict := victory.verdict(board):
        return victory.AcceptVerdict(verdict.winner)
    if board.turn > LAST_TURN and not board.terms.scenario:
        return result.ReportResult(_winner(board))
    offered = (choice for topic in TOPICS for choice in topic(seen, rng, meddling))
    choices = [choice for choice in offered if type(choice[1]) in open_now]
    return rng.choices(choices, [weight for weight, _ in choices])[0][1] if choices else None


def _owed(board: Board, due: Due, rng: random.Random, meddling: bool) -> Action:
    if due.test:
        return random_fights.break_test(board, due.test, rng, meddling)
    dice = 1 if due.kind in ("elite", "subversion") else 2
    if due.kind in owed_rolls.ROUTINE:
        if board.own_dice:
            return owed_rolls.ThrowDue(due, dice=dice, told=_told(board, rng, dice))
        if meddling and rng.random() < 0.2:
            return owed_rolls.ThrowDue(due, rng.choice((-1, 1)), dice)
        if meddling and rng.random() < 0.5:
            return owed_rolls.RollOwed()
    return RollDue(due)


def _told(board: Board, rng: random.Random, dice: int = 2) -> tuple[int, ...]:
    """The faces of its own dice, if the battle is fought with those."""
    return tuple(rng.randint(1, 6) for _ in range(dice)) if board.own_dice else ()


def _prepare(seen: View, actor: int, rng: random.Random) -> Action:
    if seen.board.step == "muster":
        catalogue = standard_catalogue()
        return muster.BringList(random_army(new_pregame(Terms(), catalogue).board, actor, rng), catalogue)
    # The first of these is never named to be held back, so one clan starts on the table.
    clans = rng.sample(seen.board.clans(actor), len(seen.board.clans(actor)))
    return muster.SealPlans(tuple(_plan(seen.board, each, clans, rng) for each in seen.secrets.stratagems))


def _plan(board: Board, stratagem: Stratagem, clans: list[Command], rng: random.Random) -> muster.Plan | None:
    if stratagem.id == "guides":
        return muster.Plan(clans[0].id, "across the marsh")
    if stratagem.id not in muster.HOLDS_TROOPS_BACK or len(clans) == 1:
        return None
    clan = clans.pop()
    if stratagem.id == "flank-march":
        return muster.Plan(clan.id, rng.choice(list(muster.FLANKS)))
    units = board.units_of(clan) if stratagem.id == "ambush" else []
    return muster.Plan(rng.choice([clan.id, *(unit.id for unit in units)]), "in the wood")


def _commanding(seen: View, rng: random.Random, meddling: bool) -> Choices:
    board = seen.board
    side, general = board.sides[board.active], board.general(board.active)
    yield 2, turns.EndTurn()
    if not general.dead:
        yield 0.1 if side.in_maku else 0.5, maku.MoveGeneral(board.active, not side.in_maku)
    if seen.undo.stack:
        yield 0.3, undo.AskToUndo(seen.undo.stack[-1].number)
    if not (command := rng.choice([each for each in board.commands if each.in_play])).dead:
        yield 0.1, duty.LeaderKilled(command.id)
    for clan in board.clans_in_play(board.active):
        distance = rng.randint(1, 40)
        most = 0 if clan.dead else side.maku_dice // maku.cost_of_a_die(distance)
        if most:
            yield 1.5, maku.SendDice(clan.id, distance, rng.randint(1, most))
        if clan.has_challenged or (board.honour and board.honour.leader(clan.id).stunned):
            continue
        if not orders.why_no_order(board, clan):
            yield 0.3 if clan.roll else 2, _order(board, clan, rng, meddling)
        if re_roll := _re_roll(board, clan, rng):
            if clan.maku_dice:
                yield 10, re_roll
            elif most:
                yield 10, maku.SendAndReRoll(distance, re_roll)
        for unit in board.units_of(clan):
            if unit.shaken and not rallies.why_not_brave(board, unit):
                yield 0.5, rallies.BraveRally(unit.id, told=_told(board, rng, 1))
        if subversion.may_be_bribed(board, clan):
            yield 1, orders.Blunder(clan.id)
        if duels.can_duel(clan) and (rivals := list(filter(duels.can_duel, board.clans(enemy(clan.side))))):
            told = tuple(rng.sample(range(1, 7), 2)) if board.own_dice else ()
            yield 0.8, duels.Challenge(clan.id, rng.choice(rivals).id, told)


def _order(board: Board, clan: Command, rng: random.Random, meddling: bool) -> orders.RollCommand:
    order = orders.RollCommand(
        clan.id,
        rng.choice((0, 0, -1, 1)) if meddling else 0,
        twelves=rng.choice((0, 0, 0, 1)),
        enemy_near=rng.random() < 0.2,
        column=rng.choice((0, 0, 0, 1, 2)),
        told=_told(board, rng),
    )
    unit = rng.choice([None, *board.units_of(clan)])
    if unit is None or orders.why_no_order(board, clan, unit):
        return order
    return replace(order, unit=unit.id, rally=not obeying.why_no_rally(board, unit))


def _re_roll(board: Board, clan: Command, rng: random.Random) -> orders.ReRollDie | None:
    roll, told = clan.roll, _told(board, rng)
    if not roll or roll.passed or roll.told != bool(told) or orders.has_blundered(board.general(clan.side)):
        return None
    die = orders.best_re_roll(clan)
    return None if die is None else orders.ReRollDie(clan.id, die, roll.dice, told)


def _meddling(seen: View, rng: random.Random, meddling: bool) -> Choices:
    if not meddling:
        return
    board = seen.board
    yield 0.4 if board.own_dice else 0.2, tray.ChooseDice(not board.own_dice)
    yield 0.1, tray.RollTray(rng.randint(1, tray.MOST_DICE))
    if board.sides[board.active].re_rolls:
        yield 0.3, marks.SpendReRoll(board.active)
    for clash in board.clashes[:1]:
        yield 2, queued.SettleClash(clash.unit, clash.casualties)
    command = rng.choice([each for each in board.commands if each.in_play])
    if not (command.general or command.broken):
        yield 0.1, duty.ClanBreaks(command.id)
    if units := [unit for unit in board.units_of(command) if not (unit.absent or unit.destroyed)]:
        unit = rng.choice(units)
        more = min(unit.casualties + rng.randint(1, 3), marks.MOST_CASUALTIES)
        yield 1, marks.SetCasualties(unit.id, more)
        yield 0.3, marks.SetMark(unit.id, "disordered", not unit.disordered)
        yield 1 if unit.shaken else 0.1, marks.SetMark(unit.id, "destroyed", True)
        # From a phone that may have missed the unit's last casualties.
        tap = queued.QueuedMark(1, unit.id, "casualties", rng.choice((0, unit.casualties)), more)
        yield 0.3, queued.CatchUp(f"phone-{rng.randrange(10**6)}", board.turn, board.active, (tap,))


def _telling(seen: View, rng: random.Random, meddling: bool) -> Choices:
    """Its answers to the solo general."""
    if not questions.is_open(seen):
        return
    board = seen.board
    stages = questions.notes_of(board).stages
    if questions.must_ask_of_hiding(board):
        yield 30, questions.Tell("unseen")
    elif asked := questions.question(board):
        answers = GAPS if asked.what == "gap" else [foe.id for foe in questions.foes(board)]
        yield 60, questions.Tell(asked.what, asked.clan.id, rng.choice(answers))
    elif "given" in stages and "moved" not in stages:
        yield 30, questions.Tell("moved")


def _scheming(seen: View, rng: random.Random, meddling: bool) -> Choices:
    board, actor = seen.board, seen.viewer
    if actor is None or actor not in SIDES:
        return
    ours = [clan.id for clan in board.clans_in_play(actor)]
    near = tuple(clan.id for clan in board.clans_in_play(enemy(actor)) if rng.random() < 0.5)
    for index, each in enumerate(seen.secrets.stratagems):
        able = {"feigned-flight": bool(ours), "guides": each.troops in ours}.get(each.id, True)
        if able and not stratagems.why_not_now(board, actor, each):
            play = stratagems.Play(index, near, rng.choice(ours) if ours else None)
            if each.id != "flank-march":
                yield 0.5, play
            else:
                yield 3, owed_rolls.TellFlankMarch(index, rng.random() < 0.7) if board.own_dice else play
    if board.pieces:
        yield 2, stratagems.Scout(rng.randrange(len(board.pieces)), tuple(ours[:1]))


def _counting(seen: View, rng: random.Random, meddling: bool) -> Choices:
    side = seen.board.active
    for number, goal in victory.goals_of(seen.board, side).items():
        if goal.counts == "table":
            count = victory.count(seen.board, side, number) + rng.choice((-1, 1))
            yield 0.5, victory.SetCount(side, number, min(max(count, 0), goal.most))


TOPICS: tuple[Callable[[View, random.Random, bool], Choices], ...] = (
    _commanding,
    random_fights.attacks,
    _scheming,
    _counting,
    _telling,
    _meddling,
)


def _winner(board: Board) -> int | None:
    lost = [result.units_lost(board, side) for side in SIDES]
    return next((side for side in SIDES if lost[side] < lost[enemy(side)]), None)
