from functools import cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from sengoku.play import words
from sengoku.play.forms import MoveForm
from sengoku.play.game import Viewer
from sengoku.play.models import Game

register = template.Library()
register.filter(words.inches)

# Each face's pips, numbered across a three by three grid.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


@register.simple_tag
@cache
def die(face: int, sides: int = 6) -> SafeString:
    if sides != 6:
        return format_html('<span class="lot">{} of {}</span>', face, sides)
    centres = ((6.5 + pip % 3 * 5.5, 6.5 + pip // 3 * 5.5) for pip in PIPS[face])
    return format_html(
        '<svg class="die face-{0}" viewBox="0 0 24 24" role="img" aria-label="Die showing {0}">'
        '<rect x=".5" y=".5" width="23" height="23" rx="5"/>{1}</svg>',
        face,
        format_html_join("", '<circle cx="{}" cy="{}" r="2.1"/>', centres),
    )


@register.simple_block_tag(takes_context=True)
def move(
    context: Any, content: str, form: MoveForm[Any, Any], send: str = "", quiet: bool = False
) -> SafeString:
    """The form element of a move, around its fields, ending in its errors and a button that says `send`."""
    values = {
        "form": form,
        "content": content,
        "send": send,
        "quiet": quiet,
        "csrf_token": context["csrf_token"],
    }
    return render_to_string("play/move.html", values)


@register.simple_tag(takes_context=True)
def roll_waiting(context: Any, game: Game, seat: Viewer) -> str:
    """The real roll that the game waits for, if any."""
    return ""


@register.simple_tag(takes_context=True)
def dice_card(context: Any, game: Game, seat: Viewer) -> str:
    """How this game's dice are rolled."""
    return ""


@register.simple_tag(takes_context=True)
def seed_field(context: Any, game: Game | None = None) -> str:
    """For a form that makes a game or, given the game, joins one."""
    return ""
