"""Starts campaigns, runs actions in them, and keeps their rows in step with their states."""

from datetime import datetime
from itertools import chain
from typing import Any

from django.db import transaction

from campaigns.membership import found_club
from campaigns.models import RECORD, Campaign, Turn, layout_of
from campaigns.rules import seats
from campaigns.rules.clock import ClockWentBack, next_tick
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Battle, Board, State, View
from campaigns.seating import rows
from clubs import members
from clubs.models import Club
from core.accounts.models import Player, new_token
from core.engine import live
from core.engine import services as engine
from core.engine.game import Refused
from core.engine.models import Game
from core.engine.seats import locked_game, name_seat, sits_at, take_seat
from core.engine.services import Acted


@transaction.atomic
def start(state: State, organiser: Player, name: str | None = None, club: Club | None = None) -> Campaign:
    """Without a club, the campaign founds one."""
    players = [organiser if side == state.board.organiser else None for side in range(len(state.secrets))]
    game = engine.start(CAMPAIGN, state, players)
    name_seat(game.sides[state.board.organiser][0], organiser.name if name is None else name)
    campaign = Campaign.objects.create(game=game, club=club or found_club(game))
    if club:
        members.join(club, organiser, name)
    layout_of(campaign.pk, state.board.map)  # Now, so that no player waits for it.
    return campaign


@transaction.atomic
def delete(campaign_id: str, organiser: Player) -> None:
    game = locked_game(campaign_id)
    board = board_of(game)
    if not game.seats.filter(side=board.organiser, player=organiser).exists():
        raise Refused("campaign.only-organiser-deletes")
    if board.step != "gathering":
        raise Refused("campaign.too-late-to-delete")
    # Not the organiser's own page, whose refresh would race the answer to this request.
    others = game.seats.exclude(player=organiser)
    live.signal(game.pk, [*(seat.listener for seat in others), None])
    game.delete()


def act(campaign_id: str, side: int, action: object, now: datetime | None = None) -> None:
    engine.act(CAMPAIGN, campaign_id, side, action, now=now)


def board_of(game: Game) -> Board:
    return engine.view_of(CAMPAIGN, game, None).board


def battles_of(campaign_id: str, board: Board, serial: int) -> tuple[Battle, ...]:
    """A turn's battles as they stand, or as the turn left them."""
    if serial == board.serial and board.battles:
        return board.battles
    stored = (turn.record for turn in Turn.objects.filter(campaign=campaign_id, serial=serial))
    return next((each.battles for each in chain(board.records, stored) if each.serial == serial), ())


@transaction.atomic
def join(campaign: Campaign, side: int, player: Player, name: str | None = None) -> None:
    game = locked_game(campaign.pk)
    if side not in seats.free_clans(board_of(game)):
        raise Refused("campaign.clan-not-free", "clan")
    _check_newcomer(game, player)
    seat = game.sides[side][0]
    take_seat(seat, player)
    name_seat(seat, player.name if name is None else name)
    engine.run_action(CAMPAIGN, game, side, seats.TakeClan())
    campaign.game.forget_seats()
    members.join(campaign.club, player, name)


@transaction.atomic
def add_partner(campaign_id: str, side: int, player: Player, name: str | None = None) -> None:
    """Seats a second player, to whom the clan's own has agreed."""
    game = locked_game(campaign_id)
    if not seats.can_share(board_of(game), side):
        raise Refused("campaign.cannot-share")
    _check_newcomer(game, player)
    rows.renew_link(game.sides[side][0])
    name_seat(rows.add_seat(game, side, player.pk), player.name if name is None else name)
    engine.run_action(CAMPAIGN, game, side, seats.TakePartner())
    members.join(game.campaign.club, player, name)


def _check_newcomer(game: Game, player: Player) -> None:
    if sits_at(player, game):
        raise Refused("campaign.already-playing")
    if player.stand_ins.filter(game=game, is_open=True).exists():
        raise Refused("campaign.standing-in")


def sync_rows(acted: Acted[Any, View], **signal: Any) -> None:
    """Updates the deadline, the chronicle and the seats, inside the transaction of each action."""
    if acted.game.kind != CAMPAIGN.kind:
        return
    before, after = acted.before.board, acted.after.board
    due = next_tick(after)
    if due != next_tick(before) or isinstance(acted.action, ClockWentBack):
        Campaign.objects.filter(pk=acted.game.pk).update(due=due, due_set=due and acted.now)
    for record in after.records:
        if record not in before.records:
            content = RECORD.dump_python(record, mode="json")
            Turn.objects.create(campaign_id=acted.game.pk, serial=record.serial, content=content)
    if isinstance(acted.action, seats.ReplacePlayer | seats.RemovePartner):
        # The player who was removed still has the old link.
        Campaign.objects.filter(pk=acted.game.pk).update(invitation_key=new_token())
    rows.follow(acted)
