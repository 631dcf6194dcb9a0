"""Handing terrain, replies and the maku to the computer, through the pages."""

import re

import pytest
from django.utils.html import strip_tags

from core.engine.models import Game, WaitingRoll
from pregame.rules.computer import terrain
from pregame.rules.game import PREGAME
from tests.pregame.rules.playing import after_bids
from tests.pregame.table_talk import Match
from tests.pregame.test_one_device import Passed


def hand_over(match, side, duty="all", rolls=()):
    match.play(side, "delegate", rolls, hand_over=duty, moment="any")


def account(client, url):
    html = re.search(r'<details class="card account".*?</details>', client.get(url).text, re.DOTALL)[0]
    html = re.sub(r'<svg class="die face-(\d).*?</svg>', r" [\1]", html)
    return " ".join(strip_tags(html.replace("<li>", " ")).replace("&#39;", "'").split())


def test_a_tap_each_lays_the_table_and_the_account_stays_at_it(match, owner, dice):
    hand_over(match.run_to("selection"), 0)
    assert "<b>Sealed:</b>" in owner.get(match.url).text
    assert "The computer has Aiko&#39;s terrain, replies and maku." in owner.get(match.watch).text
    dice.extend([6, 1, *[3, 4, 5, 1, 2, 6] * 4])
    assert match.post(1, "delegate", hand_over="all").status_code == 302
    dice.clear()
    match.play(0, "plans", troops0="none", troops1="none")
    match.play(1, "plans", [2, 1], troops0="none")
    told = account(owner, match.url)
    assert match.board.step == "deployment"
    assert told.count("Placed for") + told.count("found no room") == len(match.board.pieces)
    assert told.count("Set for") == 2


def test_the_account_tells_the_computers_moves_from_a_players(match, owner, opponent):
    hand_over(match.run_to("placement"), 0, "terrain", [5])
    shape = match.board.pieces[0].placed
    assert "Forest 1 Placed for Aiko, in your half, 8″ or more from every edge. [3]" in account(
        owner, match.url
    )
    match.play(1, "shift", x=72 - shape.x, y=48 - shape.y - 2.5, angle=0)
    assert account(opponent, match.url).endswith(
        "in Aiko's half, 8″ or more from every edge. [3] Ben moved it 2.5″. [5]"
    )


def test_the_account_tells_of_a_piece_that_found_no_room(match, owner, monkeypatch):
    monkeypatch.setattr(terrain, "_best_site", lambda *arguments: None)
    hand_over(match.run_to("placement"), 0, "terrain")
    match.play(1, "place", [1], x=30, y=30, width=4, height=4, angle=0)
    told = account(owner, match.url)
    assert "Rolled for Aiko, and found no room" in told and "Ben placed it" in told


def test_on_the_real_table_the_account_stands_open_and_says_what_to_set_down(owner, opponent, dice):
    match = Match(owner, opponent, dice, scenery="real").run_to("placement")
    hand_over(match, 0, "terrain", [1])
    assert 'id="to-set-down" data-lazy open' in opponent.get(match.url).text
    assert "Rolled for Aiko: set it down in Aiko's half" in account(opponent, match.url)


def test_it_is_not_refused_because_the_opponent_has_moved_meanwhile(match, owner):
    stale = match.run_to("reply").filled_in("delegate", hand_over="maku")
    match.play(1, "leave")
    assert owner.post(match.url, stale).status_code == 302
    assert match.board.sides[0].delegated == ("maku",)


@pytest.mark.parametrize("sent", [{}, {"hand_over": "plans"}, {"hand_over": "all", "take_back": "maku"}])
def test_nonsense_is_refused(match, sent):
    assert match.run_to("selection").post(0, "delegate", **sent).status_code == 422
    assert match.board.sides[0].delegated == ()


def test_with_real_dice_it_asks_for_each_roll_and_can_be_taken_back_meanwhile(match, owner, opponent):
    match.run_to("placement")
    Game.objects.update(real_dice=True, seed="")
    hand_over(match, 0)
    assert (WaitingRoll.objects.get().roller, match.board.step) == (1, "placement")
    assert 'name="take_back"' in owner.get(match.url).text
    match.play(0, "delegate", take_back="all")
    assert match.post(0, "discard").status_code == 422
    for client, answer in (opponent, {"face0": 1}), (owner, {"verdict": "confirm"}):
        client.post(match.url, answer | {"roll_asked": WaitingRoll.objects.get().asked})
    assert (match.board.pieces[0].fate, match.board.sides[0].delegated) == ("standing", ())
    assert "Placed for Aiko" in account(owner, match.url)


def test_on_one_device_a_page_left_over_hands_nothing_over_for_the_other_side(owner, dice):
    match = Passed(owner, dice).run_to("allocation")
    match.play(1, "bids")
    match.play(0, "bids")
    match.play(0, "delegate", hand_over="all", side=0)
    assert 'id="cover"' in match.page()
    assert match.post(1, "delegate", hand_over="all", side=0).status_code == 422
    assert match.board.sides[1].delegated == ()


def test_on_one_device_one_tap_lays_it_out_for_both(owner, dice):
    match = Passed(owner, dice).run_to("allocation")
    match.play(1, "bids")
    match.play(0, "bids")
    dice.extend([3, 4, 5, 2, 6, 1] * 20)
    assert match.post(0, "delegate", hand_over="both", side=0).status_code == 302
    dice.clear()
    assert (match.board.step, {piece.owner for piece in match.board.pieces}) == ("plans", {0, 1})


def test_on_two_phones_nobody_hands_over_for_both(match):
    match.run_to("selection")
    assert match.post(0, "delegate", hand_over="both").status_code == 422
    assert [force.delegated for force in match.board.sides] == [(), ()]


def test_a_game_stored_before_its_tables_were_rolled_plays_on_when_it_is_opened(match, owner, dice):
    state = after_bids({"ninja": 100}, {"weapons": 100}).state
    Game.objects.update(state=PREGAME.dump(state))
    dice.extend([2, 3])
    assert "Your move: select terrain." in owner.get(match.url).text
    assert [force.tables for force in match.board.sides] == [{"ninja": 2}, {"weapons": 3}]
