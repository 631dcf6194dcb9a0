"""A campaign's settings and times, in words."""

from dataclasses import dataclass
from datetime import date, datetime

from campaigns.rules.settings import HOUSE_RULES, cities_to_win
from campaigns.rules.state import Board
from campaigns.rules.times import TURNS_A_YEAR, Times, expected_end, local_time, schedule_in_words


@dataclass(frozen=True)
class Terms:
    schedule: str
    evening_until: str | None
    end: date | None
    cities_to_win: int
    house_rules: list[tuple[str, str]]


def end_of(times: Times, years: int, serial: int, now: datetime) -> date:
    return expected_end(times, now, years * TURNS_A_YEAR - max(serial, 1) + 1)


def terms(board: Board, now: datetime) -> Terms:
    evening = board.evening if board.evening and board.evening.until > now else None
    return Terms(
        schedule=schedule_in_words(board.times),
        evening_until=local_time(evening.until, board.times) if evening else None,
        end=None if board.shogun else end_of(board.times, board.settings.years, board.serial, now),
        cities_to_win=cities_to_win(board.settings, board.map),
        house_rules=[HOUSE_RULES[rule] for rule in board.settings.house_rules],
    )
