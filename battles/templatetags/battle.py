"""Parts of the battle's page."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles.companion.presenters.armies import Row
from core.engine.game import digest
from core.engine.log import Line

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=2048)
def unit_row(row: Row) -> SafeString:
    """A tap changes one unit's row at most, so each is drawn once and remembered."""
    drawn = render_to_string(
        "battles/parts/unit.html", {"row": row, "unit": row.unit, "version": digest(row)}
    )
    return SafeString("\n".join(filter(None, map(str.strip, drawn.split("\n")))))


@register.simple_block_tag
def confirmed(
    content: str, form: str, id: int | str, label: str, yes: str, other: int | None = None, field: str = "tap"
) -> SafeString:
    """A final tap, behind a first that only asks. `form` names a tap, or is empty inside a move's form."""
    value = id if other is None else f"{id} {other}"
    parts = {"form": form, "field": field, "value": value, "label": label, "yes": yes, "warning": content}
    return render_to_string("battles/parts/confirmed.html", parts | {"id": digest(form, value, label)})


@register.filter
def last_event(log: list[Line]) -> list[Line]:
    """Of a log that runs newest first: the last line, after the roll or misreading that led to it."""
    # A lapse has a notice of its own.
    log = [line for line in log[:4] if line.kind != "report-lapsed"]
    kinds = [line.kind for line in log[:3]]
    if kinds == ["released", "order", "misread"]:
        return log[2::-1]
    earned = len(log) > 1 and kinds[0] in ("claim", "honour") and log[1].dice
    misread = kinds[:2] in (["order", "misread"], ["order-kept", "misread"])
    return log[1::-1] if earned or misread else log[:1]
