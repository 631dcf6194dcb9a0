"""The migration that gives fields to lines that were stored as English."""

import json
from importlib import import_module
from unittest.mock import patch

import pytest
from django.apps import apps

from campaigns.rules.map import City, House, Map
from core.engine.models import Game
from core.text.messages import Message
from tests.campaigns.club import Club

pytestmark = pytest.mark.django_db

CLANS = ("Oda", "Oda 3, West", "Mori")
CITIES = ("Gifu", "Gifu: North", "Far from the organiser")
AWKWARD = Map(
    "Awkward",
    CITIES[0],
    tuple(House(clan, city, (city,)) for clan, city in zip(CLANS, CITIES, strict=True)),
    tuple(City(city, 35 + n, 135) for n, city in enumerate(CITIES)),
    (CITIES[:2], CITIES[1:]),
)


def states_as_json():
    """These migrations run while the column is still jsonb."""
    converters = [lambda text, *context: json.loads(text)]
    return patch.object(Game._meta.get_field("state"), "get_db_converters", lambda connection: converters)


def add_fields():
    with states_as_json():
        import_module("campaigns.migrations.0005_log_fields").add_fields(apps, None)


def test_old_rounds_and_awards_get_the_fields_that_word_them():
    log = Club((0, 1), map=AWKWARD).campaign.game.log
    lines = [
        ("round", "At Gifu: Oda 3, West 3, Mori 3. Nobody gives way."),
        ("round", "At Gifu: North: Oda 2, Mori 5. Oda loses 1 AX."),
        ("honour", "loses 2 honour from the organiser, Oda: late: twice"),
        ("honour", "gains 1 honour at Far from the organiser, for winning."),
    ]
    entries = [log.create(kind=kind, text=text) for kind, text in lines]
    add_fields()
    tie, loss, award, won = (log.get(pk=entry.pk).message for entry in entries)
    assert (tie.code, tie.params["first"]) == ("campaign.round.tie", "Oda 3, West")
    assert (loss.code, loss.params["city"]) == ("campaign.round.loss", "Gifu: North")
    assert award == Message("campaign.honour.taken", points=2, organiser="Oda", reason="late: twice")
    assert won is None
    assert [str(tie), str(loss)] == [text for _, text in lines[:2]]


@pytest.mark.parametrize(
    ("verdict", "code"),
    [
        ("The campaign has settled this battle", "campaign.closed-as-settled"),
        ("The campaign has settled this battle by dice as a draw", "campaign.closed-as-settled"),
        ("The campaign has left this battle behind", "engine.verbatim"),
    ],
)
def test_a_game_that_a_result_closed_is_known_by_its_code(verdict, code):
    games, text = Game.objects.filter(pk=Club().id), f"{verdict}, so this game is closed."
    games.update(closed_because=Message("engine.verbatim", text=text))
    add_fields()
    assert (games.get().closed_because.code, str(games.get().closed_because)) == (code, text)
