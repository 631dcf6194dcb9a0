"""The wrong person takes the seat with a list, so dice fall at once."""

import pytest

from core.engine.models import Game
from tests.pregame.table_talk import Match
from tests.visitors import Page


def offered(client, url):
    return [form for form in Page(url, client.get(url).text).forms if form.button == ("restart", "yes")]


@pytest.fixture
def match(owner, outsider, dice):
    return Match(owner, outsider, dice, width=96).run_to("allocation")


def test_the_host_gets_a_free_seat_with_the_same_list_and_terms(match, owner, outsider):
    [form] = offered(owner, match.url)
    before = match.seen(0)
    match.id = owner.post(form.url, dict(form.untouched)).url.split("/")[-2]
    owner.post(form.url, dict(form.untouched))
    assert Game.objects.filter(abandoned_by=None).get() == match.game
    assert [seat.player for seat in match.game.seats.all()] == [owner.player, None]
    assert (match.seen(0).secrets.army, match.board.terms) == (before.secrets.army, before.board.terms)
    left = outsider.get(match.url).text
    assert ("the invitation was for somebody else" in left, "Rematch" in left) == (True, False)


def test_it_is_for_the_host_alone_and_only_until_their_bids_are_sealed(match, owner, outsider):
    assert len(offered(owner, match.url)) == 1
    outsider.post(match.invitation, {"restart": "yes"})
    assert offered(outsider, match.url) == []
    match.play(0, "bids")
    owner.post(match.invitation, {"restart": "yes"})
    assert (offered(owner, match.url), Game.objects.get().abandoned_by) == ([], None)


def test_it_is_offered_while_a_real_die_is_awaited(owner, outsider, dice):
    match = Match(owner, outsider, dice)
    Game.objects.update(real_dice=True, seed="")
    for seat in 0, 1:
        match.play(seat, "army", army="starter-takeda")
    [form] = offered(owner, match.url)
    match.id = owner.post(form.url, dict(form.untouched)).url.split("/")[-2]
    assert (match.game.real_dice, match.board.awaited) == (True, (1,))
