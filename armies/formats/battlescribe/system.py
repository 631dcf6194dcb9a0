"""The game system, a `.gst`: what every faction shares but for units and their options."""

from xml.etree.ElementTree import Element

from armies.formats.battlescribe import descriptions
from armies.formats.battlescribe.descriptions import word
from armies.formats.battlescribe.ids import FORCE, POINTS, entry_id, id_of, link_id, system_id
from armies.formats.battlescribe.markup import (
    constraint,
    constraint_id,
    cost,
    document,
    element,
    entry,
    for_each,
    modifier,
)
from armies.rules.army import HOUSE_RULES
from armies.rules.catalogue import Catalogue, Stratagem


def write_system(catalogue: Catalogue) -> bytes:
    categories = categories_of(catalogue)
    links = (category_link(FORCE, name, *limits) for name, limits in categories.items())
    one_force = constraint(FORCE, "max", 1, "roster", field="forces")
    return document(
        "gameSystem",
        element("costType", id=POINTS, name="pts", defaultCostLimit=-1, hidden=False),
        *map(descriptions.profile_type, descriptions.PROFILE_TYPES),
        *(
            element("categoryEntry", id=category_id(each), name=word(each), hidden=False)
            for each in categories
        ),
        element("forceEntry", one_force, *links, id=FORCE, name=word("army"), hidden=False),
        *(_stratagem(each, catalogue) for each in catalogue.stratagems),
        *(_house_rule(id, name) for id, (_, name) in HOUSE_RULES.items()),
        id=system_id(catalogue),
        name=descriptions.system_name(catalogue),
        revision=catalogue.version,
    )


def category_id(category: str) -> str:
    return id_of("category", category)


def category_link(holder: str, category: str, *limits: Element) -> Element:
    target = category_id(category)
    return element(
        "categoryLink",
        *limits,
        id=link_id(holder, target),
        name=word(category),
        hidden=False,
        targetId=target,
        primary=holder != FORCE,
    )


def categories_of(catalogue: Catalogue) -> dict[str, list[Element]]:
    """Returns the parts of an army, each with its limits.

    The stratagems' budget is not a limit on a cost, which BlueScribe takes to forbid every stratagem.
    """
    categories: dict[str, list[Element]] = {"commands": [], "stratagems": [], "house-rules": []}
    budget, prices = catalogue.stratagem_points_max, {each.points for each in catalogue.stratagems}
    if len(prices) > 1:
        # Nothing belongs to this category, so its minimum is met only while the budget covers the price.
        owner = category_id("stratagem-points")
        least = constraint_id(owner, "min")
        categories["stratagem-points"] = [
            *(
                modifier("increment", least, each.points, for_each(entry_id("stratagem", each.id)))
                for each in catalogue.stratagems
            ),
            modifier("decrement", least, budget),
            constraint(owner, "min", 0, "roster"),
        ]
    elif any(prices):
        categories["stratagems"] = [
            constraint(category_id("stratagems"), "max", budget // max(prices), "roster")
        ]
    return categories


def stratagem_rule(stratagem: Stratagem) -> Element:
    return descriptions.rule(id_of("effect", stratagem.id), stratagem.name, stratagem.effect)


def _stratagem(stratagem: Stratagem, catalogue: Catalogue) -> Element:
    id = entry_id("stratagem", stratagem.id)
    return entry(
        "selectionEntry",
        id,
        stratagem.name,
        constraint(id, "max", catalogue.stratagems_of_a_kind_max, "roster"),
        stratagem_rule(stratagem),
        category_link(id, "stratagems"),
        cost(stratagem.points),
        type="upgrade",
    )


def _house_rule(key: str, name: object) -> Element:
    id = entry_id("house-rule", key)
    once = constraint(id, "max", 1, "roster")
    return entry("selectionEntry", id, name, once, category_link(id, "house-rules"), cost(0), type="upgrade")
