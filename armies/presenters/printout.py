"""A list laid out to be read and not edited: the roster, and a card for each unit."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from django.utils.functional import cached_property

from armies.catalogues.glossary import special_rule
from armies.rules import points
from armies.rules.army import HOUSE_RULES, Unit, clan_name
from armies.rules.catalogue import Catalogue, Stratagem
from armies.rules.profiles import Profile, options_of, profile_of
from armies.rules.restrictions import Summary
from core.ui.glossary import Term

# A club's catalogue may give a unit any stamina. Beyond this a card has a space to write in.
MOST_BOXES = 40
# The room for text on a card, in its usual type.
CARD_LETTERS, CARD_ROWS = 46, 7


@dataclass(frozen=True)
class Line:
    count: int
    name: str
    options: tuple[str, ...]
    profile: Profile
    each: int
    catalogue: Catalogue = field(compare=False)

    @property
    def points(self) -> int:
        return self.count * self.each

    @cached_property
    def rules(self) -> list[tuple[str, Term | None]]:
        figures, own = self.catalogue.figures, self.catalogue.rules
        return [(name, special_rule(name, figures, own)) for name in self.profile.special]

    @property
    def boxes(self) -> range:
        return range(self.profile.stamina if self.profile.stamina <= MOST_BOXES else 0)


@dataclass(frozen=True)
class Command:
    name: str
    rating: int | None  # The general's is rolled before the battle.
    leader_points: int
    lines: tuple[Line, ...]

    @property
    def points(self) -> int:
        return self.leader_points + sum(line.points for line in self.lines)


@dataclass(frozen=True)
class Card:
    command: Command
    line: Line
    number: int

    @property
    def options(self) -> list[str]:
        """The options that do not already show among its weapons and rules."""
        shown = {name.lower() for name in (*self.line.profile.weapons, *self.line.profile.special)}
        return [option for option in self.line.options if option.lower() not in shown]

    @property
    def type_size(self) -> str:
        """A card with much to say has smaller type, to stay the size of the others."""
        rules = (f"{name} † {term.meaning if term else ''}" for name, term in self.line.rules)
        texts = (self.line.name, self.command.name, *self.options, *rules)
        rows = sum(math.ceil(len(text) / CARD_LETTERS) for text in texts)
        return "roomy" if rows <= CARD_ROWS else "close" if rows <= CARD_ROWS + 2 else "closest"


@dataclass(frozen=True)
class Printout(Summary):
    @property
    def faults(self) -> list[str]:
        return list(dict.fromkeys(str(violation.message) for violation in self.verdict.violations))

    @cached_property
    def commands(self) -> tuple[Command, ...]:
        army, catalogue = self.army, self.catalogue
        leaders: list[tuple[str, int | None, int]] = [(army.general.name, None, catalogue.general_points)]
        leaders += [
            (clan_name(army, clan), clan.rating, catalogue.leader_points[clan.rating]) for clan in army.clans
        ]
        led = zip(leaders, army.commands.values(), strict=True)
        return tuple(Command(*leader, self._lines(units)) for leader, units in led)

    @property
    def lines(self) -> list[Line]:
        return [line for command in self.commands for line in command.lines]

    @cached_property
    def rules(self) -> list[Term]:
        """The special rules that this army uses."""
        used = {term for line in self.lines for _, term in line.rules if term}
        return sorted(used, key=lambda term: term.name)

    @property
    def stratagems(self) -> list[tuple[Stratagem, int]]:
        return [(self.catalogue.stratagem[id], count) for id, count in Counter(self.army.stratagems).items()]

    @property
    def stratagem_points(self) -> int:
        return points.stratagem_points(self.army, self.catalogue)

    @property
    def house_rules(self) -> list[str]:
        return [str(HOUSE_RULES[id][1]) for id in self.army.house_rules]

    @property
    def cards(self) -> list[Card]:
        lines = ((command, line) for command in self.commands for line in command.lines)
        return [Card(command, line, number + 1) for command, line in lines for number in range(line.count)]

    def _lines(self, units: Iterable[Unit]) -> tuple[Line, ...]:
        """Units that are alike in everything share a line."""
        army, catalogue = self.army, self.catalogue
        counts: Counter[Line] = Counter()
        for unit in units:
            options = tuple(option.name for option in options_of(unit, army, catalogue))
            each = points.points_each(unit, army, catalogue)
            profile = profile_of(unit, army, catalogue)
            counts[Line(1, unit.name, options, profile, each, catalogue)] += unit.count
        return tuple(replace(line, count=count) for line, count in counts.items())
