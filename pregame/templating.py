"""Functions and filters for this app's templates."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

from django import forms
from django.urls import reverse
from django.utils.html import format_html
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from armies.models import ArmyList
from core.engine.models import Game
from core.engine.running import view_of
from core.queries import Table
from core.ui.jinja import render_part, template_filter, template_global
from pregame.models import Record
from pregame.presenters.picture import Drawn, Picture
from pregame.rules.game import PREGAME
from pregame.rules.shapes import Shape


@template_global
@pass_context
def sealable(context: Context, form: forms.Form, what: str, caller: Callable[[], str]) -> str:
    """Once a move is sealed its form folds away under it, so that unsent edits never pass for sealed."""
    content = caller()
    if context["shown"].progress.yours:
        return content
    values = {"shown": context["shown"], "content": content, "form": form, "what": what}
    return render_part("pregame/sealed.html", values)


@template_filter
def in_hand(picture: Picture, shape: Shape) -> Drawn:
    """The piece in hand, drawn where a form has it."""
    return picture.drawn(picture.board.pieces[-1], shape)


@template_global
def terrain_pieces(pieces: Iterable[Drawn], hand: Drawn | None) -> str:
    """The pieces that stand on the table. One that is lifted into the hand leaves a ghost."""
    return Markup("".join(_piece(piece, _is_lifted(piece, hand)) for piece in pieces))


@template_global
def piece_numbers(pieces: Iterable[Drawn], hand: Drawn | None, scale: float) -> str:
    return Markup("".join(_number(piece, scale) for piece in pieces if not _is_lifted(piece, hand)))


def _is_lifted(piece: Drawn, hand: Drawn | None) -> bool:
    return isinstance(hand, Drawn) and hand.number == piece.number


# A move changes one piece of a dozen.
@lru_cache(maxsize=2048)
def _piece(piece: Drawn, ghost: bool) -> str:
    drawing = render_part("pregame/piece.html", {"piece": piece})
    return format_html('<g class="ghost">{}</g>' if ghost else "<g>{}</g>", drawing)


@lru_cache(maxsize=2048)
def _number(piece: Drawn, scale: float) -> str:
    return format_html(
        '<g class="tag" transform="translate({} {}) scale({})"><circle r="1.35"/><text y=".65">{}</text></g>',
        *piece.centre,
        scale,
        piece.number,
    )


LATEST = 5
RECORDS = Table(Record)


@template_global
def record_of(army_list: ArmyList) -> Markup:
    """For the list's owner only: it links to their games."""
    records = RECORDS.where("army_list_id = %s ORDER BY id DESC", army_list.pk)
    tally = Counter(record.outcome for record in records)
    return render_part(
        "pregame/record.html",
        {
            "tally": [(tally[outcome], outcome) for outcome in Record.Outcome.values],
            "latest": records[:LATEST],
            "earlier": records[LATEST:],
        },
    )


@template_filter
def game_waiting(army_list: object) -> str:
    """The path of the game that a list was built for, while its owner can still bring a list there."""
    if not isinstance(army_list, ArmyList) or not army_list.for_game:
        return ""
    games = Game.objects.filter(pk=army_list.for_game, seats__player=army_list.owner_id, abandoned_by=None)
    game = games.first()
    if game is None or view_of(PREGAME, game, None).board.step != "muster":
        return ""
    return reverse("pregame:game", args=[game.pk])
