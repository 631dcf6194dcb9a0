"""The club's page: its players, links and terms, and the organiser's powers."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from campaigns.forms.club import CLUB_FORMS, CorrectArmyForm
from campaigns.rules.seats import free_clans
from campaigns.shown.clans import rows
from campaigns.shown.status import standing
from campaigns.shown.terms import terms
from campaigns.views.front import invitation
from campaigns.views.playing import Forms, play
from campaigns.views.visiting import Visit
from sengoku.ui.links import link_to

# An award of honour is logged with the honour won in battle, and is told from it by its words.
ORGANISING = ("organiser", "organiser-vote", "seat", "honour")


def club(request: HttpRequest, visit: Visit) -> HttpResponse:
    def layout(visit: Visit) -> tuple[Forms, None, dict[str, Any]]:
        board = visit.board
        context = {
            "tab": "club",
            "rows": rows(visit.seen, visit.seats),
            "terms": terms(board, timezone.now()),
            "invitation": invitation(request, visit) if free_clans(board) else None,
            "spectators": link_to(request, reverse("campaigns:watch_front", args=[visit.game.spectator_key])),
            "votes": [tuple(map(board.clan_name, vote)) for vote in board.organiser_votes],
            "majority": len(board.position.players) // 2 + 1,
            "standing": standing(visit.seen),
            "acts": [
                line
                for line in reversed(visit.log(kinds=ORGANISING))
                if line.kind != "honour" or "from the organiser" in line.text
            ],
        }
        return CLUB_FORMS, None, context

    return play(request, visit, "campaigns/club.html", layout)


def correct_army(request: HttpRequest, visit: Visit, clan: int) -> HttpResponse:
    if visit.seen.viewer != visit.board.organiser or clan >= len(visit.seats):
        raise Http404

    def layout(visit: Visit) -> tuple[Forms, int, dict[str, Any]]:
        return (CorrectArmyForm,), clan, {"tab": "club", "row": rows(visit.seen, visit.seats)[clan]}

    return play(request, visit, "campaigns/correct_army.html", layout)
