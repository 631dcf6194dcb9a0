"""Functions and filters for this app's templates."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from core.engine import seeds
from core.engine.forms import MoveForm
from core.engine.models import Game
from core.engine.team_panel import team_panel
from core.text import words
from core.ui.jinja import template_filter, template_global
from core.ui.links import link_to

template_filter(words.inches)
template_global(team_panel)
template_global(link_to)

# Each face's pips, numbered across a three by three grid.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
CIRCLES = {
    face: "".join(f'<circle cx="{6.5 + pip % 3 * 5.5}" cy="{6.5 + pip // 3 * 5.5}" r="2.1"/>' for pip in pips)
    for face, pips in PIPS.items()
}


@template_global
def die_icon(face: int, sides: int = 6) -> Markup:
    if sides != 6:
        label = _("%(face)s of %(sides)s") % {"face": face, "sides": sides}
        return Markup(f'<span class="lot">{escape(label)}</span>')
    label = _("Die showing %(face)s") % {"face": face}
    return Markup(
        f'<svg class="die face-{face:d}" viewBox="0 0 24 24" role="img" aria-label="{escape(label)}">'
        f'<rect x=".5" y=".5" width="23" height="23" rx="5"/>{CIRCLES[face]}</svg>'
    )


@template_filter
def versus(names: Sequence[str]) -> str:
    """The first two names, as "Aiko v Ben"."""
    return _("%(first)s v %(second)s") % {"first": names[0], "second": names[1]} if names[1:] else names[0]


@template_global
@pass_context
def move_form(
    context: Context,
    form: MoveForm[Any, Any],
    send: str = "",
    quiet: bool = False,
    *,
    caller: Callable[[], str],
) -> str:
    """The form element of a move, around its fields, ending in its errors and a button that says `send`."""
    # The name goes apart, since in a template a field called "name" would hide it.
    drawn = _macro(context, "move_form")(form, form.name, caller(), send, quiet, context.get("csrf_input"))
    return _macro(context, "note", "draft")(form.draft, form.stamp) + drawn if form.draft else drawn


@template_global
@pass_context
def seed_field(context: Context, game: Game | None = None) -> str:
    """The seed's fields in a form that makes a game or, given one, joins it. See `seeds.take_seed`."""
    if game and (not game.seed or game.seed_revealed):
        return ""
    return _macro(context, "seed_field")(*(("", game.commitment) if game else seeds.new_offer()))


def _macro(context: Context, name: str, file: str = "macros") -> Callable[..., str]:
    macro: Callable[..., str] = getattr(context.environment.get_template(f"engine/{file}.html").module, name)
    return macro
