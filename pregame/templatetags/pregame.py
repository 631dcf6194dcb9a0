from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import forms, template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pregame.presenters.picture import Drawn, Picture
from pregame.rules.shapes import Shape

register = template.Library()


@register.simple_block_tag(takes_context=True)
def sealable(context: Any, content: str, form: forms.Form, what: str) -> str:
    """Once a move is sealed its form folds away under it, so that unsent edits never pass for sealed."""
    if context["shown"].progress.yours:
        return content
    values = {"shown": context["shown"], "content": content, "form": form, "what": what}
    return render_to_string("pregame/sealed.html", values)


@register.filter
def in_hand(picture: Picture, shape: Shape) -> Drawn:
    """The piece in hand, drawn where a form has it."""
    return picture.drawn(picture.board.pieces[-1], shape)


@register.simple_tag
def terrain(pieces: Iterable[Drawn], hand: Drawn | None) -> SafeString:
    """The pieces that stand on the table. One that is lifted into the hand leaves a ghost."""
    return SafeString("".join(_piece(piece, _is_lifted(piece, hand)) for piece in pieces))


@register.simple_tag
def numbers(pieces: Iterable[Drawn], hand: Drawn | None, scale: float) -> SafeString:
    return SafeString("".join(_number(piece, scale) for piece in pieces if not _is_lifted(piece, hand)))


def _is_lifted(piece: Drawn, hand: Drawn | None) -> bool:
    return isinstance(hand, Drawn) and hand.number == piece.number


# A move changes one piece of a dozen.
@lru_cache(maxsize=2048)
def _piece(piece: Drawn, ghost: bool) -> str:
    drawing = render_to_string("pregame/piece.html", {"piece": piece})
    return format_html('<g class="ghost">{}</g>' if ghost else "<g>{}</g>", drawing)


@lru_cache(maxsize=2048)
def _number(piece: Drawn, scale: float) -> str:
    return format_html(
        '<g class="tag" transform="translate({} {}) scale({})"><circle r="1.35"/><text y=".65">{}</text></g>',
        *piece.centre,
        scale,
        piece.number,
    )
