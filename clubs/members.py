"""Founding, joining and leaving a club. While it has members, one of them is an organiser."""

from django.db import transaction

from clubs import hook
from clubs.crests import least_used
from clubs.locking import lock
from clubs.models import TITLE_LENGTH, Club, Member
from clubs.signals import meetings_changed, member_leaving
from core.accounts.models import Player, new_token

MOST_MEMBERS = 200


@transaction.atomic
def found(name: str, zone: str, organiser: Player, organiser_name: str | None = None) -> Club:
    club = Club.objects.create(name=name[:TITLE_LENGTH], zone=zone)
    own_name = organiser.name if organiser_name is None else organiser_name
    club.members.create(player=organiser, name=own_name, is_organiser=True)
    return club


@transaction.atomic
def join(club: Club, player: Player, name: str | None = None, comes: str = Member.Comes.ALWAYS) -> Member:
    """Whoever is a member already stays as they are."""
    defaults = {
        "name": player.name if name is None else name,
        "comes": comes,
        "crest": lambda: least_used(club.members.values_list("crest", flat=True)),
        "is_organiser": lambda: not club.members.exists(),
    }
    member, is_new = club.members.get_or_create(defaults=defaults, player=player)
    if is_new:
        meetings_changed.send(Club, club=club)
    return member


def is_sole_organiser(member: Member) -> bool:
    return member.is_organiser and not member.club.members.filter(is_organiser=True).exclude(pk=member.pk)


def successor(member: Member) -> Member | None:
    """Who becomes an organiser if this member leaves: the longest-standing, if they are the only one."""
    return member.club.members.exclude(pk=member.pk).first() if is_sole_organiser(member) else None


@transaction.atomic
def leave(leaving: Member) -> None:
    """Their clans are given up, and what they wrote goes. Results and titles stay."""
    club = lock(leaving.club_id)
    if not club or not (member := club.members.filter(pk=leaving.pk).first()):
        return
    if heir := successor(member):
        club.members.filter(pk=heir.pk).update(is_organiser=True)
    member_leaving.send(Club, member=member)
    Member.objects.filter(pk=member.pk).delete()
    if club.members.exists():
        meetings_changed.send(Club, club=club)
    else:
        _close(club)


@transaction.atomic
def remove(member: Member) -> None:
    """Every invitation changes, since they may still have the links."""
    leave(member)
    renew_invitation(member.club)
    hook.campaigns.renew_invitations(member.club)


def renew_invitation(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(invitation_key=new_token())


def drop_if_unused(club_id: str) -> None:
    """Runs when a campaign is deleted. A club that was only ever that campaign's goes with it."""
    club = Club.objects.filter(pk=club_id, is_silent=True).first()
    if club and not hook.campaigns.exist(club) and not club.titles.exists() and not club.meetings.exists():
        club.delete()


def _close(club: Club) -> None:
    """Former members still read its finished campaigns, so those keep an empty club that nobody can find."""
    if not hook.campaigns.exist(club):
        Club.objects.filter(pk=club.pk).delete()
        return
    for rows in club.meetings, club.series, club.titles, club.results:
        rows.all().delete()
    shut = {"is_open": False, "is_silent": True, "catalogue_key": "", "invitation_key": new_token()}
    Club.objects.filter(pk=club.pk).update(**shut)
