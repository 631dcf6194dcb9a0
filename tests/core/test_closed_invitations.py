"""An invitation that cannot be taken says why, and offers to watch."""

import re

import pytest

from core.engine import seats
from core.engine.models import Game
from tests.core.test_freeing_a_seat import STARTS, Table
from tests.partners import add_partner


def said_at(link, client):
    """The page's heading and its text, once it has refused the seat and its offer to watch has worked."""
    seated = [seat.player_id for seat in Game.objects.get().seated]
    answer = client.post(link, {"name": "Dai", "army": "later"})
    assert (answer.status_code, client.get(link).status_code) == (410, 410)
    assert [seat.player_id for seat in Game.objects.get().seated] == seated
    watch = re.search(r'class="button primary" href="([^"]*/watch/[^"]*)"', answer.text)[1]
    assert client.get(watch).status_code == 200
    return re.search("<h1>(.*)</h1>", answer.text)[1], answer.text


@pytest.mark.parametrize("start", STARTS)
def test_it_is_used_then_stale_then_for_a_game_that_was_abandoned(owner, outsider, stranger, start):
    table = Table(owner, outsider, start)
    heading, text = said_at(table.link, stranger)
    has_teams = "sonae" not in start
    assert heading == ("This invitation has been used" if has_teams else "This game is full")
    assert ("Either side can take you on" in text) == has_teams

    owner.post(table.link, {"free": "yes"})
    heading, text = said_at(table.link, outsider)
    assert (heading, "Ask its sender for a new one" in text) == ("This invitation is out of date", True)

    owner.post(table.url, {"abandon": "yes"})
    for link in table.link, table.invitation():
        assert said_at(link, stranger)[0] == "This game was abandoned"


def test_it_names_the_side_that_has_room_until_neither_has(owner, outsider, stranger):
    table = Table(owner, outsider, next(iter(STARTS)))
    for name in "Emi", "Fumi":
        add_partner(owner, table.url, name)
    assert "There is room beside Chen" in said_at(table.link, stranger)[1]
    for name in "Goro", "Hana":
        add_partner(outsider, table.url, name)
    heading, text = said_at(table.link, stranger)
    assert (heading, "Add a partner" in text) == ("This game is full", False)


def test_a_game_forgets_its_oldest_links(owner, outsider, stranger, monkeypatch):
    monkeypatch.setattr(seats, "OLD_INVITATIONS", 2)
    table, links = Table(owner, outsider, next(iter(STARTS))), []
    for _ in range(3):
        links.append(table.invitation())
        seats.vacate(Game.objects.get().seated[1])
    assert [stranger.get(link).status_code for link in links] == [404, 410, 410]
