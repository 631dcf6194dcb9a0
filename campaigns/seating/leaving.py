"""What a member takes with them out of the club's campaigns, running or over."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns import services
from campaigns.rules.stand_ins import DropStandIn
from campaigns.seating.models import StandIn
from clubs.letters.models import Copy
from clubs.models import Member
from core.accounts.models import Player
from core.engine.game import Refused
from core.engine.models import Game
from core.engine.seats import locked_game, tell_everyone


def on_member_leaving(member: Member, **signal: Any) -> None:
    player = member.player
    for game in Game.objects.filter(campaign__club=member.club_id):
        _step_down(game.pk, player.stand_ins.all())
        game.letters.filter(author=player).delete()
        Copy.objects.filter(game=game, player=player).delete()
        # Everyone, whatever was there, so that the signal says nothing of private letters.
        tell_everyone(game)


def on_merge(player: Player, guest: Player, **signal: Any) -> None:
    """Whoever was named as a stand-in may turn out to be the enemy, or the judge."""
    for named, other in (player, guest), (guest, player):
        in_it = Q(game__seats__player=other) | Q(game__stand_ins__player=other, game__stand_ins__is_open=True)
        for row in named.stand_ins.filter(in_it, is_open=True).distinct():
            # A merge holds the players, and games are locked before those.
            rows = player.stand_ins.filter(pk=row.pk)
            transaction.on_commit(partial(_step_down, row.game_id, rows), robust=True)


@transaction.atomic
def _step_down(game_id: str, rows: QuerySet[StandIn]) -> None:
    rows = rows.filter(game=locked_game(game_id))
    for row in rows.filter(is_open=True):
        with suppress(Refused):  # Their report stands, and the clan's own player answers for it.
            services.act(game_id, row.side, DropStandIn(row.number))
    rows.delete()
