"""One request has one effect, however often or however close to another it arrives."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from core.engine import services
from core.engine.dice import GivenDice, RollNeeded
from core.engine.models import Seat
from core.engine.seats import locked_game
from pregame.rules import game as rules
from pregame.rules.allocation import SealBids
from pregame.rules.placement import RollForPiece
from tests.conftest import guest_client
from tests.pregame.table_talk import TERMS, errors_in


def kinds(match):
    return list(match.game.log.values_list("kind", flat=True))


def same_browser(client):
    twin = Client()
    twin.cookies.update(client.cookies)
    return twin


@pytest.fixture
def at_once(monkeypatch):
    """Runs posts in threads, and holds each just short of the lock until all have read the game."""

    def at_once(*posts, before="core.engine.seats.locked_game", original=locked_game):
        gate = threading.Barrier(len(posts), timeout=20)

        def held(*arguments, **options):
            gate.wait()
            return original(*arguments, **options)

        def send(post):
            try:
                return post[0].post(*post[1:])
            finally:
                connection.close()

        with monkeypatch.context() as patch, ThreadPoolExecutor(len(posts)) as pool:
            patch.setattr(before, held)
            return list(pool.map(send, posts))

    return at_once


def test_a_resent_roll_is_one_roll(match, owner, dice):
    roll = match.run_to("piece").filled_in("piece", kind="forest")
    dice += [3, 6]
    assert [owner.post(match.url, roll).status_code for _ in range(2)] == [302, 302]
    assert (kinds(match).count("piece"), dice) == (1, [6])


def test_a_form_from_an_earlier_turn_is_refused(match, owner, dice):
    stale = match.run_to("piece").filled_in("piece", kind="river")
    match.play(0, "piece", [3], kind="forest")
    match.play(0, "place", [1], x=20, y=18, width=10, height=8, angle=0)
    match.play(1, "piece", [1], kind="field")
    match.play(1, "place", [1], x=50, y=2, width=6, height=4, angle=0)
    assert (match.board.step, match.board.awaited) == ("piece", (0,))
    assert "moved on" in errors_in(owner.post(match.url, stale))[""]
    assert len(match.board.pieces) == 2


def test_an_old_seal_sent_again_does_not_undo_a_newer_one(match, owner):
    first = match.run_to("allocation").filled_in("bids", ninja=100)
    owner.post(match.url, first)
    match.play(0, "bids", weapons=200)
    owner.post(match.url, first)
    assert match.seen(0).secrets.bids["weapons"] == 200


def test_an_action_that_waits_for_a_die_saves_nothing(match):
    before = match.run_to("piece").game.state
    attempt = (rules.PREGAME, match.id, 0, RollForPiece("forest"))
    with pytest.raises(RollNeeded):
        services.act(*attempt, dice=GivenDice())
    assert match.game.state == before
    services.act(*attempt, dice=GivenDice([4]))
    assert match.board.pieces[0].roll == 4


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_both_seal_in_the_same_instant(self, match, owner, opponent, dice, at_once):
        match.run_to("allocation")
        dice += [1]
        answers = at_once(
            (owner, match.url, match.filled_in("bids", ninja=100)),
            (opponent, match.url, match.filled_in("bids", ninja=200)),
        )
        assert [answer.status_code for answer in answers] == [302, 302]
        assert [side.bids["ninja"] for side in match.board.sides] == [100, 200]
        assert kinds(match).count("bids") == 2

    def test_a_double_click_is_one_roll(self, match, owner, dice, at_once):
        roll = match.run_to("piece").filled_in("piece", kind="forest")
        dice += [3, 6, 6, 6]
        answers = at_once(*[(same_browser(owner), match.url, roll) for _ in range(4)])
        assert [answer.status_code for answer in answers] == [302] * 4
        assert (kinds(match).count("piece"), dice) == (1, [6, 6, 6])

    def test_two_tabs_make_one_move(self, match, owner, dice, at_once):
        match.run_to("piece")
        dice += [3, 6]
        tabs = [
            (same_browser(owner), match.url, match.filled_in("piece", kind=kind))
            for kind in ("forest", "river")
        ]
        assert sorted(answer.status_code for answer in at_once(*tabs)) == [302, 422]
        assert len(match.board.pieces) == 1

    def test_a_change_of_mind_at_the_reveal_is_wholly_in_or_refused(
        self, match, owner, opponent, dice, at_once
    ):
        services.act(rules.PREGAME, match.run_to("allocation").id, 0, SealBids({"ninja": 100}))
        dice += [1]
        change, _ = at_once(
            (owner, match.url, match.filled_in("bids", ninja=300)),
            (opponent, match.url, match.filled_in("bids", ninja=200)),
        )
        assert (change.status_code, match.board.sides[0].bids["ninja"]) in ((302, 300), (422, 100))
        assert match.seen(0).secrets.bids == match.board.sides[0].bids

    def test_one_of_two_takes_the_seat(self, owner, at_once):
        page = owner.post("/games/new/", TERMS | {"army": "later"}, follow=True)
        rivals = [guest_client(), guest_client()]
        posts = [(rival, page.context["invitations"][0][1].url, {"army": "later"}) for rival in rivals]
        answers = at_once(*posts, before="core.engine.views.invitation.locked_game", original=locked_game)
        codes = [answer.status_code for answer in answers]
        assert sorted(codes) == [302, 410]
        assert Seat.objects.get(number=1).player == rivals[codes.index(302)].player
