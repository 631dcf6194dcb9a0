"""What set-up suggests for a number of players and of months."""

import math
from dataclasses import dataclass, replace

from campaigns.rules.map import SIZES, Map, japan, japan_for
from campaigns.rules.times import TURNS_A_YEAR

MOST_PLAYERS = 2 * SIZES[-1]  # Two to a clan.
MOST_YEARS = 5
# A clan has one army, so it takes cities no faster on a large map than on a small one.
MOST_CITIES_TO_WIN = 10
DAYS_A_MONTH = 365 / 12


@dataclass(frozen=True)
class Pace:
    weekdays: tuple[int, ...]
    battle_days: int

    def days_a_year(self, between_meetings: float | None = None) -> float:
        """How long a year takes if every turn has a battle, and every wait runs out."""
        between_orders = 7 / len(self.weekdays)
        # The next orders are due at the first deadline that leaves a day after the battles.
        deadlines = math.ceil(((between_meetings or self.battle_days) + 1) / between_orders)
        return between_orders * (deadlines * (TURNS_A_YEAR - 1) + 1)


USUAL_PACE = Pace((6,), 7)
# The slowest first.
PACES = (Pace((6,), 14), USUAL_PACE, Pace((2, 6), 7), Pace((2, 6), 3), Pace(tuple(range(7)), 3))


def suggested_map(players: int, as_written: bool) -> Map:
    return japan() if as_written and players <= len(japan().houses) else japan_for(players)


def suggested_cities(map: Map) -> int | None:
    """The cities that make a Shogun in the Club war on one of our maps. None is more than half."""
    return MOST_CITIES_TO_WIN if len(map.cities) // 2 >= MOST_CITIES_TO_WIN else None


def suggested_length(
    months: int,
    years: int | None = None,
    weekdays: tuple[int, ...] = (),
    battle_days: int | None = None,
    between_meetings: float | None = None,
) -> tuple[int, Pace]:
    """The years, and the slowest pace that plays them in these months. Whatever is given is kept."""

    def kept(pace: Pace) -> Pace:
        return replace(pace, weekdays=weekdays or pace.weekdays, battle_days=battle_days or pace.battle_days)

    days = months * DAYS_A_MONTH
    # More deadlines for orders cannot hurry a battle that waits for a meeting.
    paces = [kept(pace) for pace in (PACES[:1] if between_meetings else PACES)]
    usual = min(max(round(days / kept(USUAL_PACE).days_a_year(between_meetings)), 1), MOST_YEARS)
    for count in [years] if years else range(usual, 0, -1):
        for pace in paces:
            if count * pace.days_a_year(between_meetings) <= days:
                return count, pace
    return years or 1, paces[-1]
