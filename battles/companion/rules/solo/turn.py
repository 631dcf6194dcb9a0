"""The solo general's command phase: its maku dice, command rolls and rallies, and the orders that result."""

from dataclasses import dataclass, replace

from battles.companion.rules import maku, orders, stratagems
from battles.companion.rules.solo import judgement, targets, wording
from battles.companion.rules.solo.character import character_of
from battles.companion.rules.solo.notes import CLOSE, FAR, FORWARD, MOVING, ClanNotes, Orders
from battles.companion.rules.solo.questions import acting, notes_of, on_table, sighting
from battles.companion.rules.state import Board, Command, State
from battles.companion.rules.stratagems import COMPUTER
from core.engine.context import ActionContext
from core.text.messages import Message

MOST_MOVES = 3
DICE_A_ROLL = 2


@dataclass(frozen=True)
class GiveOrders:
    """Goes as far as it can. A roll that falls due stops it, and the next one carries on."""


def give_orders(state: State, actor: int, action: GiveOrders, context: ActionContext) -> State:
    board = state.board
    if "decided" not in notes_of(board).stages:
        board = _send_dice(_decide(board), context)
    for id in [clan.id for clan in _ordered(board)]:
        for step in _command, _rally:
            if board.dues:
                return replace(state, board=board)
            board = step(board, board.command(id), context)
    state = replace(state, board=board)
    return state if board.dues else _announce(state, context)


def _notes(board: Board, clan: Command) -> tuple[ClanNotes, Orders]:
    notes = notes_of(board).of(clan.id)
    assert notes.orders
    return notes, notes.orders


def _noting(board: Board, notes: ClanNotes) -> Board:
    return replace(board, solo=notes_of(board).with_clan(notes))


def _ordered(board: Board) -> list[Command]:
    return [clan for clan in acting(board) if notes_of(board).of(clan.id).orders]


def _decide(board: Board) -> Board:
    feints = [each.troops for each in board.sides[COMPUTER].played if each.id == "feigned-flight"]
    fleeing = feints[notes_of(board).feints :]
    for clan in acting(board):
        gap, foe = sighting(board, clan)
        notes = replace(
            notes_of(board).of(clan.id), gap=gap or FAR, foe=foe.id if foe else None, seen_in=board.turn
        )
        board = _noting(board, notes)
        feint = Orders("feign", Message("battle.solo.feign"))
        board = _noting(
            board, replace(notes, orders=feint if clan.id in fleeing else judgement.decide(board, clan))
        )
    return replace(board, solo=replace(notes_of(board).past("decided"), feints=len(feints)))


def _send_dice(board: Board, context: ActionContext) -> Board:
    """Deals them round, to chargers first and then to the weaker leaders, two at most to each (R153)."""
    wanting = [
        clan
        for clan in _ordered(board)
        if clan in maku.recipients(board) and (_notes(board, clan)[1].stance in MOVING or _hurt(board, clan))
    ]
    wanting.sort(key=lambda clan: (_notes(board, clan)[1].stance != "charge", clan.rating))
    far = {clan.id: judgement.from_the_maku(board, clan) for clan in wanting}
    left, sent = board.sides[COMPUTER].maku_dice, dict.fromkeys(far, 0)
    for id in [*far] * DICE_A_ROLL:
        if (cost := maku.cost_of_a_die(far[id])) <= left:
            left, sent[id] = left - cost, sent[id] + 1
    for id, dice in sent.items():
        if dice:
            board = maku.send_dice(board, COMPUTER, maku.SendDice(id, far[id], dice), context)
    return board


def _may_order(board: Board, clan: Command) -> bool:
    stunned = board.honour and board.honour.leader(clan.id).stunned
    return clan.side == COMPUTER and not (stunned or orders.why_no_order(board, clan))


def _command(board: Board, clan: Command, context: ActionContext) -> Board:
    notes, given = _notes(board, clan)
    if given.rolled:
        return board
    given = replace(given, rolled=True)
    if given.stance in MOVING and _may_order(board, clan) and targets.free_to_move(board, clan):
        board = _roll(board, orders.RollCommand(clan.id, enemy_near=notes.gap == CLOSE), context)
        clan = board.command(clan.id)
        assert clan.order and clan.roll
        blunder = clan.order.outcome if clan.roll.blunder else None
        given = replace(given, moves=0 if blunder else clan.order.moves, blunder=blunder)
    return _noting(board, replace(notes, orders=given))


def _hurt(board: Board, clan: Command) -> list[int]:
    """The units worth a rally, the worst first."""
    margin = character_of(board).rallies_at
    units = [unit for unit in on_table(board, clan) if unit.stamina - unit.casualties <= margin]
    units.sort(key=lambda unit: unit.stamina - unit.casualties)
    return [unit.id for unit in units if not orders.why_no_order(board, clan, unit, rally=True)]


def _rally(board: Board, clan: Command, context: ActionContext) -> Board:
    notes, given = _notes(board, clan)
    if given.rallied:
        return board
    board = _noting(board, replace(notes, orders=replace(given, rallied=True)))
    if not (_may_order(board, clan) and (hurt := _hurt(board, clan))):
        return board
    rally = orders.RollCommand(clan.id, unit=hurt[0], rally=True, enemy_near=notes.gap == CLOSE)
    board = _roll(board, rally, context)
    told = wording.rally(board.command(clan.id), board.unit(hurt[0]))
    return _noting(board, replace(notes, orders=replace(given, rallied=True, rally=told)))


def _roll(board: Board, order: orders.RollCommand, context: ActionContext) -> Board:
    """Re-rolls with the maku's dice after a failure, and a six whenever that could win a move."""
    board = orders.roll_command(board, COMPUTER, order, context)
    while (clan := board.command(order.command)).maku_dice and (die := orders.best_re_roll(clan)) is not None:
        assert clan.order and clan.roll
        if not (clan.order.failed or (clan.roll.dice[die] == 6 and clan.order.moves < MOST_MOVES)):
            break
        board = orders.re_roll_die(board, COMPUTER, orders.ReRollDie(clan.id, die, clan.roll.dice), context)
    return board


def _announce(state: State, context: ActionContext) -> State:
    for clan in _ordered(state.board):
        notes, given = _notes(state.board, clan)
        inches = given.moves * targets.pace_of(state.board, clan)
        crossing = None
        if given.moves and given.stance in FORWARD:
            state, crossing = _guided(state, clan, inches, context)
        sentences = wording.sentences(state.board, clan, given, crossing)
        context.log("battle.solo.order", COMPUTER, leader=clan.leader, sentences=sentences)
        advanced = max(0, notes.advanced + _progress(state.board, clan, inches))
        notes = replace(notes, advanced=advanced, orders=replace(given, sentences=sentences))
        state = replace(state, board=_noting(state.board, notes))
    return replace(state, board=replace(state.board, solo=notes_of(state.board).past("given")))


def _progress(board: Board, clan: Command, inches: int) -> int:
    notes, given = _notes(board, clan)
    if given.stance == "take":
        return min(inches, round(judgement.inches_to(board, clan, judgement.piece_ahead(board, clan))))
    if given.stance in FORWARD:
        return min(inches, notes.gap)
    return -CLOSE if given.stance == "feign" else -inches


def _guided(state: State, clan: Command, inches: int, context: ActionContext) -> tuple[State, Message | None]:
    """Plays Guides in the turn in which the clan's moves bring it to the piece (R154)."""
    for index, each in enumerate(state.secrets[COMPUTER].stratagems):
        if (each.id, each.troops, each.fate) == ("guides", clan.id, "secret"):
            piece = judgement.ground_named(state.board, each.piece)
            if judgement.inches_to(state.board, clan, piece) <= inches + CLOSE:
                played = stratagems.play(state, COMPUTER, stratagems.Play(index), context)
                return played, Message("battle.solo.guided", where=each.where)
    return state, None
