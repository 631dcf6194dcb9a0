"""Finds the page of somebody who may be a deputy or a stand-in."""

from django.http import HttpRequest

from campaigns.presenters.page import CampaignPage, StandInPage
from campaigns.rules.game import CAMPAIGN
from core.accounts.identity import current_player
from core.engine.models import Game
from core.engine.seats import game_of, locked_game
from core.offline.device import wants_copy

# In the session: the campaign in which this browser is shown the clan that its player is deputy for.
AS_DEPUTY = "as_deputy"


def page_for(request: HttpRequest, game_id: str, lock: bool) -> CampaignPage:
    """A stand-in is let in only at the addresses of their own battle."""
    player, parts = current_player(request), request.resolver_match.kwargs if request.resolver_match else {}
    if "number" in parts and "serial" in parts:
        rows = player.stand_ins.filter(game=game_id, serial=parts["serial"], number=parts["number"])
        # Asked again under the lock, since they may have been dropped meanwhile.
        game = locked_game(game_id) if lock and rows.exists() else None
        if row := rows.first():
            return StandInPage(CAMPAIGN, "campaigns", game or row.game, player, wants_copy(request), row)
    game = game_of(player, Game.objects.filter(kind=CAMPAIGN.kind), game_id, lock)
    as_deputy = request.session.get(AS_DEPUTY) == game_id
    return CampaignPage(CAMPAIGN, "campaigns", game, player, wants_copy(request), as_deputy=as_deputy)
