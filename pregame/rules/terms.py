"""What the host sets before the first die: limits, table and house rules."""

from dataclasses import dataclass, field
from typing import Literal

from armies.rules import army
from core.engine.game import Refused
from pregame.rules.shapes import Table
from pregame.rules.whole import whole_in

PregameRule = Literal[
    "steps-of-25", "owner-picks-delay", "trickster-picks-delay", "caps-per-table", "bid-goes-first"
]
HouseRule = PregameRule | army.HouseRule

# Each house rule, the ruling that it sets aside, and what it does instead.
HOUSE_RULES: dict[HouseRule, tuple[str, str]] = {
    "steps-of-25": ("R12", "Bids go in steps of 25 koku"),
    "owner-picks-delay": ("R16", "A delayed clan is picked by its owner"),
    "trickster-picks-delay": ("R16", "A delayed clan is picked by the trickster"),
    "caps-per-table": ("R19", "Terrain caps count both players' pieces together"),
    "bid-goes-first": ("R21", "The higher terrain bid goes first, with no roll"),
}
HOUSE_RULES.update(army.HOUSE_RULES.items())

LIMITS = range(1, 100_001)
TABLE_WIDTHS = range(36, 241)
TABLE_DEPTHS = range(24, 121)


@dataclass(frozen=True)
class Occasion:
    """The campaign battle that a pregame is for. It fixes each seat's faction and limit."""

    title: str
    page: str
    factions: tuple[str, str]


@dataclass(frozen=True)
class Terms:
    limits: tuple[int, int] = (800, 800)
    table: Table = field(default_factory=Table)
    house_rules: tuple[HouseRule, ...] = ()
    # The players place their own scenery, so pieces have no shapes here.
    real_table: bool = False
    occasion: Occasion | None = None

    @property
    def list_rules(self) -> tuple[army.HouseRule, ...]:
        return tuple(rule for rule in army.HOUSE_RULES if rule in self.house_rules)


def check_terms(terms: Terms) -> None:
    for part, what, value, allowed in (
        ("limit", "A points limit", terms.limits[0], LIMITS),
        ("other_limit", "A points limit", terms.limits[1], LIMITS),
        ("width", "The table's length", terms.table.width, TABLE_WIDTHS),
        ("depth", "The table's depth", terms.table.depth, TABLE_DEPTHS),
    ):
        if not whole_in(value, allowed):
            raise Refused(f"{what} must be from {allowed[0]} to {allowed[-1]:,}.", part)
    if terms.table.depth > terms.table.width:
        raise Refused(
            "The players sit at the long edges, so the table cannot be deeper than it is long.", "depth"
        )
    if unknown := [rule for rule in terms.house_rules if rule not in HOUSE_RULES]:
        raise Refused(f"There is no house rule called {unknown[0]}.", "house_rules")
    if {"owner-picks-delay", "trickster-picks-delay"} <= set(terms.house_rules):
        raise Refused("Only one of the players can pick the delayed clan.", "house_rules", "R16")
