"""The results of games between members, and each member's record."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.db.models import Count, Exists, Max, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.companion.rules.game import BATTLE
from battles.models import Sequel
from battles.sonae.rules.game import SONAE
from clubs.models import Club, Member, Result
from core.engine import services
from core.engine.game_type import game_types, type_of
from core.engine.models import Game, Seat
from core.text.messages import listed
from pregame.rules.game import PREGAME

# Each has two sides, and a board whose `result` names the winner.
KINDS = (PREGAME.kind, BATTLE.kind, SONAE.kind)
# A game that was begun longer ago and never finished is not called under way.
FRESH = timedelta(days=30)


@dataclass(frozen=True)
class Played:
    """A line of a list of games. Only one of its own players is given its address."""

    headline: str
    occasion: str
    at: datetime | None  # None while it is under way.
    url: str = ""


def outcome_for(side: int, winner: int | None) -> str:
    return {side: Result.Outcome.WON, None: Result.Outcome.DRAWN}.get(winner, Result.Outcome.LOST)


def on_action(acted: services.Acted[Any, Any], **signal: Any) -> None:
    if acted.game.kind in KINDS:
        is_over = type_of(acted.game).rules.is_over
        if is_over(acted.after) and not is_over(acted.before) and acted.after.board.result:
            _record(acted.game, acted.after.board.result.winner)


def on_stop(game: Game, **signal: Any) -> None:
    if game.kind in KINDS and game.conceded and game.abandoned_by is not None:
        _record(game, 1 - game.abandoned_by)


def tallies(club: Club) -> dict[int, Counter[str]]:
    """How many games each player has won, drawn and lost."""
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for player, outcome, count in (
        club.results.order_by().values_list("player", "outcome").annotate(Count("id"))
    ):
        found[player][outcome] = count
    return found


def finished(club: Club, reader: Member, most: int, of: Member | None = None) -> list[Played]:
    """The club's latest games, or one member's."""
    rows = club.results.filter(player=of.player_id) if of else club.results.all()
    keys = [key for key, at in rows.values_list("key").annotate(at=Max("played")).order_by("-at")[:most]]
    own = set(Seat.objects.filter(player=reader.player_id, game__in=keys).values_list("game", flat=True))
    games = groupby(club.results.filter(key__in=keys), lambda result: result.key)
    return [_played(list(results), key in own) for key, results in games]


def under_way(club: Club, reader: Member, most: int) -> list[Played]:
    players = club.members.values("player")
    seats = Seat.objects.filter(game=OuterRef("pk")).exclude(player=None)
    games = Game.objects.filter(
        Exists(seats.filter(side=0)),
        Exists(seats.filter(side=1)),
        ~Exists(seats.exclude(player__in=players)),
        ~Exists(club.results.filter(key=OuterRef("pk"))),
        pk__in=Seat.objects.filter(player__in=players).values("game"),
        kind__in=KINDS,
        abandoned_by=None,
        one_device=False,
        sequel_of=None,
        created__gte=max(timezone.now() - FRESH, club.created),
    )
    found = []
    for game in games.order_by("-created")[:most]:
        page = type_of(game).present(game, None)
        if not page.ended and _stands_alone(game):
            headline = _("%(first)s against %(second)s") % {
                "first": page.full_names[0],
                "second": page.full_names[1],
            }
            plays = any(seat.player_id == reader.player_id for seat in game.seated)
            found.append(Played(headline, str(type_of(game).title), None, _url(game.kind, game.pk) * plays))
    return found


def _record(game: Game, winner: int | None) -> None:
    seats = list(game.seats.exclude(player=None).select_related("player"))
    players = {seat.player_id for seat in seats}
    if len(players) < 2 or len({seat.side for seat in seats}) < 2:
        return
    shared = Member.objects.filter(player__in=players).order_by().values("club").annotate(count=Count("id"))
    clubs = list(shared.filter(count=len(players)).values_list("club", flat=True))
    if not clubs or not _stands_alone(game):
        return
    facts = {"key": game.pk, "kind": game.kind, "played": timezone.now()}
    Result.objects.filter(club__in=clubs, key=game.pk).delete()
    Result.objects.bulk_create(
        Result(
            club_id=club,
            side=seat.side,
            outcome=outcome_for(seat.side, winner),
            player=seat.player,
            name=seat.given_name,
            **facts,
        )
        for club in clubs
        for seat in seats
    )


def _stands_alone(game: Game) -> bool:
    """A battle counts through its pregame, and a campaign's pregame through its campaign."""
    if game.kind == PREGAME.kind:
        return services.view_of(PREGAME, game, None).board.terms.occasion is None
    return not Sequel.objects.filter(battle=game).exists()


def _played(results: Sequence[Result], is_own: bool) -> Played:
    head = results[0]
    first, second = (listed([each.who for each in results if each.side == side]) for side in (0, 1))
    if head.outcome == Result.Outcome.DRAWN:
        headline = _("%(first)s drew with %(second)s") % {"first": first, "second": second}
    else:
        winner, loser = (first, second) if head.outcome == Result.Outcome.WON else (second, first)
        headline = _("%(winner)s beat %(loser)s") % {"winner": winner, "loser": loser}
    title = next(each.title for each in game_types() if each.kind == head.kind)
    return Played(
        headline, str(head.occasion or title), head.played, _url(head.kind, head.key) if is_own else ""
    )


def _url(kind: str, game_id: str) -> str:
    namespace = next(each.namespace for each in game_types() if each.kind == kind)
    return reverse(f"{namespace}:game", args=[game_id])
