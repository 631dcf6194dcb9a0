"""Keeps a campaign's players in its club."""

from campaigns.rules.game import CAMPAIGN
from clubs import members
from clubs.models import Club
from core.engine import services as engine
from core.engine.models import Game


def found_club(game: Game) -> Club:
    """The club of a campaign that was started without one. It takes the campaign's name and time zone."""
    board = engine.view_of(CAMPAIGN, game, None).board
    seats = sorted(game.seats.select_related("player"), key=lambda seat: seat.side != board.organiser)
    organiser, *others = [(seat.player, seat.given_name) for seat in seats if seat.player]
    club = members.found(board.name, board.times.zone, *organiser)
    for player, name in others:
        members.join(club, player, name)
    return club
