"""Starts campaigns, runs actions in them, and keeps their rows in step with their states."""

from datetime import datetime
from itertools import chain
from typing import Any

from django.db import transaction

from campaigns.models import RECORD, Campaign, Turn, layout_of
from campaigns.rules import seats
from campaigns.rules.clock import ClockWentBack, next_tick
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Battle, Board, State, View
from core.accounts.models import Player, new_token
from core.engine import live
from core.engine import services as engine
from core.engine.game import Refused
from core.engine.models import Game
from core.engine.seats import close, locked_game, name_seat, sits_at, take_seat, vacate
from core.engine.services import Acted


@transaction.atomic
def start(state: State, organiser: Player, name: str | None = None) -> Campaign:
    players = [organiser if side == state.board.organiser else None for side in range(len(state.secrets))]
    campaign = Campaign.objects.create(game=engine.start(CAMPAIGN, state, players))
    name_seat(campaign.game.sides[state.board.organiser][0], organiser.name if name is None else name)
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
    others = game.seats.exclude(side=board.organiser)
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
    act(campaign.pk, side, seats.TakeClan())
    # Asked only now that the game is locked.
    if sits_at(player, campaign.game):
        raise Refused("campaign.already-playing")
    seat = campaign.game.seats.filter(side=side)[0]
    take_seat(seat, player)
    name_seat(seat, player.name if name is None else name)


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
    _reseat(acted)


def _reseat(acted: Acted[Any, View]) -> None:
    match acted.action:
        case seats.ReplacePlayer(clan=leaving):
            # The player who was removed still has the old link.
            Campaign.objects.filter(pk=acted.game.pk).update(invitation_key=new_token())
        case seats.Leave():
            leaving = acted.side
        case seats.Depart():
            leaving = acted.action.clan
        case seats.SwitchClan(clan=clan):
            leaving, sides = acted.side, acted.game.sides
            for old, new in zip(sides[leaving], sides[clan], strict=False):
                if old.player:
                    take_seat(new, old.player)
                    name_seat(new, old.name)
        case _:
            return
    for seat in acted.game.seats.filter(side=leaving):
        # Only a deleted player leaves during the ballot, and nobody takes their place.
        (close if acted.before.board.step == "ballot" else vacate)(seat)
