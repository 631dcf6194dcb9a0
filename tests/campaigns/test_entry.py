"""Setting up, joining, and changing seats."""

import json
from importlib import resources

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign
from campaigns.rules.organiser import CorrectCity
from campaigns.rules.settings import LONG_WAR
from tests.campaigns.club import MORI, ODA, SHIMAZU, TAKEDA, Club
from tests.pregame.table_talk import errors_in

SETUP = {
    "title": "Spring war",
    "players": 6,
    "months": 12,
    "clan": "Oda",
    "preset": "as-written",
    "house_rules": LONG_WAR,
    "unplayed": "computer",
    "years": 5,
    "table_feet": 2,
    "points_an_element": 50,
    "weekdays": [2],
    "at": "19:30",
    "zone": "Europe/Berlin",
    "choice_hours": 24,
    "battle_days": 14,
    "report_days": 3,
    "dispute_days": 7,
}


def own_map(**changes):
    content = json.loads(resources.files("campaigns.rules").joinpath("japan.json").read_bytes())
    return SimpleUploadedFile("map.json", json.dumps(content | {"name": "Our Japan"} | changes).encode())


def entered(client, path, form):
    """The campaign's page, past the one that asks a guest to save their link."""
    return client.get(client.post(path, form, follow=True).context["onward"])


def test_a_stranger_sets_up_a_campaign_and_plays_in_it(stranger):
    page = entered(stranger, "/campaigns/new/", SETUP)
    board = page.context["page"].board
    assert (board.name, board.organiser, board.settings.house_rules) == ("Spring war", ODA, LONG_WAR)
    assert "Every Wednesday at 19:30 (Europe/Berlin)" in page.text
    assert "Muster your army" in page.text


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"title": ""}, "title", "Give the campaign a name"),
        ({"years": "0"}, "years", "from 1 to 100"),
        ({"cities_to_win": "20"}, "cities_to_win", "from 1 to 19"),
        ({"players": "25"}, "players", "24 or less"),
        ({"months": "0"}, "months", "1 or more"),
        ({"clan": "Date"}, "clan", "one of the clans of Japan"),
        ({"battle_days": "0"}, "battle_days", "from 1 to 90"),
        ({"at": "25:00"}, "at", "such as 20:00"),
        ({"zone": "Mars/Olympus"}, "zone", "Pick one of those offered"),
        ({"battle_days": "1.5"}, "battle_days", "whole number"),
    ],
)
def test_bad_settings_start_nothing(owner, fields, field, words):
    page = owner.post("/campaigns/new/", SETUP | fields)
    assert page.status_code == 422
    assert words in page.context["form"].errors[field][0]
    assert words in page.text
    assert not Campaign.objects.exists()


def test_a_maps_faults_are_named(owner):
    page = owner.post("/campaigns/new/", SETUP | {"map": own_map(sea_lanes=[["Udo", "Atlantis"]])})
    assert page.status_code == 422
    assert "Atlantis" in page.text
    assert "Matsuyama" in " ".join(page.context["form"].errors["map"])


def test_a_sound_map_survives_a_fault_elsewhere_in_the_form(owner):
    kept = (
        owner.post("/campaigns/new/", SETUP | {"map": own_map(), "years": "x"})
        .context["form"]["kept_map"]
        .value()
    )
    assert (
        entered(owner, "/campaigns/new/", SETUP | {"kept_map": kept}).context["page"].board.map.name
        == "Our Japan"
    )


def test_a_preview_takes_no_clan_and_a_taken_clan_is_refused(db, stranger):
    club = Club()
    link = f"/campaigns/join/{club.campaign.invitation_key}/"
    assert stranger.get(link).status_code == 200
    assert "just been taken" in stranger.post(link, {"clan": MORI}).text
    assert club.board.position.players == [MORI, ODA, TAKEDA]
    assert club.clients[MORI].post(link, {"clan": SHIMAZU}).url == club.url
    assert club.board.position.players == [MORI, ODA, TAKEDA]


def test_only_the_organiser_has_the_invitation(db):
    club = Club()
    key = club.campaign.invitation_key
    for page in "", "club/":
        assert key in club.clients[ODA].get(club.url + page).text
        assert (
            key
            not in club.clients[MORI].get(club.url + page).text + club.spectator.get(club.watch + page).text
        )


def test_a_latecomer_takes_over_from_the_computer(db, stranger):
    club = Club(unplayed="computer").begin()
    page = entered(stranger, f"/campaigns/join/{club.campaign.invitation_key}/", {"clan": SHIMAZU})
    assert "Your move: give orders." in page.text
    assert club.board.position.clans[SHIMAZU].control == "player"


def test_a_player_who_is_out_takes_a_clan_that_was_left(db):
    club = Club(seats=(ODA, MORI, TAKEDA, SHIMAZU)).begin({MORI: "Hiroshima"})
    club.do(ODA, CorrectCity("Fukuyama", None, "To see a clan go out"))
    for _ in range(3):
        club.march()
    assert club.board.position.clans[MORI].out
    assert club.post(SHIMAZU, "leave", "club/").url == "/campaigns/"
    club.play(MORI, "switch", clan=SHIMAZU)
    assert club.clients[MORI].get(club.url).context["page"].seen.viewer == SHIMAZU
    assert club.clients[SHIMAZU].get(club.url).status_code == 404


@pytest.mark.parametrize(
    ("move", "fields"),
    [
        ("pause", {"days": 3}),
        ("replace", {"clan": ODA}),
        ("honour", {"clan": MORI, "points": 3, "reason": "Mine"}),
    ],
)
def test_the_organisers_powers_are_the_organisers_alone(db, move, fields):
    club = Club().begin()
    before = club.campaign.game.state
    assert "not yours to make" in errors_in(club.post(MORI, move, "organiser/", **fields))[""]
    assert club.spectator.post(club.watch + "organiser/", club.filled_in(move, **fields)).status_code == 405
    assert club.clients[MORI].get(f"{club.url}club/armies/{MORI}/").status_code == 404
    assert club.campaign.game.state == before


def test_each_of_the_organisers_acts_is_logged_for_all(db):
    club = Club().begin()
    times = {name: SETUP[name] for name in list(SETUP)[7:]}
    for move, page, fields in (
        ("extend", "", {"hours": 2}),
        ("pause", "", {"days": 3}),
        ("resume", "", {}),
        ("times", "", times),
        ("evening", "", {"minutes": 10, "hours": 2}),
        ("end_evening", "", {}),
        ("correct_city", "", {"city": "Udo", "owner": MORI, "reason": "<b>Agreed</b>"}),
        (
            "correct_army",
            f"club/armies/{MORI}/",
            {"CV": 1, "AX": 3, "leader": "CV", "city": "Udo", "reason": "Miscounted"},
        ),
        ("honour", "", {"clan": TAKEDA, "points": 2, "reason": "Painted banners"}),
        ("replace", "", {"clan": TAKEDA}),
        ("hand_over", "", {"clan": MORI}),
    ):
        lines = len(club.spectator.get(club.watch + "organiser/").context["acts"])
        club.play(ODA, move, page or "organiser/", **fields)
        assert len(club.spectator.get(club.watch + "organiser/").context["acts"]) == lines + 1, move
    assert "&lt;b&gt;Agreed&lt;/b&gt;" in club.spectator.get(club.watch + "organiser/").text
    assert (club.board.organiser, club.board.position.armies[MORI].city) == (MORI, "Udo")


def test_the_home_page_says_what_is_waiting(db):
    club = Club().begin()
    home = club.clients[MORI]
    assert "Waiting for you" in home.get("/").text
    club.play(MORI, "order", stance="battle", crossing="ahead", ready="yes")
    assert "Waiting for you" not in home.get("/").text
    assert "Waiting for Oda and Takeda to give orders." in home.get("/").text
