"""Functions for the templates that say who plays."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from campaigns import services
from campaigns.presenters.page import CampaignPage
from campaigns.rules.seats import can_share
from campaigns.rules.stand_ins import unsettled
from campaigns.seating import people
from campaigns.seating.models import StandIn
from core.accounts.identity import find_player
from core.ui.jinja import template_global
from core.ui.links import Link, link_to


@template_global
def partner_link(request: HttpRequest, page: CampaignPage) -> Link | None:
    if page.seat is None or not can_share(page.board, page.side):
        return None
    return link_to(request, reverse("campaigns:share", args=[page.seat.invitation_key]))


@template_global
def stand_ins_at(page: CampaignPage, serial: int, number: int) -> list[StandIn]:
    rows = page.game.stand_ins.filter(serial=serial, number=number)
    return list(rows.select_related("player").order_by("side"))


@template_global
def battles_to_stand_in(request: HttpRequest, page: CampaignPage | None = None) -> list[dict[str, Any]]:
    """The open battles in which the visitor is a stand-in, in that page's campaign or in any."""
    if page and not any(battle.stand_ins for battle in unsettled(page.board)):
        return []
    rows = StandIn.objects.filter(player=find_player(request), is_open=True).order_by("pk")
    found = []
    for row in rows.filter(game=page.game) if page else rows:
        board = page.board if page else services.board_of(row.game)
        if battle := people.battle_at(board, unsettled(board), row.serial, row.number):
            url = reverse("campaigns:battle", args=[row.game_id, row.serial, row.number])
            found.append({"url": url, "clan": board.clan_name(row.side), "city": battle.city})
    return found
