"""One device, passed between the players."""

import re
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
from django.db import transaction

from armies.starters import starters
from core.engine import live
from core.engine.forms import moment_of
from core.engine.models import Game
from pregame.models import Record
from pregame.rules.game import PREGAME
from pregame.rules.state import Secrets
from tests.onlookers import said_in
from tests.pregame.table_talk import AGREED, NONCES, TERMS, Match, save_list
from tests.routes import paths


class Passed(Match):
    """Moves go through the forms that the page shows, after a tap on the cover if it is down."""

    def __init__(self, client, dice, **entry):
        self.client, self.clients, self.dice, self.covers = client, (client, client), dice, 0
        entry = {"army": "later", "name": "Aiko", "opponent": "device", "second_name": "Ben"} | entry
        self.url = client.post("/games/new/", TERMS | entry).url
        self.id = self.url.split("/")[-2]

    def page(self):
        return self.client.get(self.url, headers={"HX-Request": "true", "Sengoku-Open": "menu secrets"}).text

    def hand(self, seat):
        assert self.client.post(self.url, {"hand": "" if seat is None else seat}).status_code == 302

    def filled_in(self, move, page="", **fields):
        moment = re.search(r'name="moment" value="(?!any)(\w+)"', page or self.page())[1]
        return {"move": move, "moment": moment, "nonce": next(NONCES)} | AGREED.get(move, {}) | fields

    def post(self, seat, move, **fields):
        if 'id="cover"' in (page := self.page()):
            self.covers, page = self.covers + 1, ""
            self.hand(seat)
        return super().post(seat, move, page=page, **fields)


def to_the_battle(match, first, second):
    """Yields while something is sealed."""
    play = match.play
    play(0, "army", army=first.pk)
    yield
    play(1, "army", [5, 2, 6, 6], army=second.pk)
    play(1, "bids")
    yield
    play(0, "bids")
    play(0, "selection", forest=1, field=1)
    yield
    play(1, "selection", [6, 1], field=2)
    play(0, "piece", [3], kind="forest")
    play(0, "place", [1], x=20, y=18, width=10, height=8, angle=0)
    for seat in 1, 0, 1:
        play(seat, "piece", [1], kind="field")
        play(seat, "discard")
        play(1 - seat, "agree")
    play(0, "plans", troops0=match.clan(0, 0).id, where0="left")
    yield
    play(1, "plans", troops0=match.clan(1, 0).id, where0="left")
    play(0, "maku", x=36, y=6)
    play(1, "maku", [2, 1], x=30, y=4)
    play(0, "deployed")
    play(1, "deployed")
    yield


@contextmanager
def other_secrets(match, *seats):
    # An army put in at the muster would be played on from.
    with transaction.atomic(), patch("core.engine.services.catch_up", return_value=False):
        state = PREGAME.load(match.game.state, PREGAME.format)
        army = replace(starters()["ikko-ikki"], stratagems=("feigned-flight", "ambush"))
        for seat in seats:
            state = state.with_secrets(seat, Secrets(army, {"ninja": 317}, ("marsh",) * 2, (None, None)))
        Game.objects.update(state=PREGAME.dump(state))
        yield
        transaction.set_rollback(True)


def test_a_whole_game_is_covered_when_it_must_be_and_no_route_gets_behind_the_cover(owner, dice):
    match, saved = Passed(owner, dice), [save_list(owner, stratagems=("flank-march",)) for _ in range(2)]
    routes = [path for path in paths(id=match.id) if path.startswith(match.url)]
    routes += ["/", "/games/", match.url + "sheet/?secrets"]

    def said():
        found = {path: said_in(owner.get(path)) for path in routes}
        found["fragment"] = said_in(owner.get(match.url, headers={"HX-Request": "true"}))
        return found

    for step, _ in enumerate(to_the_battle(match, *saved)):
        assert match.game.holder is None
        covered = said()
        with other_secrets(match, 0, 1):
            assert said() == covered, step
        holder = (step + 1) % 2
        match.hand(holder)
        held = said_in(owner.get(match.url))
        with other_secrets(match, 1 - holder):
            assert said_in(owner.get(match.url)) == held, step
        with other_secrets(match, holder):
            assert said_in(owner.get(match.url)) != held, step
        match.hand(None)

    # Ben's list, Aiko's bids, Ben's selection, and the plans of each.
    assert match.covers == 5
    assert "Flank March" not in match.page()

    match.hand(1)
    secrets = match.url + "sheet/?secrets"
    assert "marches round your left flank" in match.page()
    assert "marches round your left flank" in owner.get(secrets).text
    assert "Flank March" not in owner.get(secrets, headers={"Sengoku-Copy": "1"}).text
    assert 'data-secret-url=""' in match.page()

    assert "Ben won" in match.page()
    match.play(1, "report", winner=1, lost0=3, lost1=1)
    assert (match.board.step, match.game.holder) == ("over", None)
    assert set(Record.objects.values_list("side", "outcome")) == {(0, "lost"), (1, "won")}

    match.hand(0)
    dice.extend([1, 1, 1, 1])
    again = owner.post(match.url + "rematch/", follow=True)
    assert "Pass the device to Aiko" in again.text
    assert "seal the bids" in again.text
    assert "Flank March" not in match.page()


@pytest.fixture
def bidding(owner, dice):
    """Ben holds the device, and nobody has bid."""
    match = Passed(owner, dice, army="starter-takeda")
    match.play(1, "army", [5, 2, 6, 6], army="starter-tokugawa")
    return match


@pytest.mark.parametrize("hands", [None, 0])
def test_the_last_holders_form_is_refused_and_not_shown_again(bidding, owner, hands):
    stale = bidding.filled_in("bids", ninja=317)
    bidding.hand(hands)
    answer = owner.post(bidding.url, stale)
    assert 'value="317"' not in answer.text
    assert ("Pass the device" if hands is None else "nothing was changed") in answer.text
    assert bidding.board.awaited == (0, 1)


def test_no_move_is_judged_under_the_cover(bidding, owner):
    bidding.hand(None)
    moment = moment_of(PREGAME, bidding.game, 0, bidding.seen(0))
    assert "moved on" in owner.post(bidding.url + "judge/", {"move": "bids", "moment": moment}).text


def test_hiding_tells_other_tabs(bidding, monkeypatch):
    told = []
    monkeypatch.setattr(live, "signal", lambda game, viewers: told.extend(viewers))
    bidding.hand(None)
    assert told == [0, 1, None]


@pytest.mark.parametrize("hand", ["2", "-1", "x", "\0"])
def test_an_unknown_hand_covers(bidding, hand):
    bidding.hand(hand)
    assert bidding.game.holder is None


def test_nobody_can_ask_for_the_other_hand_on_two_phones(match, owner):
    match.run_to("allocation").play(1, "bids", ninja=317)
    assert 'value="317"' not in owner.post(match.url, {"hand": 1}, follow=True).text
    assert match.game.holder is None


def test_the_picker_gives_no_totals_and_is_not_restored_by_the_browser(owner, dice):
    match = Passed(owner, dice, army="starter-ikko-ikki", limit=760)
    assert owner.get(match.url + "build/").status_code == 302
    match.hand(1)
    page = match.page()
    assert not re.search("(757|767|595) points", page + owner.get(match.url + "build/").text)
    controls = re.findall(r"<(?:input|select|textarea) [^>]*>", page)
    assert [each for each in controls if not re.search('autocomplete="off"|"hidden"|readonly', each)] == []


def test_real_dice_are_entered_in_the_open_and_then_the_cover_comes_down(owner, dice):
    match = Passed(owner, dice, army="starter-takeda")
    Game.objects.update(real_dice=True)
    match.play(1, "army", army="starter-tokugawa")
    for name in "Aiko", "Ben", "Aiko", "Ben":
        page = match.page()
        assert f"{name}&#39;s move: enter a roll." in page
        assert match.game.holder is None
        asked = re.search(r'name="roll_asked" value="([^"]+)"', page)[1]
        owner.post(match.url, {"roll_asked": asked, "face0": 6})
    assert "Pass the device to Aiko" in match.page()
    assert [side.chest for side in match.board.sides] == [600, 600]
