"""A tap changes one unit's row at most, so each is drawn once and remembered."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles.companion.shown.armies import Row
from sengoku.play.game import digest

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=2048)
def unit_row(row: Row) -> SafeString:
    drawn = render_to_string(
        "battles/parts/unit.html", {"row": row, "unit": row.unit, "version": digest(row)}
    )
    return SafeString("\n".join(filter(None, map(str.strip, drawn.split("\n")))))
