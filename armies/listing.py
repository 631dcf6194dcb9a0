"""Searches, sorts and pages a player's lists."""

from collections.abc import Callable

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet

from armies.models import ArmyList
from armies.rules.army import faction_name
from armies.rules.points import total_points
from core.text.words import unaccented

PAGE_SIZE = 24

# Lists arrive with the last changed first, and that order settles every tie.
SORT_KEYS: dict[str, Callable[[ArmyList], str | int]] = {
    "name": lambda each: _plain(each.army.name),
    "faction": lambda each: _plain(faction_name(each.army, each.catalogue)),
    "points": lambda each: -total_points(each.army, each.catalogue),
}


def page_of(
    lists: QuerySet[ArmyList], page: str | None, search: str = "", order: str = "", size: int = PAGE_SIZE
) -> "Page[ArmyList]":
    """Pages the lists that hold every word of the search. Only a search or another order reads them all."""
    words, key = _plain(search).split(), SORT_KEYS.get(order)
    # Prefetched, so that each catalogue is read once. The id keeps lists of one moment in one order.
    found: QuerySet[ArmyList] | list[ArmyList] = lists.prefetch_related("built_on").order_by(
        *(lists.query.order_by or ["-changed"]), "id"
    )
    if words:
        found = [each for each in found if _holds(each, words)]
    return Paginator(sorted(found, key=key) if key else found, size).get_page(page)


def _holds(army_list: ArmyList, words: list[str]) -> bool:
    army, catalogue = army_list.army, army_list.catalogue
    texts = [army.name, faction_name(army, catalogue), str(army.limit or ""), army.notes, army.general.name]
    texts += [clan.leader for clan in army.clans]
    texts += [f"{unit.name} {catalogue.unit[unit.type].name}" for unit in army.units]
    text = _plain(" ".join(texts))
    return all(word in text for word in words)


def _plain(text: str) -> str:
    return unaccented(text.casefold())
