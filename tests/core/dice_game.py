"""A game of nothing but dice, for the tests of what all games share."""

from dataclasses import dataclass

from django.http import QueryDict
from django.template import engines
from django.test import RequestFactory
from django.utils.http import urlencode
from pydantic import TypeAdapter

from core.engine import running
from core.engine.context import ActionContext
from core.engine.forms import MoveForm, Sitting
from core.engine.game import Refused, Rules
from core.engine.models import Game


@dataclass(frozen=True)
class Throw:
    count: int = 1
    sides: int = 6
    then_other: bool = False
    refused: bool = False
    logged: bool = True
    last: bool = False
    secret: str = ""


@dataclass(frozen=True)
class Table:
    faces: tuple[int, ...] = ()
    over: bool = False


def apply(table, seat, throw, dice):
    context = ActionContext(dice)
    fallen = context.handful(seat, "your luck", throw.count, throw.sides)
    if throw.then_other:
        fallen += (context.roll(1 - seat, "your answer"),)
    if throw.refused:
        raise Refused(f"No {throw.secret}.")
    if throw.logged:
        context.note("throw", seat, "throws.", *reversed(fallen))
    return Table((*table.faces, *(die.face for die in fallen)), throw.last), context.events


THROWING = Rules(
    "throwing",
    TypeAdapter(Table),
    apply,
    lambda table, viewer: table,
    lambda seen: [Throw],
    lambda seen: "now",
    last_die_rolled=lambda seen: seen.over,
)


class ThrowForm(MoveForm):
    name, makes = "throw", Throw


def throw(game, seat=0, **how):
    running.act(THROWING, game.pk, seat, Throw(**how))
    game.refresh_from_db()


def faces(game):
    return list(running.view_of(THROWING, Game.objects.get(pk=game.pk), None).faces)


def sitting(game, seat):
    game = Game.objects.get(pk=game.pk)
    player = game.seats.get(number=seat).player
    return Sitting(THROWING, [ThrowForm], game, seat, player, running.view_of(THROWING, game, seat))


def posted(**fields):
    return QueryDict(urlencode(fields))


def drawn(tags, game=None, seat=None, **post):
    values = {"game": game and Game.objects.get(pk=game.pk), "seat": seat}
    return engines["jinja2"].from_string(tags).render(values, RequestFactory().post("/", post))
