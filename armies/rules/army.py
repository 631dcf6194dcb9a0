"""An army list: the player's choices and nothing that can be worked out from them."""

import re
from dataclasses import dataclass, field
from typing import Literal

from armies.rules.catalogue import Catalogue
from armies.rules.phrases import Label
from core.text.messages import Message

HouseRule = Literal["first-fire-optional", "peasants-either"]

# Each house rule, the ruling that it sets aside, and what it does instead.
HOUSE_RULES: dict[HouseRule, tuple[str, Message]] = {
    "first-fire-optional": ("R2", Message("army.house-rule.first-fire-optional")),
    "peasants-either": ("R4", Message("army.house-rule.peasants-either")),
}

# Stands for the general's own command where a clan's id is wanted.
GENERAL = 0


@dataclass(frozen=True)
class Unit:
    """One line of a list: `count` units alike. Its id is unique among the army's units and clans."""

    id: int
    type: str
    count: int = 1
    options: tuple[str, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Clan:
    id: int
    leader: str = ""
    rating: int = 8
    units: tuple[Unit, ...] = ()

    @property
    def unit_count(self) -> int:
        return sum(unit.count for unit in self.units)


@dataclass(frozen=True)
class General:
    name: str = ""
    units: tuple[Unit, ...] = ()


@dataclass(frozen=True)
class Army:
    name: str
    faction: str
    limit: int | None = None
    general: General = field(default_factory=General)
    clans: tuple[Clan, ...] = ()
    stratagems: tuple[str, ...] = ()
    house: str = ""
    notes: str = ""
    house_rules: tuple[HouseRule, ...] = ()

    @property
    def units(self) -> tuple[Unit, ...]:
        return (*self.general.units, *(unit for clan in self.clans for unit in clan.units))

    @property
    def commands(self) -> dict[int, tuple[Unit, ...]]:
        """The units under the general and under each clan, by the command's id."""
        return {GENERAL: self.general.units} | {clan.id: clan.units for clan in self.clans}

    @property
    def unit_count(self) -> int:
        return sum(unit.count for unit in self.units)


def faction_name(army: Army, catalogue: Catalogue) -> str:
    return army.house if army.faction == "other" and army.house else catalogue.faction[army.faction].name


def clan_label(army: Army, clan: Clan) -> Label:
    """A clan goes by its leader, or by its place in the list until he has a name."""
    return clan.leader or Message("army.numbered-clan", number=army.clans.index(clan) + 1)


def command_labels(army: Army) -> dict[int, Label]:
    return {GENERAL: Message("army.the-general")} | {clan.id: clan_label(army, clan) for clan in army.clans}


def clan_name(army: Army, clan: Clan) -> str:
    """Gives a clan's label as a name that a game can store. From then on it is data, like a typed name."""
    return str(clan_label(army, clan))


def the_clan(name: str) -> Message:
    """Turns a stored clan's name into a noun phrase: "the clan of Baba Nobuharu", but "Clan 2"."""
    if numbered := re.fullmatch(r"Clan ([1-9][0-9]*)", name):
        return Message("army.numbered-clan", number=int(numbered[1]))
    return Message("army.clan-of", leader=name)


def default_name(faction: str, catalogue: Catalogue) -> str:
    """Names a new list in its maker's language. From then on the name is data, like a typed one."""
    code = "army.default-name.other" if faction == "other" else "army.default-name"
    return str(Message(code, faction=catalogue.faction[faction].name[:100]))


def highest_id(army: Army) -> int:
    return max((*(unit.id for unit in army.units), *(clan.id for clan in army.clans)), default=0)
