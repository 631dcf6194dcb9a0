import json
from dataclasses import replace
from pathlib import Path

import pytest

from campaigns.export import file_name
from campaigns.map_file import read_map
from campaigns.rules.map import japan
from campaigns.rules.orders import OrderMarch
from tests.campaigns.club import ODA, SHIMAZU, TAKEDA, Club
from tests.campaigns.test_map import at_war

pytestmark = pytest.mark.django_db


def test_it_holds_the_map_the_turns_and_the_dice(dice):
    club = at_war(dice)
    export = club.spectator.get(club.watch + "export.json").json()
    assert export["format"] == "sengoku-campaign/1"
    assert read_map(json.dumps(export["map"]).encode()) == japan()
    assert [turn["position"]["owners"]["Osaka"] for turn in export["turns"]] == [ODA, SHIMAZU]
    assert [die["face"] for entry in export["log"] for die in entry["dice"]] == [6, 2]
    assert (export["now"]["step"], export["now"]["serial"]) == ("orders", 2)


def test_it_has_the_viewers_secrets_and_no_key():
    club = Club().begin()
    club.do(TAKEDA, OrderMarch("Edo"))
    own = club.clients[TAKEDA].get(club.url + "export.json")
    assert own.json()["secrets"]["order"]["march"] == "Edo"
    assert club.spectator.get(club.watch + "export.json").json() == own.json() | {
        "viewer": None,
        "secrets": None,
    }
    for key in (club.id, club.campaign.invitation_key, club.campaign.game.spectator_key):
        assert key not in own.text
    assert "no-store" in own["Cache-Control"]


def test_every_key_is_documented():
    club, docs = Club(), Path("docs/players/maps.md").read_text()
    export = club.spectator.get(club.watch + "export.json").json()
    assert [key for key in [*export, *export["now"], *export["prizes"]] if f"`{key}`" not in docs] == []


def test_the_file_name_is_safe():
    board = Club().board
    assert file_name(replace(board, name="武田 Ōtomo ?/\\&:#%*\n")) == "sengoku-武田-ōtomo.json"
    assert file_name(replace(board, name="..")) == "sengoku.json"
