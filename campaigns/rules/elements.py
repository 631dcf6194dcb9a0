"""The elements that an army is made of, and their limits (R45, R46)."""

import math
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import resources

from pydantic import TypeAdapter

from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class Limit:
    types: tuple[str, ...]
    least: int = 0
    most: int | None = None

    @property
    def name(self) -> Message:
        return Message("campaign.samurai") if len(self.types) > 1 else troops(self.types[0])

    def count(self, types: Iterable[str]) -> int:
        return sum(type in self.types for type in types)


@dataclass(frozen=True)
class Figures:
    army_size: int
    kyoto_guard: tuple[str, ...]
    supported_by_a_city: int
    cities_to_a_replacement: int
    usual_losses: tuple[str, ...]
    usual_heir: tuple[str, ...]
    usual_army: tuple[str, ...]
    limits: tuple[Limit, ...]
    types: tuple[str, ...]


FIGURES = TypeAdapter(Figures).validate_python(
    tomllib.loads(resources.files(__package__).joinpath("elements.toml").read_text("utf-8"))
)
TYPES = FIGURES.types
SAMURAI = FIGURES.limits[0].types


@dataclass(frozen=True)
class Element:
    type: str
    leader: bool = False
    kyoto: bool = False  # One of the two that come with Kyoto, outside limits and supply.

    @property
    def troops(self) -> Message:
        return troops(self.type)


def troops(type: str) -> Message:
    """What an element of this type is made of, as a phrase in lower case."""
    return Message(f"campaign.troops.{type}")


def starting_limits(one_skirmisher: bool) -> list[Limit]:
    return [
        replace(limit, least=1) if one_skirmisher and limit.types == ("PS",) else limit
        for limit in FIGURES.limits
    ]


def check_types(types: Iterable[str], part: str | None = None) -> None:
    if unknown := [type for type in types if type not in TYPES]:
        raise Refused("campaign.unknown-element", part, type=unknown[0])


def check_starting_army(types: Sequence[str], one_skirmisher: bool) -> None:
    check_types(types)
    for limit in starting_limits(one_skirmisher):
        if (count := limit.count(types)) < limit.least:
            fault = Message("campaign.too-few-of", least=limit.least, troops=limit.name, has=count)
            raise Refused(fault, limit.types[0])
    if len(types) != FIGURES.army_size:
        raise Refused("campaign.wrong-army-size", size=FIGURES.army_size, has=len(types))
    check_purchase((), types)


def check_purchase(held: Iterable[Element], bought: Sequence[str]) -> None:
    """R46a: a maximum binds the types that are being bought."""
    check_types(bought)
    types = [*(element.type for element in held if not element.kyoto), *bought]
    twelves = math.ceil(len(types) / FIGURES.army_size)
    for limit in FIGURES.limits:
        most, has = (limit.most or 0) * twelves, limit.count(types)
        if most and has > most and (part := next((type for type in bought if type in limit.types), None)):
            fault = Message("campaign.too-many-of", size=len(types), most=most, troops=limit.name, has=has)
            raise Refused(fault, part, "R46")


def with_leader(types: Iterable[str], leader: str) -> tuple[Element, ...]:
    elements = [Element(type) for type in types]
    elements[elements.index(Element(leader))] = Element(leader, leader=True)
    return in_order(elements)


def in_order(elements: Iterable[Element]) -> tuple[Element, ...]:
    return tuple(sorted(elements, key=lambda each: (not each.leader, each.kyoto, TYPES.index(each.type))))


def first_to_lose(elements: Sequence[Element], preferred: Sequence[str] = ()) -> list[int]:
    """Places in the army, in the order that they are given up.

    The leader's goes last. Where the player has not said, Kyoto's go first, since winter restores them.
    """

    def worth(place: int) -> tuple[bool, int, bool, int]:
        element = elements[place]
        wish = preferred.index(element.type) if element.type in preferred else len(preferred)
        return element.leader, wish, not element.kyoto, FIGURES.usual_losses.index(element.type)

    return sorted(range(len(elements)), key=worth)


def places_of(army: Sequence[Element], counts: Mapping[Element, int]) -> tuple[int, ...]:
    """The first places in an army that hold so many of each element."""
    return tuple(n for n, element in enumerate(army) if army[:n].count(element) < counts.get(element, 0))


def element_list(types: Iterable[str]) -> Message:
    """Counts elements by type, as in "2 CV and 1 AX"."""
    counts = Counter(types)
    held = [type for type in TYPES if counts[type]]
    items = tuple(Message("campaign.elements-of", number=counts[type], type=type) for type in held)
    return Message("campaign.list", items=items) if items else Message("campaign.nothing")
