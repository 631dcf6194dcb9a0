"""The club's page: its players, links and terms, and the organiser's powers."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from campaigns import services
from campaigns.forms.club import CLUB_FORMS, CorrectArmyForm
from campaigns.presenters.clans import rows
from campaigns.presenters.status import challenge_in_words, standing
from campaigns.presenters.terms import terms
from campaigns.rules.organiser import is_award
from campaigns.rules.seats import free_clans
from campaigns.views.front import invitation
from campaigns.views.playing import play
from campaigns.views.seating import Visit, as_player
from core.accounts.identity import current_player
from core.accounts.once import once
from core.engine.game import Refused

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
        "challenge": challenge_in_words(board),
        "standing": standing(visit.seen),
        "acts": [
            line
            for line in reversed(visit.log(kinds=ORGANISING))
            if line.kind != "honour" or is_award(line.text)
        ],
    }


@require_POST
@once
def delete(request: HttpRequest, id: str) -> HttpResponse:
    visit = as_player(request, id)
    if visit.seen.viewer != visit.board.organiser:
        raise Http404
    try:
        services.delete(id, current_player(request))
    except Refused as refusal:
        messages.error(request, refusal.reason)
        return redirect("campaigns:club", id)
    messages.success(request, f"{visit.board.name} is deleted.")
    return redirect("campaigns:index")


def correct_army(request: HttpRequest, visit: Visit, clan: int) -> HttpResponse:
    if visit.seen.viewer != visit.board.organiser or clan >= len(visit.seats):
        raise Http404

    def context_of(visit: Visit) -> dict[str, Any]:
        return {"tab": "club", "row": rows(visit.seen, visit.seats)[clan]}

    return play(
        request, visit, "campaigns/correct_army.html", lambda visit: ((CorrectArmyForm,), clan), context_of
    )
