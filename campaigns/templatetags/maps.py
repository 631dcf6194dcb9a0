from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.drawing import scene
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout
from campaigns.rules.state import Board

register = template.Library()


@register.simple_tag
def clan_crest(board: Board, seat: int) -> SafeString:
    """A clan's crest on its colour. It is decoration: put the clan's name beside it."""
    return badge(crests_of(board.map.houses)[seat])


@register.filter
@lru_cache(maxsize=256)
def badge(crest: Crest) -> SafeString:
    return format_html(
        '<svg class="crest" viewBox="-50 -50 100 100" aria-hidden="true">'
        '<circle r="50" fill="{}"/><use href="{}"/></svg>',
        crest.colour,
        crest.href,
    )


@register.simple_tag
@lru_cache(maxsize=32)
def land(layout: Layout) -> SafeString:
    """The sea and the coast, which are the same on every request."""
    # The tiles are scaled, and their strokes with them.
    widths = {"far": 30, "near": 13, "shore": 2.2}
    strokes = {name: f"{width / layout.scale:.2f}" for name, width in widths.items()}
    return render_to_string("campaigns/map/land.html", {"layout": layout, "strokes": strokes})


@register.filter
def tap(shown: scene.Scene, city: str) -> str:
    return shown.taps.get(city, "")


@register.filter
def roads_from(shown: scene.Scene, city: str) -> str:
    return ", ".join(shown.map.neighbours[city])


@register.filter
def chooses(shown: scene.Scene, city: str) -> bool:
    return shown.chosen == city


@register.filter
def is_supplied_by(shown: scene.Scene, city: str) -> bool:
    return city in shown.sources
