"""The exact chances of each table, worked out from its rows."""

from fractions import Fraction

from pregame.rules.figures import Area, Row

FACES = range(1, 7)
AVERAGE_FACE = Fraction(sum(FACES), len(FACES))
# In the battle, a bribed leader acts only on these faces, rolled at the enemy's first blunder.
BRIBE_TAKES = (5, 6)
BRIBE_CHANCE = Fraction(len(BRIBE_TAKES), len(FACES))


def chance_of(area: Area, row: Row) -> Fraction:
    return Fraction(sum(area.row(face) == row for face in FACES), len(FACES))


def chance_of_anything(area: Area) -> Fraction:
    return sum((chance_of(area, row) for row in area.rows if row.effect), Fraction())


def amount(row: Row) -> Fraction:
    """How many units, victims or re-rolls a row gives on average. Any other result counts as one."""
    if row.effect == "re-rolls":
        return row.count * AVERAGE_FACE
    return Fraction(row.count or bool(row.effect))


def average_amount(area: Area) -> Fraction:
    return sum((chance_of(area, row) * amount(row) for row in area.rows), Fraction())


def needs_roll(area: str, house_rules: tuple[str, ...]) -> bool:
    """R21a: an area that needs no roll is not one of the three."""
    return not (area == "terrain" and "bid-goes-first" in house_rules)
