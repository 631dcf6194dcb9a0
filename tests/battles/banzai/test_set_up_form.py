"""The form for a clash makes what was asked for, once."""

import re

from battles.banzai.forms.clash import ClashForm
from battles.banzai.rules.cards import command_cards
from battles.banzai.rules.clash import Force, Leader
from core.accounts.models import Player
from core.engine.models import Game
from tests.battles.banzai.test_pages import state


def as_it_opens(client):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/banzai/").text)[1]
    values = {field.name: field.value() for field in ClashForm() if field.value() is not None}
    return values | {"csrfmiddlewaretoken": token}


def test_a_form_left_alone_gives_no_leader_and_one_command_card(stranger):
    stranger.post("/banzai/", as_it_opens(stranger))
    clash = state().clash
    assert clash.forces == (Force(4), Force(4))
    assert [command_cards(clash, side) for side in (0, 1)] == [1, 1]


def test_a_leader_has_no_bravery_that_was_not_chosen(stranger):
    stranger.post("/banzai/", as_it_opens(stranger) | {"oda_1_name": "Mori"})
    assert state().clash.forces[0].leaders == (Leader("Mori", False, 0),)


def test_a_bravery_with_no_leader_is_asked_about(stranger):
    page = stranger.post("/banzai/", as_it_opens(stranger) | {"oda_2_bravery": 3})
    assert page.status_code == 422 and "Whose bravery is this?" in page.text
    assert not Game.objects.exists()


def test_a_form_sent_again_before_its_first_answer_arrives_makes_one_set_up(stranger):
    form = as_it_opens(stranger)
    players = Player.objects.count()
    cookies = {name: cookie.value for name, cookie in stranger.cookies.items()}
    url = stranger.post("/banzai/", form).url
    stranger.cookies.clear()
    stranger.cookies.load(cookies)
    assert stranger.post("/banzai/", form).url == url
    assert (Game.objects.count(), Player.objects.count()) == (1, players + 1)
    assert stranger.get(url).status_code == 200


def test_deleting_twice_leads_to_the_same_page(owner):
    form = as_it_opens(owner)
    url = owner.post("/banzai/", form).url
    for _ in range(2):
        deleted = owner.post(f"{url}delete/", {"csrfmiddlewaretoken": form["csrfmiddlewaretoken"]})
        assert (deleted.status_code, deleted.get("Location")) == (302, "/banzai/")
