"""What the host sets before the first die: limits, table and house rules."""

from dataclasses import dataclass, field
from typing import Literal

from armies.rules import army
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.scenario import SMALLEST, Scenario
from pregame.rules.shapes import Table

PregameRule = Literal[
    "steps-of-25", "owner-picks-delay", "trickster-picks-delay", "caps-per-table", "bid-goes-first"
]
HouseRule = PregameRule | army.HouseRule

# Each house rule, the ruling that it sets aside, and what it does instead.
HOUSE_RULES: dict[HouseRule, tuple[str, Message]] = {
    "steps-of-25": ("R12", Message("pregame.house-rule.steps-of-25")),
    "owner-picks-delay": ("R16", Message("pregame.house-rule.owner-picks-delay")),
    "trickster-picks-delay": ("R16", Message("pregame.house-rule.trickster-picks-delay")),
    "caps-per-table": ("R19", Message("pregame.house-rule.caps-per-table")),
    "bid-goes-first": ("R21", Message("pregame.house-rule.bid-goes-first")),
}
HOUSE_RULES.update(army.HOUSE_RULES.items())

LIMITS = range(1, 100_001)
TABLE_WIDTHS = range(36, 241)
TABLE_DEPTHS = range(24, 121)


@dataclass(frozen=True)
class Occasion:
    """The campaign battle that a pregame is for. It fixes each side's faction and limit."""

    title: Message
    page: str
    # Empty for a clan that the catalogue has no faction for, which may then field any.
    factions: tuple[str, str]


@dataclass(frozen=True)
class Terms:
    limits: tuple[int, int] = (800, 800)
    table: Table = field(default_factory=Table)
    house_rules: tuple[HouseRule, ...] = ()
    # The players place their own scenery, so pieces have no shapes here.
    real_table: bool = False
    occasion: Occasion | None = None
    # None for the open battle. It is long, so the digest of a moment takes only its id.
    scenario: Scenario | None = field(default=None, repr=False)

    def factions(self, side: int) -> tuple[str, ...]:
        """Those that a side may field, or none if it may field any."""
        if self.occasion:
            return (self.occasion.factions[side],) if self.occasion.factions[side] else ()
        return self.scenario.sides[side].factions if self.scenario else ()

    @property
    def list_rules(self) -> tuple[army.HouseRule, ...]:
        return tuple(rule for rule in army.HOUSE_RULES if rule in self.house_rules)


def check_terms(terms: Terms) -> None:
    for part, code, value, allowed in (
        ("limit", "pregame.limit-out-of-range", terms.limits[0], LIMITS),
        ("other_limit", "pregame.limit-out-of-range", terms.limits[1], LIMITS),
        ("width", "pregame.length-out-of-range", terms.table.width, TABLE_WIDTHS),
        ("depth", "pregame.depth-out-of-range", terms.table.depth, TABLE_DEPTHS),
    ):
        # Python finds True and 1.0 in a range, and neither may reach a stored state.
        if type(value) is not int or value not in allowed:
            raise Refused(code, part, least=allowed[0], most=allowed[-1])
    if terms.table.depth > terms.table.width:
        raise Refused("pregame.too-deep", "depth")
    if unknown := [rule for rule in terms.house_rules if rule not in HOUSE_RULES]:
        raise Refused("pregame.unknown-house-rule", "house_rules", rule=unknown[0])
    if {"owner-picks-delay", "trickster-picks-delay"} <= set(terms.house_rules):
        raise Refused("pregame.two-pickers", "house_rules", "R16")
    zones = terms.scenario.zone_depths(terms.table) if terms.scenario else Table().zone_depths
    if terms.table.zone_depths != zones:
        raise Refused("engine.ill-formed")
    if terms.scenario:
        _check_scenario(terms, terms.scenario)


def _check_scenario(terms: Terms, scenario: Scenario) -> None:
    if terms.occasion:
        raise Refused("pregame.scenario.in-campaign", "scenario")
    table, width, depth = terms.table, SMALLEST.width, SMALLEST.depth
    if table.width < width or table.depth < depth:
        part = "width" if table.width < width else "depth"
        raise Refused("pregame.scenario.small-table", part, title=scenario.title, width=width, depth=depth)
    if scenario.clash(table):
        raise Refused("pregame.scenario.crowded", "depth", title=scenario.title)
