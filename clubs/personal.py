"""A player's clubs, as their download, their deletion, a merge and the clean-up see them."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction

from clubs import hook, members
from clubs.locking import lock
from clubs.models import Club, Meeting, Member, Reply, Result, Title
from clubs.signals import meetings_changed
from core.accounts.models import Player
from core.engine.personal import Files, Writers, to_json
from core.fields import keys_to

MEETINGS_KEPT = timedelta(days=366)


def _memberships(player: Player) -> Files:
    """Leaves out the invitation and the calendar's address: the file must not be a way in."""
    found = [
        {
            "club": member.club.name,
            "name": member.name,
            "crest": member.crest,
            "organiser": member.is_organiser,
            "comes": member.comes,
            "discord_id": member.discord_id or None,
            "joined": member.joined,
            "replies": [
                {"meeting": reply.meeting.starts, "coming": reply.coming}
                for reply in member.replies.select_related("meeting").order_by("meeting__starts")
            ],
        }
        for member in player.memberships.select_related("club")
    ]
    if found:
        yield "clubs/memberships.json", to_json(found)


def _results(player: Player) -> Files:
    found = [
        {"club": each.club.name, "game": str(each.occasion or each.kind), "name": each.name}
        | {"clan": each.clan or None, "outcome": each.outcome, "played": each.played}
        for each in Result.objects.filter(player=player).select_related("club")
    ]
    if found:
        yield "clubs/results.json", to_json(found)


def _titles(player: Player) -> Files:
    fields = ("kind", "campaign_name", "clan", "name", "won")
    if found := list(Title.objects.filter(player=player).values(*fields)):
        yield "clubs/titles.json", to_json(found)


WRITERS: Writers = {Member: _memberships, Result: _results, Title: _titles}


def forget(player: Player) -> None:
    """Takes a player who is being deleted out of every club, and their name out of its history."""
    for member in player.memberships.order_by("club"):
        members.leave(member)
    for model in Result, Title:
        model.objects.filter(player=player).update(player=None, name="")


def merge(player: Player, guest: Player, **signal: Any) -> None:
    """Where both belong to one club, the player's membership takes in the guest's."""
    for club_id in guest.memberships.values_list("club", flat=True):
        # Only then are the guest's seats the player's.
        transaction.on_commit(partial(_announce, club_id), robust=True)
    for twin in guest.memberships.filter(club__members__player=player):
        kept = player.memberships.get(club=twin.club_id)
        Reply.objects.filter(member=twin, meeting__replies__member=kept).delete()
        for key in keys_to(Member):
            key.model._base_manager.filter(**{key.name: twin}).update(**{key.name: kept})
        kept.is_organiser |= twin.is_organiser
        kept.name, kept.discord_id = kept.name or twin.name, kept.discord_id or twin.discord_id
        kept.save()
        twin.delete()


@transaction.atomic
def _announce(club_id: str) -> None:
    if club := lock(club_id):
        meetings_changed.send(Club, club=club)


def catalogue_keys(player_id: int) -> Iterable[str]:
    """The club that was joined last comes first."""
    joined = Member.objects.filter(player=player_id).exclude(club__catalogue_key="").order_by("-id")
    return joined.values_list("club__catalogue_key", flat=True)


def clear(now: datetime) -> None:
    """Deletes meetings long past, and clubs that have neither members nor campaigns."""
    Meeting.objects.filter(starts__lt=now - MEETINGS_KEPT).delete()
    for club in Club.objects.filter(members=None):
        if not hook.campaigns.exist(club):
            club.delete()
