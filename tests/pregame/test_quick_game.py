"""A game from one tap on a faction."""

import re

import pytest
from django.urls import reverse

from armies.models import ArmyList
from armies.rules.points import total_points
from core.engine.models import Game, Seat
from core.engine.services import view_of
from pregame.rules.game import PREGAME
from tests.pregame.table_talk import TERMS, errors_in, moment_on, save_list
from tests.pregame.test_entry import accept

NEW = reverse("pregame:new")
UNTOUCHED = TERMS | {"limit": "", "points": 800, "army": "ready-takeda"}


def start(client, **fields):
    page = client.post(NEW, UNTOUCHED | fields, follow=True)
    return page.request["PATH_INFO"], page.context["invitations"][0][1].url


def seen(side=None):
    return view_of(PREGAME, Game.objects.get(), side)


def buttons(page):
    """The armies that are offered before the fold."""
    return re.findall(r'name="army" value="([\w-]+)"', page.text.split('id="other-lists"')[0])


@pytest.mark.parametrize(
    ("fields", "limits"),
    [
        ({"points": 1500}, (1500, 1500)),
        ({"limit": "1,234"}, (1234, 1234)),
        ({"other_limit": 400}, (800, 400)),
    ],
)
def test_a_faction_each_brings_two_full_armies_to_the_bids(stranger, client, fields, limits):
    _, invitation = start(stranger, **fields)
    accept(client, invitation, army="ready-ikko-ikki")
    board = seen().board
    assert (board.step, board.terms.limits) == ("allocation", limits)
    assert [(side.army.faction, side.points) for side in board.sides] == [
        ("takeda", limits[0]),
        ("ikko-ikki", limits[1]),
    ]


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"limit": 169, "army": "ready-ikko-ikki"}, "", "smallest legal Ikko-Ikki army costs 170"),
        ({"army": "ready-romans"}, "", "no longer here"),
        ({"army": ""}, "", "Tap the army"),
        ({"points": ""}, "limit", "Pick the points"),
        ({"points": 7}, "points", "Pick one of those offered"),
        ({"scenario": "nagashino-0", "army": "ready-mori"}, "", "Nagashino"),
    ],
)
def test_what_cannot_be_played_starts_nothing_and_says_why(owner, fields, field, words):
    page = owner.post(NEW, UNTOUCHED | fields)
    assert words in errors_in(page)[field]
    assert not Game.objects.exists()


def test_a_guest_whose_faction_is_too_dear_is_not_seated(owner, opponent):
    _, invitation = start(owner, limit=150)
    assert "costs 170" in errors_in(accept(opponent, invitation, army="ready-ikko-ikki"))[""]
    assert Seat.objects.get(number=1).player is None


def test_a_newcomer_who_taps_a_second_faction_before_the_answer_is_not_shut_out(owner, stranger):
    url, invitation = start(owner)
    page = stranger.get(invitation)
    sent = {
        "moment": moment_on(page),
        "csrfmiddlewaretoken": re.search(r'"csrfmiddlewaretoken" value="(\w+)"', page.text)[1],
    }
    before = stranger.cookies.copy()
    stranger.post(invitation, sent | {"army": "ready-oda"})
    stranger.cookies.clear()
    stranger.cookies.update(before)
    assert stranger.post(invitation, sent | {"army": "ready-mori"}).url == url
    assert seen().board.sides[1].army.faction == "oda"


def test_the_latest_lists_that_fit_stand_beside_the_factions(owner, opponent):
    small, _, _ = (save_list(opponent, name) for name in ("ikko-ikki", "takeda", "tokugawa"))
    assert buttons(opponent.get(f"{NEW}?list={small.pk}"))[0] == small.pk
    _, invitation = start(owner, points=600)
    assert buttons(opponent.get(invitation))[:2] == [small.pk, "ready-oda"]


def test_coming_from_a_list_tells_of_a_game_that_waits_for_one(match, owner):
    assert match.id in owner.get(f"{NEW}?list={save_list(owner).pk}").text
    assert match.id not in owner.get(NEW).text


def test_a_scenario_offers_the_guest_only_the_other_side(owner, opponent):
    _, invitation = start(owner, scenario="kawanakajima-0")
    assert buttons(opponent.get(invitation)) == ["ready-uesugi", "later"]


def test_at_the_muster_a_faction_replaces_the_army_and_follows_new_terms(match):
    match.play(0, "army", army="ready-oda")
    match.play(0, "terms", **TERMS | {"limit": 500})
    match.play(0, "army", army="ready-oda")
    match.play(0, "army", army="ready-hojo")
    army = match.seen(0).secrets.army
    assert (army.faction, total_points(army, match.board.catalogue)) == ("hojo", 500)


def test_a_ready_army_is_kept_once_and_only_by_its_own_side(match, owner, opponent):
    keep = reverse("pregame:keep", args=[match.id])
    match.play(0, "army", army="ready-oda")
    assert keep in owner.get(match.url).text
    assert opponent.post(keep).url == match.url
    match.play(1, "army", [1, 1, 1, 1], army=save_list(opponent, "ikko-ikki").pk)
    assert keep in owner.get(match.url).text and keep not in opponent.get(match.url).text
    first, again = owner.post(keep), owner.post(keep)
    kept = ArmyList.objects.get(owner=owner.player)
    assert first.url == again.url == kept.get_absolute_url()
    assert kept.army == match.seen(0).secrets.army


@pytest.mark.parametrize(
    ("name", "army", "names"),
    [
        ("", "ready-other", ["Takeda", "Date"]),
        ("Ben", "ready-oda", ["Takeda", "Ben"]),
        ("", "ready-takeda", ["Takeda 1", "Takeda 2"]),
    ],
)
def test_a_nameless_side_goes_by_its_faction_once_that_is_no_secret(stranger, client, name, army, names):
    url, invitation = start(stranger)
    assert client.get(invitation).context["page"].names == ["Host", "Guest"]
    accept(client, invitation, army=army, name=name)
    assert stranger.get(url).context["page"].names == names
