"""Several players on a side: whom the muster waits for, and who commands which clan (R120-R123)."""

from collections.abc import Sequence
from dataclasses import replace

from armies.rules.army import GENERAL, Army
from armies.rules.joining import joined, with_room
from core.engine.context import ActionContext
from core.engine.handing_over import HandOver, handed_over, log_hand_over
from core.engine.lineup import Lineup, Team, dealt, reseated
from core.text.messages import Message
from pregame.rules.state import SIDES, Board, BroughtClans, Secrets, State, View

THE_GENERAL = Message("army.the-general")


def has_partners(seen: View) -> bool:
    return seen.viewer is not None and seen.board.teams[seen.viewer].is_shared


def may_hand_over(seen: View) -> bool:
    return has_partners(seen) and seen.board.step not in ("muster", "over")


def undecided(board: Board, side: int) -> list[int]:
    """The partners who have yet to bring clans or take a share. The side's first player brings its list."""
    if board.step != "muster" or side in board.starting:
        return []
    return [player for player in board.teams[side].players[1:] if player not in board.decided]


def waits(board: Board, side: int) -> bool:
    """Whether the muster stays open for a partner (R123)."""
    empty = board.step == "muster" and board.teams[side].spare and side not in board.starting
    return bool(empty or undecided(board, side))


def united(secrets: Secrets, brought: Sequence[BroughtClans], board: Board, side: int) -> Secrets:
    """The side's army with these partners' clans in it, whether or not that is legal."""
    own = secrets.own_army
    if own is None or not brought:
        return replace(secrets, army=own, before_partners=None, partners=())
    clans, army = [clan for each in brought for clan in each.clans], own
    if not secrets.list_id:
        army = with_room(own, clans, board.catalogue, board.terms.limits[side])
    army = joined(army, clans, board.catalogue)
    return replace(secrets, army=army, before_partners=own, partners=tuple(brought))


def deal(state: State, side: int) -> State:
    """As the muster closes, each partner gets the clans that they brought, and the others share the rest."""
    team, commands = state.board.teams[side], _commands(state.board.sides[side].army)
    if not team.players:
        return state
    owners = [each.player for each in state.secrets[side].partners for _ in each.clans]
    own = len(commands) - len(owners)
    takers = (team.players[0], *(player for player in team.players[1:] if player not in owners))
    shared = dealt(replace(team, players=takers), commands[:own]).commanders
    brought = dict(zip(commands[own:], owners, strict=True))
    return _with_team(
        state, side, dealt(replace(team, commanders=shared | brought, chosen=tuple(brought)), commands)
    )


def hand_over(state: State, side: int, action: HandOver, context: ActionContext) -> State:
    team = handed_over(state.board.teams[side], action)
    if team != state.board.teams[side]:
        army = state.board.sides[side].army
        leaders = {clan.id: clan.leader for clan in army.clans}
        log_hand_over(context, side, leaders.get(action.command, army.general.name) or THE_GENERAL)
    return _with_team(state, side, team)


def reseat(state: State, lineups: Sequence[Lineup], rolling: bool) -> State:
    for side in SIDES:
        board, before = state.board, state.board.teams[side]
        commands = [] if board.step == "muster" else _commands(board.sides[side].army)
        state = _with_team(state, side, reseated(before, lineups[side], commands))
        if board.step == "muster" and state.board.teams[side] != before:
            state = _muster_again(state, side, before, lineups[side], rolling)
    return state


def _muster_again(state: State, side: int, before: Team, lineup: Lineup, rolling: bool) -> State:
    board, secrets = state.board, state.secrets[side]
    if rolling:
        # The generals' dice are being thrown. To reopen the muster would be a way to throw them again.
        return state.with_board(replace(board, starting=SIDES))
    added = len(lineup.players) + lineup.spare > len(before.players) + before.spare
    board = replace(
        board,
        decided=tuple(each for each in board.decided if each in lineup.players or each not in before.players),
        starting=tuple(each for each in board.starting if each != side or not added),
    )
    staying = [each for each in secrets.partners if each.player in lineup.players]
    state = state.with_board(board).with_secrets(side, united(secrets, staying, board, side))
    return state.awaiting(*board.awaited, side) if waits(board, side) else state


def _commands(army: Army) -> list[int]:
    return [GENERAL, *(clan.id for clan in army.clans)]


def _with_team(state: State, side: int, team: Team) -> State:
    first, second = state.board.teams
    return state.with_board(replace(state.board, teams=(first, team) if side else (team, second)))
