"""A player's lists side by side: each in a line, searched and sorted."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from armies.models import ArmyList
from armies.rules.army import Army, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.restrictions import Verdict, judge
from sengoku.play.words import unaccented


@dataclass(frozen=True)
class Summary:
    army: Army
    catalogue: Catalogue

    @property
    def faction(self) -> str:
        return faction_name(self.army, self.catalogue)

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.army, self.catalogue)


# Lists arrive with the last changed first, and that order settles every tie.
ORDERS: dict[str, tuple[str, Callable[[Summary], str | int]]] = {
    "changed": ("Last changed", lambda summary: 0),
    "name": ("Name", lambda summary: _plain(summary.army.name)),
    "faction": ("Faction", lambda summary: _plain(summary.faction)),
    "points": ("Most points", lambda summary: -summary.verdict.points),
}


def shelved(lists: Iterable[ArmyList], search: str, order: str) -> list[tuple[ArmyList, Summary]]:
    """The lists that hold every word of the search."""
    words, (_, place) = _plain(search).split(), ORDERS.get(order, ORDERS["changed"])
    found = [(each, Summary(each.army, each.catalogue)) for each in lists]
    if words:
        found = [pair for pair in found if all(word in _searchable(pair[1]) for word in words)]
    return sorted(found, key=lambda pair: place(pair[1]))


def _searchable(summary: Summary) -> str:
    army, catalogue = summary.army, summary.catalogue
    texts = [army.name, summary.faction, str(army.limit or ""), army.notes, army.general.name]
    texts += [clan.leader for clan in army.clans]
    texts += [f"{unit.name} {catalogue.unit[unit.type].name}" for unit in army.units]
    return _plain(" ".join(texts))


def _plain(text: str) -> str:
    return unaccented(text.casefold())
