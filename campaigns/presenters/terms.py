"""A campaign's settings and times, in words."""

from dataclasses import dataclass
from datetime import date, datetime

from campaigns.rules.settings import HOUSE_RULES, cities_to_win
from campaigns.rules.state import Board
from campaigns.rules.times import expected_end, local_time, schedule
from core.text.messages import Message


@dataclass(frozen=True)
class Terms:
    schedule: Message
    evening_until: Message | None
    end: date | None
    cities_to_win: int
    house_rules: list[tuple[str, Message]]


def terms(board: Board, now: datetime) -> Terms:
    evening = board.evening if board.evening and board.evening.until > now else None
    return Terms(
        schedule=Message("campaign.heading", phrase=schedule(board.times)),
        evening_until=local_time(evening.until, board.times) if evening else None,
        end=None if board.shogun else expected_end(board.times, now, board.settings.years, board.serial),
        cities_to_win=cities_to_win(board.settings, board.map),
        house_rules=[HOUSE_RULES[rule] for rule in board.settings.house_rules],
    )
