"""Retreats, made after all the battles (R54)."""

from campaigns.rules.cities import lift_sieges, put_out
from campaigns.rules.context import CampaignContext
from campaigns.rules.leaders import destroy
from campaigns.rules.position import March
from campaigns.rules.state import Board
from core.text.messages import Message


def refuges(board: Board, side: int) -> list[str]:
    """Where an army could retreat, nearest its capital first. R54a: a retreating army blocks nobody."""
    position = board.position
    cities = [
        city
        for city in board.map.neighbours[position.armies[side].city]
        if position.friendly(side, city) and set(position.enemies_in(side, city)) <= set(board.retreating)
    ]
    return sorted(cities, key=board.map.marches_from(board.capital(side)).__getitem__)


def retreat_options(board: Board, side: int) -> list[str]:
    """An army retreats the way that it came if that is open, and otherwise to any refuge."""
    cities, came_from = refuges(board, side), board.position.armies[side].came_from
    return [came_from] if came_from and came_from in cities else cities


def retreat(context: CampaignContext) -> None:
    falling: set[int] = set()
    beaten = [side for side in sorted(context.board.retreating) if context.clan(side).army]
    for side in context.rank(beaten, Message("campaign.retreat-order")):
        army, cities = context.army(side), retreat_options(context.board, side)
        wanted = (context.secrets[side].preferences.retreat, *cities)
        if city := next((city for city in wanted if city in cities), None):
            context.change_army(side, city=city, arrived=context.board.serial)
            context.change(marches=(*context.board.marches, March(side, army.city, city, "retreat")))
            context.log("campaign.retreat", side, origin=army.city, city=city)
        else:
            context.log("campaign.destroyed.no-retreat", side, city=army.city)
            falling |= destroy(context, side)
        context.change(retreating=tuple(other for other in context.board.retreating if other != side))
    context.change(retreating=())
    put_out(context, falling)
    lift_sieges(context)
