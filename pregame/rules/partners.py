"""At the muster, each partner brings clans of their own or takes a share of the side's (R121-R123)."""

from dataclasses import dataclass, replace

from armies.rules.army import Army, Clan
from armies.rules.limits import check_size
from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules import teams
from pregame.rules.muster import check_united, mustered, unknown_entries
from pregame.rules.state import SIDES, Board, BroughtClans, Secrets, State, View


@dataclass(frozen=True)
class BringClans:
    """Takes the place of any that the player has brought."""

    player: int
    clans: tuple[Clan, ...]
    list_id: str = ""


@dataclass(frozen=True)
class TakeShare:
    """Brings nothing, and takes back whatever the player had brought."""

    player: int


@dataclass(frozen=True)
class StartWithout:
    """The side waits for no more partners. Their seats stay open."""


def may_decide(seen: View) -> bool:
    return teams.has_partners(seen) or _is_closing(seen.board)


def _is_closing(board: Board) -> bool:
    """Whether a seat changed while the generals' real dice were being thrown. They must not be voided."""
    return {*board.starting} == {*SIDES}


def may_bring(seen: View) -> bool:
    """A list on paper has no units for the clans to be judged with."""
    return may_decide(seen) and bool(seen.secrets.army and seen.secrets.army.units)


def may_start(seen: View) -> bool:
    return seen.secrets.army is not None and seen.viewer in seen.board.awaited


def left_waiting(seen: View) -> bool:
    """Whether the side's army is in, and the last partner for whom it waited has gone."""
    board, side = seen.board, seen.viewer or 0
    return board.step == "muster" and may_start(seen) and not teams.waits(board, side)


def as_before(secrets: Secrets, player: int) -> BringClans | TakeShare:
    """What a partner chose in the game that had these secrets, for its rematch."""
    brought = next((each for each in secrets.partners if each.player == player), None)
    return BringClans(player, brought.clans, brought.list_id) if brought else TakeShare(player)


def bring_clans(state: State, side: int, action: BringClans, context: ActionContext) -> State:
    if not action.clans:
        raise Refused("pregame.partner.no-clans")
    army = state.secrets[side].army
    assert army
    offered = Army("", army.faction, clans=action.clans)
    check_size(offered)
    if unknown := unknown_entries(offered, state.board.catalogue):
        raise Refused("pregame.partner.unplayable", ruling="R121", reason=unknown[0])
    return _decided(state, side, action.player, BroughtClans(action.player, action.clans, action.list_id))


def take_share(state: State, side: int, action: TakeShare, context: ActionContext) -> State:
    return _decided(state, side, action.player)


def start_without(state: State, side: int, action: StartWithout, context: ActionContext) -> State:
    board = state.board
    if teams.waits(board, side):
        board = replace(board, starting=(*board.starting, side))
    return state.with_board(board).done(side)


def _decided(state: State, side: int, player: int, *brought: BroughtClans) -> State:
    board, secrets = state.board, state.secrets[side]
    if player not in board.teams[side].players:
        if _is_closing(board):
            return mustered(state, side)
        raise Refused("engine.not-your-partner")
    others = [each for each in secrets.partners if each.player != player]
    secrets = teams.united(secrets, [*others, *brought], board, side)
    check_united(secrets, board, side)
    board = replace(board, decided=tuple(sorted({*board.decided, player})))
    return mustered(state.with_board(board).with_secrets(side, secrets), side)
