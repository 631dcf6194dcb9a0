"""A catalogue's prices, beside the standard ones."""

from typing import NamedTuple

from armies.rules.amendments import cap_on, minimums_of
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.comparison import ANY_NUMBER, describe_limits, describe_profile
from armies.rules.phrases import Label
from armies.rules.repricing import prices
from core.text.messages import Message


class Price(NamedTuple):
    kind: str
    id: str
    name: Label
    points: int
    # None if the standard catalogue does not sell it.
    standard: int | None
    about: Label | None = None
    limits: Label | None = None
    # Whether there is more to its limits than one cap.
    by_faction: bool = False
    # The standard catalogue's limits, where they differ.
    standard_limits: Label | None = None


def price_list(catalogue: Catalogue) -> list[Price]:
    usual, rows = prices(standard_catalogue()), []
    for (kind, id), (name, points) in prices(catalogue).items():
        row = Price(kind, id, name, points, usual[kind, id][1] if (kind, id) in usual else None)
        if kind == "unit":
            now, then = describe_limits(id, catalogue), describe_limits(id, standard_catalogue())
            cap = cap_on(id, catalogue)
            row = row._replace(
                about=describe_profile(catalogue.unit[id]),
                limits=now,
                by_faction=bool((cap and cap.raised) or minimums_of(id, catalogue)),
                standard_limits=(then or ANY_NUMBER) if row.standard is not None and now != then else None,
            )
        elif kind == "option":
            units = tuple(catalogue.unit[each].name for each in catalogue.option[id].units)
            row = row._replace(about=Message("army.option.for", units=units))
        rows.append(row)
    return rows
