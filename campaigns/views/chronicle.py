"""What has happened so far, to read, print or take away."""

from dataclasses import dataclass, replace
from importlib import resources
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns import export
from campaigns.drawing import scene
from campaigns.drawing.chart import cities_held
from campaigns.models import Turn
from campaigns.rules.map import japan
from campaigns.rules.position import Clan
from campaigns.rules.state import Board, Record
from campaigns.rules.times import TURNS_A_YEAR, turn_name, year_and_turn
from campaigns.rules.victory import standing
from campaigns.views.framing import routes, show
from campaigns.views.seating import Visit
from core.accounts.access import open_to_all


@dataclass(frozen=True)
class Standing:
    place: int
    seat: int
    name: str
    clan: Clan
    cities: int
    kyoto: bool
    elements: int


@require_safe
def chronicle(request: HttpRequest, visit: Visit, serial: int | None = None) -> HttpResponse:
    board, turns = visit.board, Turn.objects.filter(campaign_id=visit.game.pk)
    finished = board.last.serial if board.last else -1
    if serial is None:
        serial = max(finished, 0)
    if serial > board.serial:
        raise Http404
    if serial <= finished:
        record = turns.get(serial=serial).record
        shown = scene.past(board.map, record, visit.layout)
    else:
        record = Record(serial, board.position, board.marches, board.battles)
        shown = scene.public(board, visit.layout)
    history = list(turns.filter(serial__lte=finished).values_list("content__position__owners", flat=True))
    context = {
        "tab": "chronicle",
        "serial": serial,
        "name": turn_name(serial),
        "under_way": serial > finished,
        "calendar": _calendar(serial, board.serial),
        "scene": shown,
        "lines": [line for line in visit.log(serial, serial) if serial > finished or line.kind != "turn"],
        "battles": [(battle, [board.clan_name(seat) for seat in battle.sides]) for battle in record.battles],
        "standings": _standings(replace(board, position=record.position)),
        "shogun": board.shogun if serial == board.serial else (),
        "chart": cities_held(board.map, history) if history else None,
        "ledger": _ledger(visit),
    }
    return show(request, visit, "campaigns/chronicle/page.html", context)


@require_safe
def poster(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {
        "tab": "chronicle",
        "scene": scene.public(visit.board, visit.layout),
        "standings": _standings(visit.board),
        "standard": visit.board.map == japan(),
    }
    return show(request, visit, "campaigns/chronicle/poster.html", context)


@require_safe
def download(request: HttpRequest, visit: Visit) -> HttpResponse:
    records = (turn.record for turn in Turn.objects.filter(campaign_id=visit.game.pk))
    log = (
        {
            "serial": entry.chapter,
            "kind": entry.kind,
            "clan": entry.side,
            "text": entry.text,
            "dice": [vars(die) for die in entry.dice],
        }
        for entry in visit.log()
    )
    return _attachment(export.write_campaign(visit.seen, records, log), export.file_name(visit.board))


@open_to_all
@require_safe
def pattern(request: HttpRequest) -> HttpResponse:
    return _attachment(
        resources.files("campaigns.rules").joinpath("japan.json").read_text("utf-8"), "japan.json"
    )


def _attachment(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/json", headers=headers)


def _calendar(serial: int, latest: int) -> dict[str, Any]:
    """The turns of the year that is open, and the first turn of every year."""
    firsts = range(1, latest + 1, TURNS_A_YEAR)
    year = year_and_turn(max(serial, 1))[0]
    turns = range((year - 1) * TURNS_A_YEAR + 1, year * TURNS_A_YEAR + 1)
    return {"year": year, "firsts": firsts, "turns": [(each, year_and_turn(each)[1]) for each in turns]}


def _standings(board: Board) -> list[Standing]:
    """Ranked as R69 would if the campaign ended now. Clans that are level share a place."""
    clans = board.position.clans
    merit = {seat: standing(board, seat) for seat, clan in enumerate(clans) if clan.control != "neutral"}
    rank = {seat: (not clans[seat].out, merit[seat]) for seat in merit}
    return [
        Standing(
            1 + sum(other > rank[seat] for other in rank.values()),
            seat,
            board.clan_name(seat),
            clans[seat],
            *merit[seat],
        )
        for seat in sorted(rank, key=rank.__getitem__, reverse=True)
    ]


def _ledger(visit: Visit) -> list[dict[str, Any]]:
    latest_first = sorted(visit.log(kinds=["honour"]), key=lambda line: -line.chapter)
    return [
        {"serial": serial, "name": turn_name(serial), "lines": [replace(line, dice=()) for line in lines]}
        for serial, lines in groupby(latest_first, key=lambda line: line.chapter)
    ]


urlpatterns = [
    *routes("chronicle/", chronicle, "chronicle"),
    *routes("chronicle/<int:serial>/", chronicle, "turn"),
    *routes("poster/", poster, "poster"),
    *routes("export.json", download, "export"),
    path("campaigns/japan.json", pattern, name="japan"),
]
