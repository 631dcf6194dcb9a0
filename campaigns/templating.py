"""Functions and filters for this app's templates."""

from functools import lru_cache

from django.utils.html import format_html

from campaigns.drawing import scene
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout
from campaigns.rules.state import Board
from core.ui.jinja import render_part, template_filter, template_global


@template_global
def clan_crest(board: Board, seat: int) -> str:
    """A clan's crest on its colour. It is decoration: put the clan's name beside it."""
    return badge(crests_of(board.map.houses)[seat])


@template_filter
@lru_cache(maxsize=256)
def badge(crest: Crest) -> str:
    return format_html(
        '<svg class="crest" viewBox="-50 -50 100 100" aria-hidden="true">'
        '<circle r="50" fill="{}"/><use href="{}"/></svg>',
        crest.colour,
        crest.href,
    )


@template_global
@lru_cache(maxsize=32)
def land_and_sea(layout: Layout) -> str:
    """The sea and the coast, which are the same on every request."""
    # The tiles are scaled, and their strokes with them.
    widths = {"far": 30, "near": 13, "shore": 2.2}
    strokes = {name: f"{width / layout.scale:.2f}" for name, width in widths.items()}
    return render_part("campaigns/map/land.html", {"layout": layout, "strokes": strokes})


@template_filter
def tap(shown: scene.Scene, city: str) -> str:
    return shown.taps.get(city, "")


@template_filter
def roads_from(shown: scene.Scene, city: str) -> str:
    return ", ".join(shown.map.neighbours[city])


@template_filter
def chooses(shown: scene.Scene, city: str) -> bool:
    return shown.chosen == city


@template_filter
def is_supplied_by(shown: scene.Scene, city: str) -> bool:
    return city in shown.sources
