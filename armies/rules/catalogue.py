"""What can be bought, by whom, and at what price."""

import re
import tomllib
from functools import cache, cached_property
from importlib import resources
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from armies.rules.combat.figures import STANDARD, Figures
from core.engine.game import digest
from core.text.messages import Message

LONGEST_TEXT = 1000

Id = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
Name = Annotated[str, Field(min_length=1, max_length=120, pattern=r"^[^\x00-\x1f]*$")]
Number = Annotated[int, Field(ge=0, le=10_000)]
Change = Annotated[int, Field(ge=-30, le=30, exclude_if=lambda change: not change)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT, pattern=r"^[^\x00-\x1f]*$")]
Ruling = Annotated[str, Field(pattern=r"^R\d+[a-z]?$")]
Troops = Literal["hatamoto", "samurai", "ronin", "monks", "ashigaru", "peasants", "ordnance"]

# The stratagems that a battle plays out. Any other is a reminder of its effect.
PLAYED_OUT = ("flank-march", "feigned-flight", "ambush", "woodpecker", "guides")


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Faction(Entry):
    id: Id
    name: Name
    daimyo: bool = True


class Leader(Entry):
    rating: Number
    points: Number


class UnitType(Entry):
    id: Id
    name: Name
    troops: Troops
    type: Literal["Horse", "Battle line", "Skirmishers", "Ordnance"]
    weapons: tuple[Name, ...]
    melee: Number
    shoot: Name | None = None
    morale: Number
    stamina: Number
    special: tuple[Name, ...] = ()
    points: Number
    # Who may field it. None leaves that to its troops.
    factions: tuple[Id, ...] | None = Field(None, exclude_if=lambda factions: factions is None)

    def open_to(self, faction: Faction) -> bool:
        """Only a daimyo has hatamoto, and no daimyo has peasants (R7) unless the unit names his faction."""
        if self.troops == "hatamoto" and not faction.daimyo:
            return False
        if self.factions is not None:
            return faction.id in self.factions
        return not (self.troops == "peasants" and faction.daimyo)


class Option(Entry):
    id: Id
    name: Name
    points: Number
    units: tuple[Id, ...]
    factions: tuple[Id, ...] | None = None  # None opens it to all.
    gains: Name | None = None
    weapon: Name | None = None
    replaces: Name | None = None
    shoot: Name | None = None
    horse_need: Id | None = None
    compulsory: bool = False
    ruling: Ruling | None = None
    # Added to the unit's own values, so a morale of -1 turns a save of 5+ into 4+.
    melee: Change = 0
    morale: Change = 0
    stamina: Change = 0

    def open_to(self, unit_type: str, faction: str) -> bool:
        return unit_type in self.units and (self.factions is None or faction in self.factions)


class Stratagem(Entry):
    id: Id
    name: Name
    points: Number
    effect: Text


class SpecialRule(Entry):
    """What a club says that a special rule means. Units and options refer to it by name."""

    name: Name
    text: Text

    @property
    def id(self) -> str:
        return f"club-{digest(self.name.casefold())[:10]}"

    def explains(self, name: str) -> bool:
        """Whether it is the rule that a unit has by this name, which may end in a score: "Elite 3+"."""
        return self.name.casefold() in (name.casefold(), re.sub(r" \d+\+$", "", name).casefold())


class Cap(Entry):
    code: Id
    unit: Id
    most: Number
    raised: dict[Id, Number] = {}
    daimyo_only: bool = False
    ruling: Ruling | None = None

    def most_for(self, faction: Faction) -> int | None:
        return None if self.daimyo_only and not faction.daimyo else self.raised.get(faction.id, self.most)


class Minimum(Entry):
    code: Id
    unit: Id
    least: Number
    faction: Id


class Catalogue(Entry):
    """Make a changed one with `model_validate`: `model_copy` would copy the cached properties too."""

    name: Name
    version: Number
    general_points: Number
    leaders: Annotated[tuple[Leader, ...], Field(min_length=1, max_length=10)]
    stratagem_points_max: Number
    stratagems_of_a_kind_max: Number
    # A catalogue can come in a file, and every unit of a list is checked against each of these.
    factions: Annotated[tuple[Faction, ...], Field(min_length=1, max_length=100)]
    units: Annotated[tuple[UnitType, ...], Field(max_length=100)]
    options: Annotated[tuple[Option, ...], Field(max_length=50)]
    stratagems: Annotated[tuple[Stratagem, ...], Field(max_length=50)]
    caps: Annotated[tuple[Cap, ...], Field(max_length=100)]
    minimums: Annotated[tuple[Minimum, ...], Field(max_length=100)]
    # Written only if a club changed them, so that every other catalogue keeps its fingerprint.
    figures: Figures = Field(STANDARD, exclude_if=lambda figures: figures == STANDARD)
    rules: tuple[SpecialRule, ...] = Field((), max_length=100, exclude_if=lambda rules: not rules)
    # Shared by the versions of one catalogue, whatever they are called.
    lineage: Id | None = Field(None, exclude_if=lambda lineage: lineage is None)

    @cached_property
    def faction(self) -> dict[str, Faction]:
        return {faction.id: faction for faction in self.factions}

    @cached_property
    def unit(self) -> dict[str, UnitType]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def option(self) -> dict[str, Option]:
        return {option.id: option for option in self.options}

    @cached_property
    def compulsory_options(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.compulsory)

    @cached_property
    def stratagem(self) -> dict[str, Stratagem]:
        return {stratagem.id: stratagem for stratagem in self.stratagems}

    @cached_property
    def rule(self) -> dict[str, SpecialRule]:
        """The club's special rules, by their case-folded names."""
        return {rule.name.casefold(): rule for rule in self.rules}

    @cached_property
    def leader_points(self) -> dict[int, int]:
        return {leader.rating: leader.points for leader in self.leaders}

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the content, which is also a stored catalogue's id."""
        return digest(self.model_dump_json())

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for code, entries, known in (
            ("army.twice.faction", self.factions, self.faction),
            ("army.twice.unit", self.units, self.unit),
            ("army.twice.option", self.options, self.option),
            ("army.twice.stratagem", self.stratagems, self.stratagem),
            ("army.twice.rule", self.rules, self.rule),
            ("army.twice.rating", self.leaders, self.leader_points),
        ):
            if len(entries) != len(known):
                raise ValueError(Message(code))
        units = {id for option in self.options for id in option.units}
        units |= {cap.unit for cap in self.caps} | {minimum.unit for minimum in self.minimums}
        factions = {id for option in self.options for id in option.factions or ()}
        factions |= {id for unit in self.units for id in unit.factions or ()}
        factions |= {id for cap in self.caps for id in cap.raised} | {each.faction for each in self.minimums}
        options = {option.horse_need for option in self.options if option.horse_need}
        unknown = (units - set(self.unit)) | (factions - set(self.faction)) | (options - set(self.option))
        if unknown:
            raise ValueError(Message("army.unlisted", ids=tuple(sorted(unknown))))
        return self


@cache
def standard_catalogue() -> Catalogue:
    text = resources.files(__package__).joinpath("catalogue.toml").read_text("utf-8")
    return Catalogue.model_validate(tomllib.loads(text))
