"""A form that makes something or takes a seat, sent twice by a browser that never got the first answer."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from armies.models import ArmyList
from core.accounts.models import Player, User
from core.engine.models import Game
from tests.pregame.table_talk import TERMS
from tests.visitors import Visitor

pytestmark = pytest.mark.django_db(transaction=True)

GAMES = {"/games/new/": "/games/", "/games/new/battle/": "/games/", "/sonae/": "/sonae/"}


def open_form(path, visitor=None, **typed):
    """Gives the browser with the page's cookies, and what the page's last form would send."""
    page = (visitor or Visitor()).get(path)
    token = page.text.rpartition('name="csrfmiddlewaretoken" value="')[2].partition('"')[0]
    form = [form for form in page.page.forms if form.method == "POST"][-1]
    return page.visitor, (form.url, [*(dict(form.untouched) | typed).items(), ("csrfmiddlewaretoken", token)])


def twice(visitor, post, at_once):
    def send(_):
        try:
            return visitor.post(*post)
        finally:
            connection.close()

    with ThreadPoolExecutor(2 if at_once else 1) as threads:
        return list(threads.map(send, range(2)))


def invitation(owner, start):
    owner.post(start, TERMS | {"army": "later", "side": 0})
    return f"{GAMES[start]}join/{Game.objects.get().seats.get(number=1).invitation_key}/"


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("start", GAMES)
def test_a_newcomer_makes_one_game_and_another_only_from_a_fresh_page(start, at_once):
    first, second = twice(*open_form(start, army="later"), at_once)
    assert (Game.objects.count(), Player.objects.count()) == (1, 1)
    assert first.leads_to == second.leads_to
    assert second.visitor.get(second.leads_to).status == 200
    visitor, post = open_form(start, second.visitor, army="later")
    visitor.post(*post)
    assert Game.objects.count() == 2


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("start", GAMES)
def test_a_newcomer_is_seated_once(owner, start, at_once):
    first, second = twice(*open_form(invitation(owner, start), name="Ben", army="later"), at_once)
    assert first.leads_to == second.leads_to == f"{GAMES[start]}{Game.objects.get().pk}/"
    assert second.visitor.get(second.leads_to).status == 200
    assert sorted(map(str, Player.objects.all())) == ["Aiko", "Ben"]


@pytest.mark.parametrize("start", GAMES)
def test_a_newcomer_whose_answer_is_lost_finds_their_seat_on_reloading(owner, start):
    link = invitation(owner, start)
    visitor, post = open_form(link, army="later")
    visitor.post(*post)
    assert visitor.get(link).leads_to == f"{GAMES[start]}{Game.objects.get().pk}/"


def test_a_refused_form_can_be_sent_again_and_makes_one_game_once_it_is_mended():
    visitor, (url, fields) = open_form("/games/new/battle/", name="x" * 41)
    assert [answer.status for answer in twice(visitor, (url, fields), False)] == [422, 422]
    twice(visitor, (url, [*(dict(fields) | {"name": "Aiko"}).items()]), False)
    assert Game.objects.count() == 1


@pytest.mark.parametrize("at_once", [False, True])
def test_a_guest_makes_one_account_and_is_signed_in_to_it(at_once):
    guest = Visitor().get("/armies/").visitor.post("/armies/starters/takeda/").visitor
    password = dict.fromkeys(("password1", "password2"), "wind forest fire")
    for answer in twice(*open_form("/accounts/signup/", guest, username="aiko", **password), at_once):
        assert "Signed in as aiko" in answer.visitor.get("/you/").text
    assert ArmyList.objects.get().owner.user == User.objects.get()
