"""The chronicle: one turn's page, the standings and the ledger of honour."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.drawing import scene
from campaigns.drawing.chart import cities_held
from campaigns.models import Turn
from campaigns.presenters.page import CampaignPage
from campaigns.rules.position import Clan
from campaigns.rules.state import Board, Record
from campaigns.rules.times import TURNS_A_YEAR, turn_name, turn_phrase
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
        "turn_phrase": turn_phrase,
        "under_way": serial > finished,
        "turn_name": turn_name,
        "year_length": TURNS_A_YEAR,
        "scene": picture,
        "lines": [line for line in page.read_log(serial, serial) if serial > finished or line.kind != "turn"],
        "battles": record.battles,
        "standings": standings(replace(board, position=record.position)),
        "shogun": board.shogun if serial == board.serial else (),
        "chart": cities_held(board.map, history) if history else None,
        "ledger": [replace(line, dice=()) for line in page.read_log(kinds=["honour"])],
    }


def standings(board: Board) -> list[Standing]:
    """The clans as R69 would rank them if the campaign ended now. Those that are level share a place."""
    clans = board.position.clans
    merit = {side: standing(board, side) for side in board.position.fielded}
    rank = {side: (not clans[side].out, merit[side]) for side in merit}
    return [
        Standing(1 + sum(other > rank[side] for other in rank.values()), side, clans[side], *merit[side])
        for side in sorted(rank, key=rank.__getitem__, reverse=True)
    ]
