"""The map, with whatever the turn asks of the viewer; and the clans."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from campaigns.drawing import scene
from campaigns.forms import club, turn
from campaigns.presenters import clans as shown_clans
from campaigns.presenters import outlook
from campaigns.presenters.status import battle_status, challenge_in_words, standing
from campaigns.presenters.terms import terms
from campaigns.rules import reports
from campaigns.rules.times import turn_name
from campaigns.views.playing import play
from campaigns.views.seating import Visit
from core.ui.links import Link, link_to

TURN_FORMS = (
    turn.MusterForm,
    turn.BeginForm,
    club.SwitchForm,
    club.StayOnForm,
    turn.MarchForm,
    turn.OrderForm,
    turn.NinjaForm,
    turn.WinterForm,
    turn.SpoilsForm,
    turn.BallotForm,
)
ALLIANCE_FORMS = (club.OfferForm, club.EndAllianceForm)


def front(request: HttpRequest, visit: Visit) -> HttpResponse:
    return play(
        request, visit, "campaigns/front.html", lambda visit: (TURN_FORMS, None), partial(_front, request)
    )


def _front(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    board, seen = visit.board, visit.seen
    battles = [
        {
            "battle": battle,
            "clans": [(seat, board.clan_name(seat)) for seat in battle.sides],
            "status": battle_status(board, battle),
            "yours": not battle.outcome and seen.viewer in reports.awaited(board, battle),
        }
        for battle in board.battles
    ]
    last = board.serial - 1
    # The page already says when the turn is due.
    news = [line for line in visit.log(last, board.serial) if line.kind != "turn"]
    context = {
        "tab": "map",
        "sight": scene.live(seen, visit.layout),
        "standing": standing(seen),
        "rows": shown_clans.rows(seen, visit.seats),
        "warnings": outlook.warnings(seen),
        "destinations": outlook.destinations(seen) if board.step == "orders" else [],
        "offers": [board.clan_name(one) for one, other in board.offers if other == seen.viewer],
        "battles": battles,
        "challenge": challenge_in_words(board),
        "has_orders": board.step == "orders" and outlook.has_orders(seen),
        "this_turn": [line for line in news if line.chapter == board.serial],
        "last_turn": last >= 0
        and {
            "serial": last,
            "name": turn_name(last),
            "lines": [line for line in news if line.chapter == last],
        },
        "ledger": visit.log(kinds=["honour"]) if board.step == "ballot" else [],
    }
    if board.step == "gathering":
        context |= {"invitation": invitation(request, visit), "terms": terms(board, timezone.now())}
    return context


def clans(request: HttpRequest, visit: Visit) -> HttpResponse:
    return play(request, visit, "campaigns/clans.html", lambda visit: (ALLIANCE_FORMS, None), _clans)


def _clans(visit: Visit) -> dict[str, Any]:
    return {
        "tab": "clans",
        "rows": shown_clans.rows(visit.seen, visit.seats),
        "relations": shown_clans.relations(visit.seen),
    }


def invitation(request: HttpRequest, visit: Visit) -> Link | None:
    """Only the organiser has it, and so decides who may join."""
    if visit.seen.viewer != visit.board.organiser:
        return None
    return link_to(request, reverse("campaigns:invitation", args=[visit.game.campaign.invitation_key]))
