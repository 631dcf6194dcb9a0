"""The gazette's page: one turn, the standings and the ledger of honour."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.drawing.chart import cities_held
from campaigns.gazette.issue import Issue
from campaigns.models import Turn
from campaigns.presenters.page import CampaignPage
from campaigns.rules.position import Clan
from campaigns.rules.state import Board
from campaigns.rules.times import TURNS_A_YEAR, turn_name, turn_phrase
from campaigns.rules.victory import standing


@dataclass(frozen=True)
class Standing:
    place: int
    side: int
    clan: Clan
    claim: int  # Its cities, and its share of its vassals'.
    kyoto: bool
    elements: int
    cities: int


def turn_context(page: CampaignPage, serial: int | None) -> dict[str, Any]:
    """What the gazette's page shows of one turn, by default the last that has ended."""
    board = page.board
    if serial is None:
        serial = board.last.serial if board.last else 0
    issue = Issue(page.game, board, serial)
    turns = Turn.objects.filter(campaign_id=page.game.pk, serial__lte=board.last.serial if board.last else -1)
    history = list(turns.values_list("content__position__owners", flat=True))
    return {
        "issue": issue,
        "serial": serial,
        "turn_phrase": turn_phrase,
        "under_way": issue.under_way,
        "turn_name": turn_name,
        "year_length": TURNS_A_YEAR,
        "scene": issue.scene,
        "lines": [line for line in page.read_log(serial, serial) if issue.under_way or line.kind != "turn"],
        "standings": standings(issue.board_then),
        "shogun": board.shogun if serial == board.serial else (),
        "chart": cities_held(board.map, history) if history else None,
        "ledger": [replace(line, dice=()) for line in page.read_log(kinds=["honour"])],
    }


def standings(board: Board) -> list[Standing]:
    """The clans as R69 would rank them if the campaign ended now. Those that are level share a place."""
    clans = board.position.clans
    merit = {side: standing(board, side) for side in board.position.fielded}
    rank = {side: (not clans[side].out, clans[side].lord is None, merit[side]) for side in merit}
    return [
        Standing(
            1 + sum(other > rank[side] for other in rank.values()),
            side,
            clans[side],
            *merit[side],
            len(board.position.cities_of(side)),
        )
        for side in sorted(rank, key=rank.__getitem__, reverse=True)
    ]
