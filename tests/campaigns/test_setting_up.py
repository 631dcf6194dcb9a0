"""Starting, changing and deleting a campaign, and forms that must keep what was typed."""

import json
import re
from copy import deepcopy
from dataclasses import replace
from datetime import time, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.drawing import labels
from campaigns.drawing.layout import lay_out
from campaigns.export import map_content
from campaigns.models import Campaign, stored_layout
from campaigns.rules import clock, gathering
from campaigns.rules.state import Muster
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, Club
from tests.campaigns.test_entry import SETUP, own_map
from tests.campaigns.test_map_layout import club_map
from tests.pregame.table_talk import errors_in

NEW = "/campaigns/new/"
TERMS = {"title": "Autumn war", "unplayed": "computer", "years": 2, "table_feet": 3, "points_an_element": 60}


def hidden(page):
    """What a browser sends again of a page that came back. It empties the file field."""
    tags = re.findall(r'<input type="hidden"[^>]*>', page.text)
    fields = (dict(re.findall(r'(\w+)="([^"]*)"', tag)) for tag in tags)
    return {field["name"]: field.get("value", "") for field in fields}


def islands(name="Islands"):
    return replace(club_map([(35, 135), (35, 136), (36, 136), (36, 137)], clans=3), name=name)


def file_of(map):
    return SimpleUploadedFile("map.json", json.dumps(map_content(map)).encode())


def started(client):
    return client.get(f"/campaigns/{Campaign.objects.get().pk}/").context["page"].board


def test_start_sent_twice_makes_one_campaign(stranger):
    form = SETUP | hidden(stranger.get(NEW))
    first, second = (stranger.post(NEW, form).url for _ in range(2))
    assert (Campaign.objects.count(), first) == (1, second)


def test_a_first_time_visitor_who_taps_twice_takes_the_clan_once(db, stranger):
    club, twin = Club(), Client()
    link = f"/campaigns/join/{club.campaign.invitation_key}/"
    form = hidden(stranger.get(link)) | {"clan": SHIMAZU, "name": "Dara"}
    twin.cookies = deepcopy(stranger.cookies)  # The answer to the first tap never arrives.
    stranger.post(link, form)
    assert twin.post(link, form).status_code == 302
    assert twin.get(club.url).context["page"].seen.viewer == SHIMAZU
    assert club.campaign.game.log.filter(kind="seat", side=SHIMAZU).count() == 1


@pytest.mark.parametrize("way", ["starts", "joins"])
def test_a_guest_is_led_to_save_their_link(db, stranger, way):
    path = NEW if way == "starts" else f"/campaigns/join/{Club().campaign.invitation_key}/"
    page = stranger.post(path, SETUP | {"clan": "Oda" if way == "starts" else SHIMAZU}, follow=True)
    assert page.resolver_match.url_name == "keep_your_place"
    assert page.context["onward"] == f"/campaigns/{Campaign.objects.get().pk}/"


def test_a_clan_keeps_the_name_that_it_was_taken_under(owner):
    club = Club()
    owner.post(f"/campaigns/join/{club.campaign.invitation_key}/", {"clan": SHIMAZU, "name": "Old Fox"})
    owner.post(club.url, club.filled_in("switch", clan=5))
    owner.player.refresh_from_db()
    assert (owner.player.name, str(club.campaign.game.seats.get(side=5))) == ("Aiko", "Old Fox")


def test_a_refused_map_never_becomes_japan_unasked(owner):
    page = owner.post(NEW, SETUP | {"map": own_map(roads=7)})
    for _ in range(2):
        page = owner.post(NEW, SETUP | hidden(page))
        assert not Campaign.objects.exists()
        assert "Your map was refused." in page.text
    owner.post(NEW, SETUP | hidden(page) | {"use_japan": "on"})
    assert started(owner).map.name != "Our Japan"


def test_a_mended_map_is_taken_with_the_clan_that_was_picked(owner):
    page = owner.post(NEW, SETUP | {"map": own_map(roads=7)})
    owner.post(NEW, SETUP | hidden(page) | {"map": own_map()})
    assert (started(owner).map.name, started(owner).organiser) == ("Our Japan", ODA)


def test_a_map_without_that_clan_asks_for_one_of_its_own(owner):
    page = owner.post(NEW, SETUP | {"map": file_of(islands())})
    assert not Campaign.objects.exists()
    assert page.context["form"].errors == {"clan": ["Pick one of the clans of Islands."]}
    assert '<option value="" selected>Pick…</option>' in page.text
    assert '<option value="Clan 1">Clan 1</option>' in page.text
    owner.post(NEW, SETUP | hidden(page) | {"clan": "Clan 1"})
    assert (started(owner).map.name, started(owner).organiser) == ("Islands", 1)


def test_a_map_is_laid_out_on_upload_and_never_again(db, monkeypatch):
    club = Club(seats=(0, 1), map=islands("Laid out once"))
    expected = lay_out(club.board.map)
    lay_out.cache_clear()  # As after a restart.
    stored_layout.cache_clear()
    monkeypatch.setattr(labels, "arrange", lambda *given: pytest.fail("The map was laid out again."))
    for path in "", "chronicle/", "poster/":
        assert expected.roads in club.spectator.get(club.watch + path).text
    drawn = club.spectator.get(club.watch + "poster/").context["scene"].layout
    assert (drawn.places, drawn.tiles) == (expected.places, expected.tiles)
    assert all((drawn.curves[road] == curve).all() for road, curve in expected.curves.items())


def test_a_map_from_the_first_release_is_laid_out_at_its_first_view(db):
    club = Club(seats=(0, 1), map=islands())
    club.campaign.layout.delete()
    stored_layout.cache_clear()
    assert club.spectator.get(club.watch).status_code == 200
    assert club.campaign.layout.content["roads"] == lay_out(islands()).roads


def test_the_organiser_changes_a_campaign_that_has_not_begun(db):
    club = Club()
    assert club.post(MORI, "terms", "organiser/", **TERMS).status_code == 422
    assert (
        "from 1 to 100" in errors_in(club.post(ODA, "terms", "organiser/", **TERMS | {"years": 0}))["years"]
    )
    club.play(ODA, "terms", "organiser/", **TERMS, house_rules=["cheap-sieges"])
    settings = club.board.settings
    assert (club.board.name, settings.years, settings.house_rules) == ("Autumn war", 2, ("cheap-sieges",))
    club.begin()
    assert club.post(ODA, "terms", "organiser/", **TERMS).status_code == 422


def test_no_army_starts_against_a_house_rule_that_came_after_it_was_sealed(db):
    club = Club()
    club.do(MORI, gathering.SealMuster(Muster(("CV",) * 3 + ("AX",) * 9, "CV", "Hiroshima")))
    club.play(ODA, "terms", "organiser/", **TERMS, house_rules=["one-skirmisher"])
    assert "Your move: muster an army." in club.clients[MORI].get(club.url).text
    club.do(ODA, gathering.Begin())
    club.pass_deadline()
    army = club.board.position.armies[MORI]
    assert (army.city, [element.type for element in army.elements].count("PS")) == ("Hiroshima", 1)


def test_only_the_organiser_deletes_a_campaign_and_only_before_it_begins(db):
    club, begun, form = Club(), Club().begin(), {"csrfmiddlewaretoken": "one showing"}
    assert club.clients[MORI].post(club.url + "delete/", form).status_code == 404
    assert "has begun" in begun.clients[ODA].post(begun.url + "delete/", form, follow=True).text
    assert [club.clients[ODA].post(club.url + "delete/", form).url for _ in range(2)] == ["/campaigns/"] * 2
    assert [campaign.pk for campaign in Campaign.objects.all()] == [begun.id]


@pytest.mark.parametrize("change", ["hour", "evening"])
def test_an_extension_outlasts_new_times(db, change):
    club = Club().begin()
    club.do(ODA, clock.Extend(10 * 24))
    extended = club.board.due
    if change == "hour":
        club.do(ODA, clock.ChangeTimes(replace(club.board.times, at=time(18))))
    else:
        club.do(ODA, clock.HoldEvening(10, 2))
        club.do(ODA, clock.EndEvening())
    assert club.board.due == extended
    club.march()
    assert club.board.due < extended - timedelta(days=1)


def test_buying_a_ninja_in_winter_keeps_the_plan(db):
    club = Club().begin()
    while club.board.step != "winter":
        club.march()
    refused = club.post(MORI, "winter", quarters="Matsuyama", AX=1, buy_ninja="yes")
    assert "no replacement for a ninja" in errors_in(refused)[""]
    club.play(MORI, "winter", quarters="Matsuyama", buy_ninja="yes")
    secrets = club.seen(MORI).secrets
    assert (secrets.winter.quarters, len(secrets.ninja)) == ("Matsuyama", 1)


def test_correcting_a_city_starts_with_no_owner_picked(db):
    club, fields = Club().begin(), {"city": "Gifu", "reason": "A slip"}
    untouched = club.post(ODA, "correct_city", "organiser/", owner="", **fields)
    assert list(errors_in(untouched).values()) == ["Pick one."]
    assert club.board.position.owners["Gifu"] == TAKEDA
    club.play(ODA, "correct_city", "organiser/", owner="nobody", **fields)
    assert club.board.position.owners["Gifu"] is None
