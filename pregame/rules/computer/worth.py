"""What the computer takes each area to be worth, in army points. After a change, run scripts/solve-bids."""

from collections.abc import Iterable
from fractions import Fraction

from pregame.rules import odds
from pregame.rules.figures import AREAS, FIGURES, Effect

# A bribe waits for a blunder. About 25 command rolls a battle, at 1 in 36 each, make that an even chance.
BLUNDER = Fraction(1, 2)

# For each unit, victim or re-roll, where a result has a number.
# docs/developers/computer.md gives the reasons.
WORTH: dict[Effect, Fraction | int] = {
    "half-first": 20,
    "all-first": 35,
    "free-units": 29,
    "hold-back": 90 * BLUNDER * odds.BRIBE_CHANCE,
    "defect": 360 * BLUNDER * odds.BRIBE_CHANCE,
    "re-rolls": 4,
    "victims": 20,
    "garrison": 19,
    "delay": 50,
    "go-first": 15,
}


def area_value(id: str, house_rules: tuple[str, ...] = ()) -> Fraction:
    if not odds.needs_roll(id, house_rules):
        return Fraction(WORTH["go-first"])
    area = AREAS[id]
    return sum(
        (odds.chance_of(area, row) * odds.amount(row) * WORTH[row.effect] for row in area.rows if row.effect),
        Fraction(),
    )


def best_tables(won: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(won, key=area_value, reverse=True)[: FIGURES.most_tables])


def winnings(won: list[str], house_rules: tuple[str, ...] = ()) -> Fraction:
    """The worth of the best three tables won, and of whatever needs no roll."""
    free = [id for id in won if not odds.needs_roll(id, house_rules)]
    kept = (*best_tables(id for id in won if id not in free), *free)
    return sum((area_value(id, house_rules) for id in kept), Fraction())
