"""Starts campaigns, runs deeds in them, and keeps their rows in step with their states."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.models import RECORD, Campaign, Turn
from campaigns.rules import seats
from campaigns.rules.clock import next_due
from campaigns.rules.game import CAMPAIGN, Action
from campaigns.rules.state import State, View
from sengoku.accounts.models import Player, new_token
from sengoku.play import running
from sengoku.play.dice import Dice
from sengoku.play.game import Refused
from sengoku.play.running import Acted
from sengoku.play.seats import (
    close,
    sits_at,
    take_seat,
    vacate,
)


@transaction.atomic
def found(state: State, organiser: Player) -> Campaign:
    players = [organiser if seat == state.board.organiser else None for seat in range(len(state.secrets))]
    return Campaign.objects.create(game=running.start(CAMPAIGN, state, players))


def do(
    campaign_id: str, seat: int, deed: object, now: datetime | None = None, dice: Dice | None = None
) -> None:
    running.act(CAMPAIGN, campaign_id, seat, Action(now or timezone.now(), deed), dice=dice)


@transaction.atomic
def join(campaign: Campaign, seat: int, player: Player, now: datetime | None = None) -> None:
    do(campaign.pk, seat, seats.TakeClan(), now)
    # Asked only now that the game is locked.
    if sits_at(player, campaign.game):
        raise Refused("You already have a clan in this campaign.")
    take_seat(campaign.game.seats.get(number=seat), player)


def keep_up(acted: Acted[Any, Any], **signal: Any) -> None:
    """Runs inside each action's transaction, so the rows can never be half a turn behind."""
    if acted.game.kind != CAMPAIGN.kind:
        return
    before: View = acted.before
    after: View = acted.after
    if next_due(after.board) != next_due(before.board):
        Campaign.objects.filter(pk=acted.game.pk).update(due=next_due(after.board))
    for record in after.board.records:
        if record not in before.board.records:
            content = RECORD.dump_python(record, mode="json")
            Turn.objects.create(campaign_id=acted.game.pk, serial=record.serial, content=content)
    _reseat(acted)


def _reseat(acted: Acted[Action, View]) -> None:
    rows = acted.game.seats
    match acted.action.deed:
        case seats.ReplacePlayer(clan=clan):
            vacate(rows.get(number=clan))
            # The player who was removed still has the old link.
            Campaign.objects.filter(pk=acted.game.pk).update(invitation_key=new_token())
        case seats.Leave():
            vacate(rows.get(number=acted.seat))
        case seats.Depart(clan=clan):
            (close if acted.before.board.step == "ballot" else vacate)(rows.get(number=clan))
        case seats.SwitchClan(clan=clan):
            old = rows.get(number=acted.seat)
            assert old.player
            take_seat(rows.get(number=clan), old.player)
            vacate(old)
