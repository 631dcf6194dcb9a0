"""Functions and filters for this app's templates."""

from functools import cache

from django.utils.html import format_html, format_html_join

from battles.banzai.presenters import drawing
from battles.banzai.rules import board
from battles.banzai.rules.board import Hex
from core.engine.templating import die_icon
from core.ui.jinja import template_filter, template_global

# The outline by which each die is known.
SHAPES = {
    4: "12,.8 23.5,22.5 .5,22.5",
    10: "12,.5 23.5,14 12,23.5 .5,14",
    12: "12,.8 23.5,9.2 19.1,22.8 4.9,22.8 .5,9.2",
    20: "12,.5 22.5,6.2 22.5,17.8 12,23.5 1.5,17.8 1.5,6.2",
}


@template_global
@cache
def any_die(face: int, sides: int) -> str:
    if sides not in SHAPES:
        return die_icon(face, sides)
    return format_html(
        '<svg class="die many-sided" viewBox="0 0 24 24" role="img" aria-label="D{1} showing {0}">'
        '<polygon points="{2}"/><text x="12" y="{3}">{0}</text></svg>',
        face,
        sides,
        SHAPES[sides],
        19 if sides == 4 else 17,
    )


@template_filter
def centred(at: Hex) -> str:
    return "translate({} {})".format(*drawing.centre(at))


@template_global
@cache
def bare_board() -> str:
    return format_html(
        '<path class="plain-ground" d="{}"/><path class="seams" d="{}"/>', drawing.grid(), drawing.seams()
    )


@template_global
@cache
def board_numbers() -> str:
    """Each row's at both ends, and each hex's at its foot."""
    ends = ((x, drawing.centre(Hex(row, 1))[1] + 6, row) for row in range(1, 12) for x in (-13, 637))
    feet = ((x, y + 24, at.col) for at in board.HEXES for x, y in [drawing.centre(at)])
    text = '<text x="{}" y="{}">{}</text>'
    return format_html(
        '<g class="row-numbers">{}</g><g class="hex-numbers">{}</g>',
        format_html_join("", text, ends),
        format_html_join("", text, feet),
    )
