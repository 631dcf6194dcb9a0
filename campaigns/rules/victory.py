"""The two prizes: the Shogun (R69), and the samurai spirit (R70)."""

from collections import Counter
from dataclasses import dataclass

from campaigns.rules.context import CampaignContext
from campaigns.rules.position import Position
from campaigns.rules.state import Board
from campaigns.rules.times import TURNS_A_YEAR
from core.engine.game import Refused


@dataclass(frozen=True)
class CastBallot:
    clan: int


def claim(position: Position, side: int) -> int:
    """A clan's cities, and half of each vassal's, rounded down (R101)."""
    owners = list(position.owners.values())
    return owners.count(side) + sum(owners.count(vassal) // 2 for vassal in position.vassals_of(side))


def standing(board: Board, side: int) -> tuple[int, bool, int]:
    """What ranks the free clans after the last year: the claim in cities, then Kyoto, then elements."""
    position, army = board.position, board.position.clans[side].army
    holds_kyoto = position.owners[board.map.kyoto] == side
    return claim(position, side), holds_kyoto, len(army.elements) if army else 0


def shogun_after_winter(board: Board) -> tuple[int, ...]:
    position = board.position
    free = [side for side in position.in_play if position.clans[side].lord is None]
    holder = position.owners[board.map.kyoto]
    if holder is not None and holder in free and claim(position, holder) >= board.cities_to_win:
        return (holder,)
    if board.serial < board.settings.years * TURNS_A_YEAR:
        return ()
    best = max(standing(board, side) for side in free)
    return tuple(side for side in free if standing(board, side) == best)


def proclaim(context: CampaignContext, shogun: tuple[int, ...]) -> None:
    context.log("campaign.shogun", clans=tuple(map(context.name, shogun)), count=len(shogun))
    context.change(shogun=shogun, spoils=None, offers=(), evening=None, vacant=())
    context.begin_with_deadline("ballot")


def cast_ballot(context: CampaignContext, side: int, action: CastBallot) -> None:
    if action.clan == side or action.clan not in context.position.players:
        raise Refused("campaign.vote-for-another", "clan", "R70")
    context.change_secrets(side, ballot=action.clan)
    context.set_ready(side, True)


def count_ballots(context: CampaignContext) -> None:
    players = context.position.players
    votes = Counter(context.secrets[side].ballot for side in players)
    merit = {side: (votes[side], context.clan(side).honour) for side in players}
    spirit = tuple(side for side in players if merit[side] == max(merit.values()))
    for side in spirit:
        code = "campaign.spirit.won" if len(spirit) == 1 else "campaign.spirit.shared"
        context.log(code, side, count=votes[side], honour=merit[side][1])
    context.change(spirit=spirit, ballots=tuple((side, votes[side]) for side in players))
    context.begin("over")
