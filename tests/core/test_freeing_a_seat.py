"""The wrong person has taken the seat."""

import pytest

from core.engine.models import Game, Roll
from core.text.messages import Message
from tests.pregame.table_talk import TERMS
from tests.visitors import Page

STARTS = {"/games/new/": "/games/", "/games/new/battle/": "/games/", "/sonae/new/": "/sonae/"}


class Table:
    def __init__(self, host, wrong, start):
        form = [form for form in Page(start, host.get(start).text).forms if form.method == "POST"][-1]
        self.url = host.post(start, dict(form.untouched) | TERMS | {"army": "later", "opponent": "phone"}).url
        self.prefix = STARTS[start]
        self.link = self.invitation()
        wrong.post(self.link, {"name": "Chen", "army": "later"})

    def invitation(self, number=1):
        return f"{self.prefix}join/{Game.objects.get().seats.get(number=number).invitation_key}/"

    def offered_to(self, client):
        return [
            form.url
            for form in Page(self.url, client.get(self.url).text).forms
            if form.button == ("free", "yes")
        ]

    @property
    def players(self):
        return [seat.player for seat in Game.objects.get().seats.all()[:2]]


@pytest.fixture(params=STARTS)
def table(request, owner, outsider):
    return Table(owner, outsider, request.param)


def test_the_host_frees_it_for_the_right_person(table, owner, opponent, outsider):
    assert table.offered_to(owner) == [table.link]
    assert owner.post(table.link, {"free": "yes"}).url == table.url
    assert (outsider.get(table.url).status_code, outsider.post(table.link).status_code) == (404, 410)
    opponent.post(table.invitation(), {"name": "Ben", "army": "later"})
    # A page from before still has the old button.
    owner.post(table.link, {"free": "yes"})
    assert table.players == [owner.player, opponent.player]
    assert "Chen" not in owner.get(table.url).text


def test_the_one_who_came_cannot_put_out_the_host(table, owner, outsider):
    assert table.offered_to(owner) == [table.link]
    assert table.offered_to(outsider) == []
    outsider.post(table.invitation(0), {"free": "yes"})
    assert table.players == [owner.player, outsider.player]


def test_it_is_too_late_once_a_die_has_fallen(table, owner, outsider):
    assert table.offered_to(owner) == [table.link]
    Roll.objects.create(
        game=Game.objects.get(), number=1, roller=0, purpose=Message("engine.the-die"), sides=6, face=1
    )
    assert table.offered_to(owner) == []
    owner.post(table.link, {"free": "yes"})
    assert table.players == [owner.player, outsider.player]
