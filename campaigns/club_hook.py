"""The campaigns' part of a club's page, and what becomes of them as members go."""

from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.game_type import CAMPAIGN_TYPE
from campaigns.models import Campaign, Replaced
from campaigns.personal import CampaignParticipation
from campaigns.presenters.agenda import agenda
from campaigns.presenters.page import CampaignPage
from campaigns.rules import seats
from campaigns.rules.state import Board, View
from campaigns.rules.victory import standing
from campaigns.seating import people, rows
from clubs import members
from clubs.hook import Listing, Plan
from clubs.models import Club, Member
from core.accounts.models import new_token
from core.engine.models import Game
from core.engine.seats import tell_everyone
from core.engine.services import Acted
from core.text.messages import listed


class ClubCampaigns:
    def exist(self, club: Club) -> bool:
        return club.campaigns.exists()

    def lock(self, club_id: str) -> None:
        list(_games(club_id).select_for_update(no_key=True, of=["self"]).values_list("pk"))

    def listings(self, club: Club, reader: Member | None) -> list[Listing]:
        return [_listing(game, reader) for game in _games(club.pk).select_related("campaign").reverse()]

    def new_url(self, club: Club) -> str:
        return reverse("campaigns:new", query={"club": club.pk})

    def cost_of_leaving(self, member: Member) -> list[str]:
        return [_cost(part) for part in _parts(member)]

    def renew_invitations(self, club: Club) -> None:
        for campaign in club.campaigns.all():
            Campaign.objects.filter(pk=campaign.pk).update(invitation_key=new_token())
            for seat in campaign.game.seats.all():
                rows.renew_link(seat)
            tell_everyone(campaign.game)


def give_up_clans(member: Member, **signal: Any) -> None:
    for part in _parts(member):
        if part.others:
            part.leave()
        else:
            tell_everyone(part.game)
            part.game.delete()


def note_replaced(acted: Acted[Any, View], **signal: Any) -> None:
    """A replaced player stays a member, but must not come straight back by the club's page or its link."""
    match acted.action:
        case seats.ReplacePlayer(clan=clan):
            players = [seat.player_id for seat in people.players_of(acted.game, acted.before.board, clan)]
        case seats.RemovePartner(player=player):
            players = [player]
        case _:
            return
    club = Club.objects.get(campaigns=acted.game.pk)
    for member in club.members.filter(player__in=players):
        Replaced.objects.create(campaign_id=acted.game.pk, member=member)
    members.renew_invitation(club)


def on_delete(instance: Campaign, **signal: Any) -> None:
    members.drop_if_unused(instance.club_id)


def _games(club_id: str) -> QuerySet[Game]:
    return Game.objects.filter(campaign__club=club_id).order_by("created", "pk")


def _parts(member: Member) -> list[CampaignParticipation]:
    """The member's part in each of the club's campaigns that is not over."""
    games = _games(member.club_id).filter(pk__in=member.player.seats.values("game"))
    pages = [CAMPAIGN_TYPE.present(game, None) for game in games]
    return [CampaignParticipation(page, member.player) for page in pages if not page.ended]


def _cost(part: CampaignParticipation) -> str:
    names = {"campaign": part.name, "clans": listed(part.clan_names)}
    if not part.others:
        return _("%(campaign)s is deleted, since nobody else plays in it.") % names
    if not part.clan_names:
        return _("In %(campaign)s, the clan that was left with a deputy passes to the computer.") % names
    if part.partners:
        return _("In %(campaign)s, the other player of %(clans)s carries on.") % names
    return _("In %(campaign)s, %(clans)s is given up, and its secrets are cleared.") % names


def _listing(game: Game, reader: Member | None) -> Listing:
    """Everything is read as a spectator. Only a member is given a link."""
    page = CAMPAIGN_TYPE.present(game, None)
    board, campaign = page.board, game.campaign
    facts = (board.name, str(page.stage), _status(page), page.ended)
    if not reader:
        return Listing(*facts)
    if any(seat.player_id == reader.player_id for seat in game.seated):
        url = reverse("campaigns:game", args=[game.pk])
        return Listing(*facts, url, plan=_plan(board, reader, url))
    may_join = seats.free_clans(board) and not campaign.replaced.filter(member=reader).exists()
    join_url = reverse("campaigns:invitation", args=[campaign.invitation_key]) if may_join else ""
    return Listing(*facts, page.watch_url, join_url, _plan(board, reader, page.watch_url))


def _status(page: CampaignPage) -> str:
    board = page.board
    if board.shogun:
        return _("Shogun: %(clans)s") % {"clans": listed([board.clan_name(side) for side in board.shogun])}
    if not board.serial:
        counts = {"taken": len(board.seated), "clans": len(board.position.clans)}
        return _("Clans taken: %(taken)s of %(clans)s") % counts
    standings = {side: standing(board, side) for side in board.position.in_play}
    leaders = [board.clan_name(side) for side, each in standings.items() if each == max(standings.values())]
    return (
        _("In the lead: %(clans)s") % {"clans": listed(leaders)}
        if len(leaders) < 3
        else _("Nobody leads yet")
    )


def _plan(board: Board, reader: Member, home: str) -> Plan | None:
    found = agenda(board, reader.player_id, timezone.now())
    if not found or not found.start:
        return None
    lines = [(str(item.text), home + item.path if item.path else "") for item in found.items]
    return Plan(found.start, str(found.heading), lines)
