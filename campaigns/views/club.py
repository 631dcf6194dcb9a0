"""The club's page: its players, links and terms, and the organiser's powers."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.forms.club import CLUB_FORMS, CorrectArmyForm
from campaigns.rules.organiser import is_award
from campaigns.rules.seats import free_clans
from campaigns.shown.clans import rows
from campaigns.shown.status import standing
from campaigns.shown.terms import terms
from campaigns.views.front import invitation
from campaigns.views.playing import play
from campaigns.views.seating import Visit

ORGANISING = ("organiser", "organiser-vote", "seat", "honour")


def club(request: HttpRequest, visit: Visit) -> HttpResponse:
    return play(
        request, visit, "campaigns/club.html", lambda visit: (CLUB_FORMS, None), partial(_club, request)
    )


def _club(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    board = visit.board
    return {
        "tab": "club",
        "rows": rows(visit.seen, visit.seats),
        "terms": terms(board, timezone.now()),
        "invitation": invitation(request, visit) if free_clans(board) else None,
        "spectators": visit.spectators_link(request, "campaigns:watch_front"),
        "votes": [tuple(map(board.clan_name, vote)) for vote in board.organiser_votes],
        "majority": len(board.position.players) // 2 + 1,
        "standing": standing(visit.seen),
        "acts": [
            line
            for line in reversed(visit.log(kinds=ORGANISING))
            if line.kind != "honour" or is_award(line.text)
        ],
    }


def correct_army(request: HttpRequest, visit: Visit, clan: int) -> HttpResponse:
    if visit.seen.viewer != visit.board.organiser or clan >= len(visit.seats):
        raise Http404

    def context_of(visit: Visit) -> dict[str, Any]:
        return {"tab": "club", "row": rows(visit.seen, visit.seats)[clan]}

    return play(
        request, visit, "campaigns/correct_army.html", lambda visit: ((CorrectArmyForm,), clan), context_of
    )
