"""A catalogue's prices, marked where they differ from the standard ones."""

from django.utils.translation import gettext as _

from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.comparison import describe_limits, describe_profile
from armies.rules.phrases import Label
from armies.rules.repricing import prices
from core.text.messages import listed


def standard_mark(value: object) -> str:
    return _("Standard: %(value)s") % {"value": value}


def price_marks(standard: tuple[Label, int] | None, points: int) -> list[str]:
    if standard is None:
        return [_("Added")]
    return [] if standard[1] == points else [standard_mark(standard[1])]


def price_list(catalogue: Catalogue) -> dict[str, list[dict[str, object]]]:
    usual = prices(standard_catalogue())
    tables: dict[str, list[dict[str, object]]] = {"units": [], "others": []}
    for (kind, id), (name, points) in prices(catalogue).items():
        row = {"name": name, "points": points, "marks": price_marks(usual.get((kind, id)), points)}
        if kind == "unit":
            row |= {"about": describe_profile(catalogue.unit[id]), "limits": describe_limits(id, catalogue)}
        elif kind == "option":
            units = listed((catalogue.unit[each].name for each in catalogue.option[id].units), "commas")
            row["about"] = _("For %(units)s") % {"units": units}
        tables["units" if kind == "unit" else "others"].append(row)
    return tables
