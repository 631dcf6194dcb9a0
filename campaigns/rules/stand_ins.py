"""Somebody who fights and reports one battle or raid in a player's place."""

from dataclasses import dataclass

from campaigns.rules.context import CampaignContext
from campaigns.rules.state import Battle, Board, StandIn, View
from core.engine.game import Refused


@dataclass(frozen=True)
class NameStandIn:
    battle: int
    player: int  # An id, which only the seating reads.
    own_clan: int | None = None


@dataclass(frozen=True)
class DropStandIn:
    battle: int


def stand_in_for(battle: Battle, side: int | None) -> StandIn | None:
    return next((each for each in battle.stand_ins if each.side == side), None)


def moves_in(battle: Battle, side: int | None) -> list[type]:
    """Only until there is a report: after that, whoever fought must not be free to judge it."""
    if side not in battle.sides or battle.status != "open":
        return []
    return [DropStandIn] if stand_in_for(battle, side) else [NameStandIn]


def may(move: type, seen: View) -> bool:
    return any(move in moves_in(battle, seen.viewer) for battle in unsettled(seen.board))


def unsettled(board: Board) -> list[Battle]:
    return [*board.open_battles, *board.open_raids]


def may_judge(board: Board, battle: Battle, side: int) -> bool:
    """Whether a clan's own player is here, and fought in the battle for nobody."""
    deputies = [each.deputy_clan for each in board.absences if each.side in battle.parties]
    return side in board.voters and side not in (*battle.involved, *deputies)


def name_stand_in(context: CampaignContext, side: int, action: NameStandIn) -> None:
    battle = _battle(context.board, side, action)
    if action.own_clan is not None and action.own_clan not in set(context.board.voters) - {*battle.involved}:
        raise Refused("campaign.stand-in-not-free", "player")
    context.change_battle(battle, stand_ins=(*battle.stand_ins, StandIn(side, action.own_clan)))
    context.log("campaign.stand-in.named", side, city=battle.city)


def drop_stand_in(context: CampaignContext, side: int, action: DropStandIn) -> None:
    _drop(context, _battle(context.board, side, action), side)


def review(context: CampaignContext) -> None:
    """Drops a stand-in whose own clan has since sent troops, or whose raid is now the computer's."""
    for battle in unsettled(context.board):
        for each in battle.stand_ins:
            absence = context.board.absence(each.side)
            if each.own_clan in battle.parties or (battle.is_raid and absence and not absence.deputy):
                _drop(context, battle, each.side)
                review(context)
                return


def _drop(context: CampaignContext, battle: Battle, side: int) -> None:
    context.change_battle(battle, stand_ins=tuple(each for each in battle.stand_ins if each.side != side))
    context.log("campaign.stand-in.dropped", side, city=battle.city)


def _battle(board: Board, side: int, action: NameStandIn | DropStandIn) -> Battle:
    for battle in unsettled(board):
        if battle.number == action.battle and type(action) in moves_in(battle, side):
            return battle
    raise Refused("campaign.not-in-this-battle")
