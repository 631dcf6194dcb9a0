"""Functions and filters for this app's templates."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from django.http import QueryDict
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from core.accounts.identity import find_player
from core.accounts.models import new_token
from core.engine import real_dice, seeds
from core.engine.fair import ROLLERS
from core.engine.forms import MoveForm
from core.engine.freeing import freeable
from core.engine.game import Viewer
from core.engine.log import Line
from core.engine.models import Game
from core.text import words
from core.ui.jinja import render_part, template_filter, template_global

template_filter(words.inches)

# Each face's pips, numbered across a three by three grid.
PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


@template_global
@cache
def die_icon(face: int, sides: int = 6) -> str:
    if sides != 6:
        return format_html('<span class="lot">{} of {}</span>', face, sides)
    centres = ((6.5 + pip % 3 * 5.5, 6.5 + pip // 3 * 5.5) for pip in PIPS[face])
    return format_html(
        '<svg class="die face-{0}" viewBox="0 0 24 24" role="img" aria-label="Die showing {0}">'
        '<rect x=".5" y=".5" width="23" height="23" rx="5"/>{1}</svg>',
        face,
        format_html_join("", '<circle cx="{}" cy="{}" r="2.1"/>', centres),
    )


@template_filter
def log_rows(lines: Iterable[Line]) -> str:
    return Markup("".join(map(_log_row, lines)))


@lru_cache(maxsize=4096)
def _log_row(line: Line) -> str:
    """A move adds a line or two to dozens, and the log is public."""
    return render_part("engine/log_row.html", {"line": line})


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
    values = {
        "form": form,
        # In a template, a field called "name" would hide it.
        "name": form.name,
        "content": caller(),
        "send": send,
        "quiet": quiet,
        "csrf_input": context.get("csrf_input"),
    }
    return render_part("engine/move.html", values)


@template_global
@pass_context
def roll_waiting(context: Context, game: Game, seat: Viewer) -> str:
    """The real roll that the game waits for, if any. Its forms post to the page, for `Sitting.play`."""
    if game.roll_awaited_from is None:
        return ""
    request = context.get("request")
    roll = real_dice.question(game, game.seated, seat, request.POST if request else QueryDict())
    values = {"roll": roll, "nonce": new_token(), "csrf_input": context.get("csrf_input")}
    return render_part("engine/roll_waiting.html", values) if roll else ""


@template_global
@pass_context
def dice_card(context: Context, game: Game, seat: Viewer, names: Sequence[str] = ()) -> str:
    """How this game's dice are rolled. It sends the browser's seed, if the player has added none."""
    seats = game.seated if game.seed else []
    rollers = seats[: len(ROLLERS)]
    own = [row for row in rollers if seats and seat is not None and row.player_id == seats[seat].player_id]
    values = {
        "key": game.spectator_key,
        "playing": seat is not None,
        "real": game.real_dice,
        "commitment": game.commitment,
        "revealed": game.seed_revealed,
        "seats": [
            {
                "name": names[row.number] if names else str(row),
                "computer": row.computer,
                "seed": bool(row.seed),
                "seed_from_roll": row.seed_from_roll,
            }
            for row in rollers
            if not row.is_free and (row.seed or not game.one_device)
        ],
        "seed_for": game.pk if own and not game.seed_revealed and not any(row.seed for row in own) else None,
        "csrf_input": context.get("csrf_input"),
    }
    return render_part("engine/dice_card.html", values)


@template_global
def seed_field(game: Game | None = None) -> str:
    """For a form that makes a game or, given the game, joins one. `seeds.take_seed` reads it."""
    if game and (not game.seed or game.seed_revealed):
        return ""
    nonce, commitment = ("", game.commitment) if game else seeds.new_offer()
    return render_part("engine/seed_field.html", {"seed_nonce": nonce, "commitment": commitment})


@template_global
@pass_context
def free_seats(context: Context) -> Markup:
    """For a game's page, whose app has a route named `invitation`."""
    request = context["request"]
    route = f"{request.resolver_match.namespace}:invitation"
    seats = freeable(context["game"], find_player(request))
    return render_part(
        "engine/free_seats.html",
        {"seats": [(seat, reverse(route, args=[seat.invitation_key])) for seat in seats]}
        | {"csrf_input": context["csrf_input"], "request": context["request"]},
    )
