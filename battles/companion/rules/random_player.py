"""A player that picks at random among its legal moves, seeing only its own view.

It stands in for the table too: it decides which units are hit, and when leaders come within reach.
"""

import random
from collections.abc import Callable, Iterator

from armies.rules.catalogue import standard_catalogue
from battles.companion.rules import (
    duels,
    duty,
    maku,
    marks,
    muster,
    orders,
    result,
    stratagems,
    subversion,
    turns,
    undo,
    victory,
)
from battles.companion.rules.dues import RollDue, owed
from battles.companion.rules.game import BATTLE, Action
from battles.companion.rules.moves import acts_for
from battles.companion.rules.state import SIDES, Board, Command, Stratagem, View, enemy
from pregame.rules.muster import new_pregame
from pregame.rules.random_player import random_army
from pregame.rules.terms import Terms

LAST_TURN = 6
Choices = Iterator[tuple[float, Action]]  # Each with its weight.


def choose(seen: View, rng: random.Random) -> Action | None:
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
    if board.dues:
        return next(map(RollDue, owed(seen)), None)
    if not acts_for(board, actor, board.active):
        return None
    if verdict := victory.verdict(board):
        return victory.AcceptVerdict(verdict.winner)
    if (board.turn > LAST_TURN and not board.terms.scenario) or any(
        _is_beaten(board, side) for side in SIDES
    ):
        return result.ReportResult(_winner(board))
    choices = [choice for topic in TOPICS for choice in topic(seen, rng) if type(choice[1]) in open_now]
    return rng.choices(choices, [weight for weight, _ in choices])[0][1] if choices else None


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
    if stratagem.id == "feigned-flight" or len(clans) == 1:
        return None
    clan = clans.pop()
    if stratagem.id == "flank-march":
        return muster.Plan(clan.id, rng.choice(list(muster.FLANKS)))
    units = board.units_of(clan) if stratagem.id == "ambush" else []
    return muster.Plan(rng.choice([clan.id, *(unit.id for unit in units)]), "in the wood")


def _commanding(seen: View, rng: random.Random) -> Choices:
    board = seen.board
    side, general = board.sides[board.active], board.general(board.active)
    yield 2, turns.EndTurn()
    if side.re_rolls:
        yield 0.3, marks.SpendReRoll(board.active)
    if not general.dead:
        yield 0.1 if side.in_maku else 0.5, maku.MoveGeneral(board.active, not side.in_maku)
    if seen.undo.stack:
        yield 0.3, undo.AskToUndo(seen.undo.stack[-1].number)
    for clan in board.clans_in_play(board.active):
        distance = rng.randint(1, 40)
        if not clan.dead and (most := side.maku_dice // maku.cost_of_a_die(distance)):
            yield 3, maku.SendDice(clan.id, distance, rng.randint(1, most))
        if clan.has_challenged or (board.honour and board.honour.leader(clan.id).stunned):
            continue
        if clan.roll is None:
            yield 3, orders.RollCommand(clan.id, rng.choice((0, 0, -1)))
        elif not clan.roll.passed:
            die = clan.roll.dice.index(max(clan.roll.dice))
            if not orders.why_no_re_roll(clan, die):
                yield 10, orders.ReRollDie(clan.id, die, clan.roll.dice)
        if subversion.may_be_bribed(board, clan):
            yield 0.3, orders.Blunder(clan.id)
        if duels.can_duel(clan) and (rivals := list(filter(duels.can_duel, board.clans(enemy(clan.side))))):
            yield 0.4, duels.Challenge(clan.id, rng.choice(rivals).id)


def _fighting(seen: View, rng: random.Random) -> Choices:
    board = seen.board
    command = rng.choice([each for each in board.commands if each.in_play])
    if not command.dead:
        yield 0.1, duty.LeaderKilled(command.id)
    if marks.looks_broken(board, command):
        yield 5, duty.ClanBreaks(command.id)
    if units := [unit for unit in board.units_of(command) if not (unit.absent or unit.destroyed)]:
        unit = rng.choice(units)
        yield 4, marks.SetCasualties(unit.id, min(unit.casualties + rng.randint(1, 3), marks.MOST_CASUALTIES))
        yield 0.5, marks.SetMark(unit.id, "disordered", not unit.disordered)
        yield 4 if unit.shaken else 0.2, marks.SetMark(unit.id, "destroyed", True)


def _scheming(seen: View, rng: random.Random) -> Choices:
    board, actor = seen.board, seen.viewer
    if actor is None or actor not in SIDES:
        return
    ours = [clan.id for clan in board.clans_in_play(actor)]
    near = tuple(clan.id for clan in board.clans_in_play(enemy(actor)) if rng.random() < 0.5)
    for index, each in enumerate(seen.secrets.stratagems):
        able = {"feigned-flight": bool(ours), "guides": each.troops in ours}.get(each.id, True)
        if able and not stratagems.why_not_now(board, actor, each):
            yield (
                3 if each.id == "flank-march" else 0.5,
                stratagems.Play(index, near, rng.choice(ours) if ours else None),
            )
    if board.pieces:
        yield 0.5, stratagems.Scout(rng.randrange(len(board.pieces)), tuple(ours[:1]))


def _counting(seen: View, rng: random.Random) -> Choices:
    side = seen.board.active
    for number, goal in victory.goals_of(seen.board, side).items():
        if goal.counts == "table":
            count = victory.count(seen.board, side, number) + rng.choice((-1, 1))
            yield 0.5, victory.SetCount(side, number, min(max(count, 0), goal.most))


TOPICS: tuple[Callable[[View, random.Random], Choices], ...] = (_commanding, _fighting, _scheming, _counting)


def _is_beaten(board: Board, side: int) -> bool:
    clans = board.clans(side)
    return 2 * sum(clan.broken for clan in clans) > len(clans)


def _winner(board: Board) -> int | None:
    harm = [(_is_beaten(board, side), result.units_lost(board, side)) for side in SIDES]
    return next((side for side in SIDES if harm[side] < harm[enemy(side)]), None)
