"""The chronicle: one turn's page, the standings and the ledger of honour."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from campaigns.drawing import scene
from campaigns.drawing.chart import cities_held
from campaigns.models import Turn
from campaigns.presenters.page import CampaignPage
from campaigns.rules.position import Clan
from campaigns.rules.state import Board, Record
from campaigns.rules.times import TURNS_A_YEAR, turn_name, turn_phrase, year_and_turn
from campaigns.rules.victory import standing


@dataclass(frozen=True)
class Standing:
    place: int
    side: int
    clan: Clan
    cities: int
    kyoto: bool
    elements: int


def turn_context(page: CampaignPage, serial: int | None) -> dict[str, Any]:
    """What the chronicle shows of one turn, by default the last that has ended."""
    board, turns = page.board, Turn.objects.filter(campaign_id=page.game.pk)
    finished = board.last.serial if board.last else -1
    if serial is None:
        serial = max(finished, 0)
    if serial <= finished:
        record = turns.get(serial=serial).record
        picture = scene.past(board.map, record, page.layout)
    else:
        record = Record(serial, board.position, board.marches, board.battles)
        picture = scene.public(board, page.layout)
    history = list(turns.filter(serial__lte=finished).values_list("content__position__owners", flat=True))
    return {
        "serial": serial,
        "name": turn_name(serial),
        "phrase": turn_phrase(serial),
        "under_way": serial > finished,
        "calendar": _calendar(serial, board.serial),
        "scene": picture,
        "lines": [line for line in page.read_log(serial, serial) if serial > finished or line.kind != "turn"],
        "battles": record.battles,
        "standings": standings(replace(board, position=record.position)),
        "shogun": board.shogun if serial == board.serial else (),
        "chart": cities_held(board.map, history) if history else None,
        "ledger": _ledger(page),
    }


def standings(board: Board) -> list[Standing]:
    """The clans as R69 would rank them if the campaign ended now. Those that are level share a place."""
    clans = board.position.clans
    merit = {side: standing(board, side) for side, clan in enumerate(clans) if clan.control != "neutral"}
    rank = {side: (not clans[side].out, merit[side]) for side in merit}
    return [
        Standing(1 + sum(other > rank[side] for other in rank.values()), side, clans[side], *merit[side])
        for side in sorted(rank, key=rank.__getitem__, reverse=True)
    ]


def _calendar(serial: int, latest: int) -> dict[str, Any]:
    """The turns of the year that is open, and the first turn of every year."""
    firsts = range(1, latest + 1, TURNS_A_YEAR)
    year = year_and_turn(max(serial, 1))[0]
    turns = range((year - 1) * TURNS_A_YEAR + 1, year * TURNS_A_YEAR + 1)
    return {"firsts": firsts, "turns": [(each, turn_name(each), year_and_turn(each)[1]) for each in turns]}


def _ledger(page: CampaignPage) -> list[dict[str, Any]]:
    latest_first = sorted(page.read_log(kinds=["honour"]), key=lambda line: -line.chapter)
    return [
        {"serial": serial, "name": turn_name(serial), "lines": [replace(line, dice=()) for line in lines]}
        for serial, lines in groupby(latest_first, key=lambda line: line.chapter)
    ]
