"""Playing stratagems. Each is played once, and is secret until then."""

from dataclasses import dataclass, replace

from armies.rules.catalogue import PLAYED_OUT
from battles.companion.rules import delay, subversion
from battles.companion.rules.moves import check_in_play
from battles.companion.rules.orders import command_roll, describe_roll, dice_of
from battles.companion.rules.state import Board, Command, Due, DueKind, State, Stratagem, View, enemy
from battles.companion.rules.throws import Throw
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message

FIRST_FLANK_TURN = 2
COMPUTER = 1


@dataclass(frozen=True)
class Play:
    stratagem: int  # Its place among the side's own.
    # The enemy clans with a unit in initiative range, for Feigned Flight and an ambush.
    enemies: tuple[int, ...] = ()
    # The clan that feigns flight.
    clan: int | None = None
    # The players' changes to a flank march's roll (R145).
    modifier: int = 0
    dice: int = 2


@dataclass(frozen=True)
class Scout:
    """Tells the computer that troops could see into a piece, or have come near it (R33e)."""

    piece: int  # Its place among the board's.
    clans: tuple[int, ...] = ()


def why_not_now(board: Board, side: int, stratagem: Stratagem) -> Message | None:
    if stratagem.fate != "secret":
        return Message("battle.already-played" if stratagem.fate == "played" else "battle.stratagem-lost")
    if stratagem.id != "flank-march":
        return None
    if board.turn < FIRST_FLANK_TURN:
        return Message("battle.flank-too-soon", turn=FIRST_FLANK_TURN)
    if board.active != side or stratagem.last_tried == board.turn:
        return Message("battle.flank-once-a-turn")
    return Message("battle.another-roll-first") if board.dues else None


def play(state: State, actor: int, action: Play, context: ActionContext) -> State:
    board, stratagems = state.board, state.secrets[actor].stratagems
    if action.stratagem not in range(len(stratagems)):
        raise Refused("battle.no-such-stratagem")
    stratagem = stratagems[action.stratagem]
    if reason := why_not_now(board, actor, stratagem):
        raise Refused(reason)
    if stratagem.id not in PLAYED_OUT:
        return _reveal(state, actor, action.stratagem, context)
    if stratagem.id == "flank-march":
        throw = context if isinstance(context, Throw) else Throw(context, action.modifier, action.dice)
        board, stratagem = _flank_march(board, actor, stratagem, throw)
        return _with_stratagem(replace(state, board=board), actor, action.stratagem, stratagem)
    if stratagem.id == "feigned-flight":
        stratagem = replace(stratagem, troops=_fleeing(board, actor, action.clan).id)
        state = _with_stratagem(state, actor, action.stratagem, stratagem)
    return _spring(state, actor, action.stratagem, action.enemies, context)


def scout(state: State, actor: int, action: Scout, context: ActionContext) -> State:
    if action.piece not in range(len(state.board.pieces)):
        raise Refused("battle.no-such-piece", "piece")
    # Before anything is looked up, so that a refusal tells nothing.
    _in_range(state.board, COMPUTER, action.clans, "clans")
    piece = state.board.pieces[action.piece]
    hidden = [
        index
        for index, each in enumerate(state.secrets[COMPUTER].stratagems)
        if each.id in ("ambush", "woodpecker") and (each.piece, each.fate) == (piece, "secret")
    ]
    context.log("battle.scout" if hidden else "battle.scout.nobody", actor, piece=piece)
    for index in hidden:
        state = _spring(state, COMPUTER, index, action.clans, context)
    return state


def react(board: Board, due: Due, context: ActionContext) -> Board:
    """Makes an enemy clan's command roll in the face of a feigned flight or an ambush."""
    clan = board.command(due.command)
    purpose = "battle.for-ambush" if due.kind == "ambush" else "battle.for-feigned-flight"
    failure = "battle.reaction.tests" if due.kind == "ambush" else "battle.reaction.pursues"
    roll = command_roll(context, clan, Message(purpose, leader=clan.leader))
    code = "battle.reaction.firm" if roll.passed else failure
    context.log(code, clan.side, *dice_of(roll), leader=clan.leader, roll=describe_roll(roll))
    return subversion.after(board, clan, roll)


def describe_plan(board: Board, stratagem: Stratagem) -> Message:
    if stratagem.id not in PLAYED_OUT:
        return Message("battle.reminder", effect=stratagem.effect)
    if stratagem.troops is None:
        return Message("battle.needs-no-plan" if stratagem.id == "feigned-flight" else "battle.has-no-plan")
    return Message(
        f"battle.plan.{stratagem.id}", troops=_troops(board, stratagem.troops), where=stratagem.where
    )


def _troops(board: Board, id: int) -> Message:
    if board.is_command(abs(id)):
        code = "battle.one-unit-of" if id < 0 else "battle.clan-of"
        return Message(code, leader=board.command(abs(id)).leader)
    return board.label(board.unit(id))


def shown_to_all(board: Board, side: int, stratagem: Stratagem) -> Board:
    return board.with_side(side, played=(*board.sides[side].played, stratagem))


def _flank_march(
    board: Board, side: int, stratagem: Stratagem, context: ActionContext
) -> tuple[Board, Stratagem]:
    assert stratagem.troops
    roll = command_roll(context, board.general(side), Message("battle.for-flank-march"))
    if not roll.passed:
        context.log("battle.flank-march", side, *dice_of(roll), roll=describe_roll(roll))
        return board, replace(stratagem, last_tried=board.turn)
    clan, stratagem = board.command(stratagem.troops), replace(stratagem, fate="played")
    code, where = "battle.stratagem.flank-march", stratagem.where
    context.log(code, side, *dice_of(roll), roll=describe_roll(roll), leader=clan.leader, where=where)
    board = board.with_commands(replace(clan, entering=where))
    return shown_to_all(board, side, stratagem), stratagem


def _reveal(state: State, side: int, index: int, context: ActionContext) -> State:
    """Shows a club's own stratagem to everybody. The players carry out its effect."""
    stratagem = replace(state.secrets[side].stratagems[index], fate="played")
    context.log("battle.stratagem", side, name=stratagem.name, plan=describe_plan(state.board, stratagem))
    state = _with_stratagem(state, side, index, stratagem)
    return replace(state, board=shown_to_all(state.board, side, stratagem))


def _spring(state: State, side: int, index: int, enemies: tuple[int, ...], context: ActionContext) -> State:
    stratagem = replace(state.secrets[side].stratagems[index], fate="played")
    state, board = _with_stratagem(state, side, index, stratagem), state.board
    assert stratagem.troops
    tested = _in_range(board, side, enemies, "enemies")
    if stratagem.id == "guides":
        check_in_play(board.command(stratagem.troops), "stratagem")
    context.log("battle.stratagem", side, name=stratagem.name, plan=describe_plan(board, stratagem))
    if stratagem.id in ("ambush", "woodpecker"):
        board = _unhidden(board, stratagem.troops, state.secrets[side].stratagems)
    if stratagem.id in ("ambush", "feigned-flight"):
        kind: DueKind = "ambush" if stratagem.id == "ambush" else "feigned-flight"
        board = board.owing(*(Due(kind, clan.side, clan.id) for clan in tested))
    return replace(state, board=shown_to_all(board, side, stratagem))


def _unhidden(board: Board, id: int, plans: tuple[Stratagem, ...]) -> Board:
    if id < 0:
        return board
    if board.is_command(id):
        return delay.on_the_table(board, board.command(id))
    # Units that were added while the clan was off the table come on with its leader.
    clan = board.command(board.unit(id).command)
    hidden = {each.troops for each in plans if each.fate == "secret"}
    found = (replace(unit, absent=False) for unit in board.units_of(clan) if unit.id not in hidden)
    return board.with_units(*found).with_commands(replace(clan, absent=False))


def _fleeing(board: Board, side: int, id: int | None) -> Command:
    clan = next((clan for clan in board.clans(side) if clan.id == id), None)
    if clan is None:
        raise Refused("battle.not-your-clan", "clan")
    check_in_play(clan, "clan")
    return clan


def _in_range(board: Board, side: int, ids: tuple[int, ...], part: str) -> list[Command]:
    clans = [clan for clan in board.clans(enemy(side)) if clan.id in ids]
    if len(clans) != len(set(ids)):
        raise Refused("battle.not-facing", part)
    for clan in clans:
        check_in_play(clan, part)
    return clans


def _with_stratagem(state: State, side: int, index: int, stratagem: Stratagem) -> State:
    secrets = state.secrets[side]
    stratagems = (*secrets.stratagems[:index], stratagem, *secrets.stratagems[index + 1 :])
    return state.with_secrets(side, replace(secrets, stratagems=stratagems))


def hides_troops(board: Board) -> bool:
    """Whether the computer has troops off the table that might be in a piece, for all the player knows."""
    clans = (clan for clan in board.clans(COMPUTER) if not (clan.delayed or clan.entering))
    absent = any(unit.absent and not unit.destroyed for clan in clans for unit in board.units_of(clan))
    return absent and bool(board.pieces)


def may_scout(seen: View) -> bool:
    board = seen.board
    return board.terms.companion and board.computer and seen.viewer != COMPUTER and hides_troops(board)


def has_any(seen: View) -> bool:
    return seen.board.terms.companion and any(each.fate == "secret" for each in seen.secrets.stratagems)
