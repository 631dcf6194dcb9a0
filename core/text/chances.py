"""An exact chance, as pages show it."""

from fractions import Fraction


def chance(odds: Fraction) -> str:
    """Rounding never makes a thing look certain, or impossible."""
    whole = int(odds * 100 + Fraction(1, 2))
    if whole == 0 and odds:
        return "<1%"
    return ">99%" if whole == 100 and odds < 1 else f"{whole}%"
