"""Helpers for the tests that play the dice game."""

import importlib

import pytest
from django.conf import settings
from django.http import QueryDict
from django.template import engines
from django.template.loader import render_to_string
from django.test import RequestFactory, override_settings
from django.urls import clear_url_caches
from django.utils.http import urlencode

from core.engine import game_type, services
from core.engine.models import Game
from core.engine.views.game import GameView
from sengoku import urls
from tests.dice_game.game_type import DiceGame
from tests.dice_game.rules import THROWING, Throw


@pytest.fixture(scope="module", autouse=True)
def installed():
    """Starts the site afresh with one more app, as a host would."""
    with override_settings(INSTALLED_APPS=[*settings.INSTALLED_APPS, "tests.dice_game"]):
        read_urls()
        yield
    del game_type._registry[THROWING.kind]
    read_urls()


def read_urls():
    importlib.reload(urls)
    clear_url_caches()


def throw(game, side=0, **how):
    services.act(THROWING, game.pk, side, Throw(**how))
    game.refresh_from_db()


def faces(game):
    return list(page_for(game, None).seen.faces)


def page_for(game, side):
    game = Game.objects.get(pk=game.pk)
    page = DiceGame().present(game, None if side is None else game.sides[side][0].player)
    page.side = side
    return page


def moves_of(game, side):
    return GameView(game_type=DiceGame()).moves(page_for(game, side))


def posted(**fields):
    return QueryDict(urlencode(fields))


def drawn(part, game, side, **post):
    """One of the engine's parts of a page."""
    page = page_for(game, side)
    return render_to_string(
        f"engine/{part}.html", {"page": page, "game": page.game}, RequestFactory().post("/", post)
    ).strip()


def menu_of(game, side):
    page = page_for(game, side)
    source = '{% from "engine/menu.html" import menu with context %}{% call menu() %}{% endcall %}'
    return (
        engines["jinja2"]
        .from_string(source)
        .render({"page": page, "game": page.game}, RequestFactory().get("/"))
    )


def offer_field():
    return engines["jinja2"].from_string("{{ seed_field() }}").render()
