"""Several players on a side."""

from django import forms
from django.utils.translation import gettext_lazy

from core.engine.fair import ROLLERS
from core.engine.models import Game
from core.ui.forms import pick_one

MOST_SEATS = 3


def team_size_field() -> forms.Field:
    """For a form that starts a game, under the name `team_size`."""
    sizes = [(size, str(size)) for size in range(1, MOST_SEATS + 1)]
    return pick_one(gettext_lazy("Players a side"), sizes, initial=1, required=False)


def open_seats(game: Game, size: int) -> None:
    """Gives each side of a new game so many seats. A shared device and the computer need only one."""
    if size < 2 or game.one_device:
        return
    sides = [side for side in ROLLERS if not game.sides[side][0].computer]
    for number, side in enumerate(sides * (size - 1), len(game.seated)):
        game.seats.create(number=number, side=side)
    game.forget_seats()
