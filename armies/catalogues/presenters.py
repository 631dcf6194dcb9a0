"""A catalogue's entries, beside the standard ones."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from armies.rules.amendments import Kind, cap_on, entries, minimums_of
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.comparison import ANY_NUMBER, describe_limits, describe_option, describe_profile
from armies.rules.phrases import Label, semicolons
from armies.rules.repricing import prices
from core.text.messages import Message
from core.ui.jinja import translated

HEADINGS = {
    "unit": _("Units"),
    "option": _("Options"),
    "stratagem": _("Stratagems"),
    "leader": _("Leaders"),
    "faction": _("Factions"),
    "rule": _("Special rules"),
}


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


def names_of(kind: Kind, catalogue: Catalogue) -> dict[str, Label]:
    return {
        id: Message("army.leader", rating=entry.rating) if kind == "leader" else entry.name
        for id, entry in entries(kind, catalogue).items()
    }


def price_list(catalogue: Catalogue) -> list[Price]:
    usual, rows = prices(standard_catalogue()), []
    for (kind, id), (name, points) in prices(catalogue).items():
        row = Price(kind, id, name, points, usual[kind, id][1] if (kind, id) in usual else None)
        if kind == "unit":
            now, then = describe_limits(id, catalogue), describe_limits(id, standard_catalogue())
            cap, named = cap_on(id, catalogue), catalogue.unit[id].factions is not None
            row = row._replace(
                about=describe_profile(catalogue.unit[id]),
                limits=now,
                by_faction=bool(named or (cap and cap.raised) or minimums_of(id, catalogue)),
                standard_limits=(then or ANY_NUMBER) if row.standard is not None and now != then else None,
            )
        elif kind == "option":
            option = catalogue.option[id]
            units = tuple(catalogue.unit[each].name for each in option.units)
            takers = [Message("army.option.for", units=units)] if units else []
            row = row._replace(about=semicolons([*takers, describe_option(option, catalogue)]))
        elif kind == "stratagem":
            row = row._replace(about=translated(catalogue.stratagem[id].effect))
        rows.append(row)
    return rows
