"""The season that follows a finished campaign: the same club, members, clans and terms."""

import re

from django.db import transaction
from django.urls import reverse

from campaigns import services
from campaigns.forms.setup import NAME_LENGTH
from campaigns.models import Campaign
from campaigns.notices.topic import topic_of
from campaigns.rules.gathering import new_campaign
from core.accounts.models import Player
from core.engine import live
from core.engine.game import Refused
from core.engine.models import Rematch
from core.engine.seats import locked_game
from core.notices import posts
from core.notices.models import Notice, Subscription, Webhook
from core.text.messages import Message


def next_name(name: str) -> str:
    """A name that ends in a number counts on, and any other gains a 2."""
    found = re.fullmatch(r"(.*?)( ?)(\d{1,9})", name)
    stem, ending = (found[1], f"{found[2]}{int(found[3]) + 1}") if found else (name, " 2")
    return stem[: NAME_LENGTH - len(ending)] + ending


@transaction.atomic
def follow(campaign_id: str, player: Player) -> Campaign:
    """There is one next season, whoever asks and however often."""
    game = locked_game(campaign_id)
    board, club = services.board_of(game), game.campaign.club
    if board.step != "over":
        raise Refused("campaign.season.not-over")
    members = set(club.members.values_list("player", flat=True))
    # One seat each, though an account that took over a guest may have had two.
    seats = {seat.player: seat for seat in game.seated[::-1] if seat.player and seat.player_id in members}
    if player not in seats:
        raise Refused("campaign.season.not-a-member")
    if known := Rematch.objects.filter(earlier=game).first():
        return Campaign.objects.get(pk=known.game_id)

    sides = {seat.side for seat in seats.values()}
    organiser = board.organiser if board.organiser in sides else seats[player].side
    first, *others = sorted(seats, key=lambda each: (seats[each].side != organiser, seats[each].number))
    name = next_name(board.name)
    state = new_campaign(name, board.map, board.settings, board.times, organiser)
    campaign, taken = services.start(state, first, seats[first].given_name, club), {organiser}
    for member in others:
        seat = seats[member]
        if seat.side in taken:
            services.add_partner(campaign.pk, seat.side, member, seat.given_name)
        else:
            services.join(campaign, seat.side, member, seat.given_name)
        taken.add(seat.side)
    Rematch.objects.create(earlier=game, game=campaign.game, asked_by=seats[player].side)
    _carry_notices(campaign_id, campaign, name, player)
    live.signal(game.pk, [seat.listener for seat in game.seated])
    return campaign


def _carry_notices(earlier_id: str, campaign: Campaign, name: str, asker: Player) -> None:
    """The mail and the Discord channel that followed the last season follow this one, and announce it."""
    earlier, topic = topic_of(earlier_id), topic_of(campaign.pk)
    for old in Subscription.objects.filter(topic=earlier, confirmed=True, player__seats__game=campaign.game):
        kept = {name: getattr(old, name) for name in ("player_id", "address", "origin", "language")}
        new = Subscription.objects.create(topic=topic, confirmed=True, **kept)
        if old.player_id != asker.pk:
            new.mails.create()
    if webhook := Webhook.objects.filter(topic=earlier).exclude(path="").first():
        Webhook.objects.create(topic=topic, path=webhook.path, origin=webhook.origin)
        path = reverse("campaigns:game", args=[campaign.pk])
        posts.queue(topic, Notice(name, (Message("campaign.season.gathers"),), path))
