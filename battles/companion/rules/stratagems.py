"""Playing the five stratagems. Each is played once, and is secret until then."""

from dataclasses import dataclass, replace

from battles.companion.rules import delay, subversion
from battles.companion.rules.forces import label
from battles.companion.rules.moves import Move, check_in_play, find_command, find_unit, in_companion_battle
from battles.companion.rules.orders import command_roll, dice_of, in_words
from battles.companion.rules.state import Board, Command, Due, State, Stratagem, View, enemy
from core.engine.context import ActionContext
from core.engine.game import Refused

FIRST_FLANK_TURN = 2
COMPUTER = 1


@dataclass(frozen=True)
class Play:
    stratagem: int  # Its place among the side's own.
    # The enemy clans with a unit in initiative range, for Feigned Flight and an ambush.
    enemies: tuple[int, ...] = ()
    # The clan that feigns flight.
    clan: int | None = None


@dataclass(frozen=True)
class Scout:
    """R33e: against the computer, the player says when troops could see into a piece, or come near it."""

    piece: str
    clans: tuple[int, ...] = ()


def why_not_now(board: Board, side: int, stratagem: Stratagem) -> str | None:
    if stratagem.fate != "secret":
        return "It has been played." if stratagem.fate == "played" else "It is lost."
    if stratagem.id != "flank-march":
        return None
    if board.turn < FIRST_FLANK_TURN:
        return f"The general may roll for it from turn {FIRST_FLANK_TURN}."
    if board.active != side or stratagem.last_tried == board.turn:
        return "The general rolls for it once in each of your turns."
    return "Another roll comes first." if board.dues else None


def play(state: State, seat: int, action: Play, context: ActionContext) -> State:
    board, stratagems = state.board, state.secrets[seat].stratagems
    if action.stratagem not in range(len(stratagems)):
        raise Refused("You have no such stratagem.")
    stratagem = stratagems[action.stratagem]
    if reason := why_not_now(board, seat, stratagem):
        raise Refused(reason)
    if stratagem.id == "flank-march":
        board, stratagem = _flank_march(board, seat, stratagem, context)
        return _keeping(replace(state, board=board), seat, action.stratagem, stratagem)
    if stratagem.id == "feigned-flight":
        stratagem = replace(stratagem, troops=_fleeing(board, seat, action.clan).id)
    return _spring(state, seat, action.stratagem, stratagem, action.enemies, context)


def scout(state: State, seat: int, action: Scout, context: ActionContext) -> State:
    if action.piece not in state.board.pieces:
        raise Refused("That piece is not on the table.", "piece")
    # Before anything is looked up, so that a refusal tells nothing.
    _in_range(state.board, COMPUTER, action.clans, "clans")
    hidden = [
        (index, each)
        for index, each in enumerate(state.secrets[COMPUTER].stratagems)
        if each.id in ("ambush", "woodpecker") and (each.piece, each.fate) == (action.piece, "secret")
    ]
    context.note("scout", seat, f"comes upon {action.piece}{'' if hidden else ', and finds nobody'}.")
    for index, stratagem in hidden:
        state = _spring(state, COMPUTER, index, stratagem, action.clans, context)
    return state


def react(board: Board, due: Due, context: ActionContext) -> Board:
    """An enemy clan's command roll, in the face of a feigned flight or an ambush."""
    clan = find_command(board, due.command)
    lured = due.kind == "feigned-flight"
    roll = command_roll(
        context, clan, f"{clan.leader}, against the {'feigned flight' if lured else 'ambush'}"
    )
    if roll.passed:
        outcome = "His clan stands firm."
    elif lured:
        outcome = "His clan pursues for one move, and ends out of contact."
    else:
        outcome = "His units in initiative range take break tests."
    context.note(
        "reaction", clan.side, f"rolls for {clan.leader}: {in_words(roll)}. {outcome}", *dice_of(roll)
    )
    return subversion.after(board, clan, roll)


def troops_in_words(board: Board, id: int) -> str:
    if id < 0:
        return f"one unit of {troops_in_words(board, -id)}"
    if any(command.id == id for command in board.commands):
        return f"the clan of {find_command(board, id).leader}"
    return label(board, find_unit(board, id))


def in_full(board: Board, stratagem: Stratagem) -> str:
    if stratagem.troops is None:
        return "It needs no plan." if stratagem.id == "feigned-flight" else "It has no plan."
    troops, where = troops_in_words(board, stratagem.troops), stratagem.where
    words = {
        "flank-march": f"{troops} marches round, to arrive {where}",
        "feigned-flight": f"{troops} pulls back beyond initiative range",
        "ambush": f"{troops} lies in wait {where}",
        "woodpecker": f"{troops} hides {where}. Once it is found, the enemy must attack it",
        "guides": f"{troops} is guided {where}, in a column one unit wide, as if over open ground",
    }[stratagem.id]
    return f"{words[0].upper()}{words[1:]}."


def shown_to_all(board: Board, side: int, stratagem: Stratagem) -> Board:
    return board.with_side(side, replace(board.sides[side], played=(*board.sides[side].played, stratagem)))


def _flank_march(
    board: Board, side: int, stratagem: Stratagem, context: ActionContext
) -> tuple[Board, Stratagem]:
    assert stratagem.troops
    roll = command_roll(context, board.general(side), "a flank march")
    text = f"rolls for a flank march: {in_words(roll)}."
    if not roll.passed:
        context.note("flank-march", side, text, *dice_of(roll))
        return board, replace(stratagem, last_tried=board.turn)
    clan, stratagem = find_command(board, stratagem.troops), replace(stratagem, fate="played")
    text += f" The clan of {clan.leader} arrives next turn, {stratagem.where}."
    context.note("stratagem", side, text, *dice_of(roll))
    board = board.with_commands(replace(clan, entering=stratagem.where))
    return shown_to_all(board, side, stratagem), stratagem


def _spring(
    state: State,
    side: int,
    index: int,
    stratagem: Stratagem,
    enemies: tuple[int, ...],
    context: ActionContext,
) -> State:
    stratagem = replace(stratagem, fate="played")
    state, board = _keeping(state, side, index, stratagem), state.board
    assert stratagem.troops
    tested = _in_range(board, side, enemies, "enemies")
    if stratagem.id == "guides":
        check_in_play(find_command(board, stratagem.troops), "stratagem")
    context.note("stratagem", side, f"plays {stratagem.name}. {in_full(board, stratagem)}")
    if stratagem.id in ("ambush", "woodpecker"):
        board = _unhidden(board, stratagem.troops, state.secrets[side].stratagems)
    if stratagem.id == "ambush" or stratagem.id == "feigned-flight":
        board = board.owing(*(Due(stratagem.id, clan.side, clan.id) for clan in tested))
    return replace(state, board=shown_to_all(board, side, stratagem))


def _unhidden(board: Board, id: int, plans: tuple[Stratagem, ...]) -> Board:
    if id < 0:
        return board
    if any(command.id == id for command in board.commands):
        return delay.on_the_table(board, find_command(board, id))
    # Units that were added while the clan was off the table come on with its leader.
    clan = find_command(board, find_unit(board, id).command)
    hidden = {each.troops for each in plans if each.fate == "secret"}
    found = (replace(unit, absent=False) for unit in board.units_of(clan) if unit.id not in hidden)
    return board.with_units(*found).with_commands(replace(clan, absent=False))


def _fleeing(board: Board, side: int, id: int | None) -> Command:
    clan = next((clan for clan in board.clans(side) if clan.id == id), None)
    if clan is None:
        raise Refused("Pick one of your clans.", "clan")
    check_in_play(clan, "clan")
    return clan


def _in_range(board: Board, side: int, ids: tuple[int, ...], part: str) -> list[Command]:
    clans = [clan for clan in board.clans(enemy(side)) if clan.id in ids]
    if len(clans) != len(set(ids)):
        raise Refused("Pick among the clans that face it.", part)
    for clan in clans:
        check_in_play(clan, part)
    return clans


def _keeping(state: State, side: int, index: int, stratagem: Stratagem) -> State:
    secrets = state.secrets[side]
    stratagems = (*secrets.stratagems[:index], stratagem, *secrets.stratagems[index + 1 :])
    return state.with_secrets(side, replace(secrets, stratagems=stratagems))


def _has_any(seen: View) -> bool:
    return in_companion_battle(seen) and any(each.fate == "secret" for each in seen.secrets.stratagems)


def _may_scout(seen: View) -> bool:
    board = seen.board
    hidden = any(
        unit.absent and not (clan.delayed or clan.entering)
        for clan in board.clans(COMPUTER)
        for unit in board.units_of(clan)
    )
    return (
        in_companion_battle(seen)
        and board.computer
        and seen.viewer != COMPUTER
        and hidden
        and bool(board.pieces)
    )


MOVES = {Play: Move(play, _has_any, reveals=True), Scout: Move(scout, _may_scout, reveals=True)}
