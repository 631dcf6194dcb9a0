"""From a pregame, from two lists, and by invitation."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.state import Terms
from battles.companion.rules.stratagems import describe_plan
from battles.companion.rules.turns import ChangeTerms
from battles.companion.starting import open_sequel
from battles.demo import add_battle
from core.engine import endings, live, services
from core.engine.models import Game
from core.text.messages import Message
from pregame.rules.game import PREGAME
from pregame.rules.result import ReportResult
from pregame.rules.state import Ambush, Piece, Result, view
from tests.battles.ways import Battle, deployed
from tests.pregame.rules import playing
from tests.pregame.table_talk import errors_in, save_list

OPEN = "On to the battle"


def battles():
    return Game.objects.filter(kind="battle")


def test_a_pregame_has_one_battle_whoever_taps_and_the_other_is_told(owner, opponent, stranger, monkeypatch):
    pregame, told = deployed(owner, opponent, real_dice=True), []
    page, tap = f"/games/{pregame.pk}/", f"/games/{pregame.pk}/battle/"
    assert f'action="{tap}"' in owner.get(page).text
    assert tap not in stranger.get(f"/games/watch/{pregame.spectator_key}/").text
    monkeypatch.setattr(live, "signal", lambda id, viewers: told.append((id, list(viewers))))

    assert {client.post(tap).url for client in (opponent, owner, opponent)} == {page}
    battle = battles().get()
    assert told == [(pregame.pk, [0, 1, None])]
    assert [seat.player for seat in battle.seats.all()] == [owner.player, opponent.player, None]
    assert battle.real_dice


@pytest.mark.django_db(transaction=True)
def test_taps_in_the_same_instant_make_one_battle(owner, opponent):
    pregame = deployed(owner, opponent)

    def tap(_):
        try:
            return open_sequel(pregame.pk).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(tap, range(3))) == {battles().get().pk}


def test_only_a_player_of_a_deployed_pregame_opens_its_battle(owner, opponent, outsider):
    early = services.start(PREGAME, playing.at_plans().state, [owner.player, opponent.player])
    ready, left, over = (deployed(owner, opponent) for _ in range(3))
    endings.abandon(PREGAME, left.pk, 1)
    for seat in 0, 1:
        services.act(PREGAME, over.pk, seat, ReportResult(Result(None, (0, 0), (False, False))))
    for pregame, reason in (early, "both armies are deployed"), (left, "abandoned"), (over, "has its result"):
        page = owner.post(f"/games/{pregame.pk}/battle/", follow=True).text
        assert reason in page
        assert OPEN not in page
    assert outsider.post(f"/games/{ready.pk}/battle/").status_code == 404
    assert owner.get(f"/games/{ready.pk}/battle/").status_code == 405
    assert not battles()


def test_an_abandoned_battle_is_begun_afresh(owner, opponent):
    pregame = deployed(owner, opponent)
    first = Battle.after(pregame, owner)
    owner.post(first.url, {"abandon": "yes"})
    second = Battle.after(pregame, opponent)
    assert (second.id != first.id, second.board.step) == (True, "ready")
    assert Battle.after(pregame, owner).id == second.id
    assert "abandoned" in owner.get(f"/games/{first.id}/").text


def test_one_device_and_the_computer_carry_over(owner):
    shared = Battle.after(deployed(owner, owner, one_device=True), owner)
    assert (shared.game.one_device, shared.board.alone, shared.board.computer) == (True, True, False)
    assert [seat.player for seat in shared.game.seats.all()] == [owner.player] * 3
    solo = Battle.after(deployed(owner, None), owner)
    assert (solo.game.one_device, solo.board.alone, solo.board.computer) == (False, True, True)
    assert [seat.computer for seat in solo.game.seats.all()] == [False, True, False]


def test_a_leader_whom_ninja_took_below_any_price_still_comes_to_the_battle():
    state = playing.at_battle().state
    side = state.board.sides[0]
    clans = (replace(side.army.clans[0], rating=6), *side.army.clans[1:])
    state = state.with_force(0, replace(side, army=replace(side.army, clans=clans)))
    board = battle_after([view(state, 0), view(state, 1)]).board
    assert (board.clans(0)[0].rating, board.sides[0].points) == (6, side.points)


def test_one_unit_of_a_clan_on_paper_can_lie_in_ambush():
    state = playing.at_battle().state
    side = state.board.sides[0]
    army = replace(side.army, clans=tuple(replace(clan, units=()) for clan in side.army.clans))
    state = state.with_force(0, replace(side, army=army, on_paper=True))
    state = state.with_board(replace(state.board, pieces=(Piece(1, 0, "forest", 3, "standing"),)))
    plan, army = Ambush(-army.clans[1].id, 1, "in"), replace(army, stratagems=("ambush",))
    state = state.with_secrets(0, replace(state.secrets[0], army=army, plans=(plan,)))
    battle = battle_after([view(state, 0), view(state, 1)])
    plan = describe_plan(battle.board, battle.secrets[0].stratagems[0])
    troops, where = (
        Message("battle.one-unit-of", leader="B"),
        Message("battle.in", piece=state.board.pieces[0].label),
    )
    assert plan == Message("battle.plan.ambush", troops=troops, where=where)
    assert not battle.board.clans(0)[1].absent


def test_two_lists_muster_and_plan(owner, opponent, dice):
    battle = Battle.hosted(owner)
    page = owner.get(battle.url).text
    assert battle.invitation(1) in page
    assert 'class="qr"' in page
    opponent.post(battle.invitation(1), {"name": "Benkei"})
    battle.clients = owner, opponent
    illegal = save_list(owner, limit=100)
    assert "not legal" in errors_in(battle.post(0, "army", army=illegal.pk))[""]
    for not_mine in "paper", "later", illegal.pk:
        assert battle.post(1, "army", army=not_mine).status_code == 422
    battle.play(
        0,
        "army",
        army=save_list(owner, stratagems=("ambush", "flank-march"), limit=None).pk,
    )
    dice += [3, 4]
    battle.play(1, "army", army="starter-ikko-ikki")
    board = battle.board
    assert [board.general(side).rating for side in (0, 1)] == [8, 9]

    first, second, _ = board.clans(0)
    hidden = board.units_of(first)[0]
    plans = {"troops0": hidden.id, "where0": "in the <b>wood", "troops1": second.id, "where1": "left"}
    assert errors_in(battle.post(0, "plans", **plans | {"where0": ""})) == {"where0": "Say where."}
    refused = battle.post(0, "plans", **plans | {"troops1": first.id})
    assert "already holds back" in errors_in(refused)["troops1"]
    assert 'value="in the &lt;b&gt;wood"' in refused.text
    battle.play(0, "plans", **plans)
    assert 'value="in the &lt;b&gt;wood"' in owner.get(battle.url).text
    battle.play(1, "plans", troops0="none", troops1="none")
    assert battle.board.step == "ready"
    assert {u.id for u in battle.board.units if u.absent} == {
        hidden.id,
        *(u.id for u in board.units_of(second)),
    }
    assert "Aiko v Benkei" in owner.get("/games/").text


def hidden_in(page, *names):
    return {name: re.search(f'name="{name}" value="([^"]*)"', page.text)[1] for name in names}


def test_each_players_browser_adds_its_seed_on_the_way_in(owner, opponent):
    offer = hidden_in(owner.get("/games/new/battle/"), "seed_nonce", "commitment")
    battle = Battle.hosted(owner, seed="a" * 64, **offer)
    shown = hidden_in(opponent.get(battle.invitation(1)), "commitment")
    assert shown["commitment"] == offer["commitment"]
    opponent.post(battle.invitation(1), shown | {"seed": "b" * 64})
    assert [seat.seed for seat in battle.game.seats.all()] == ["a" * 64, "b" * 64, ""]


def test_with_real_dice_the_muster_waits_for_the_generals_rolls(owner, opponent):
    battle = Battle.hosted(owner, opponent, dice="real")
    battle.play(0, "army", army="starter-takeda")
    battle.type_in(1, "Kenshin (7):\nKakizaki: monks")
    for client, sent in (owner, {"face0": 6}), (opponent, {"verdict": "confirm"}):
        assert battle.board.step == "muster"
        client.post(battle.url, hidden_in(client.get(battle.url), "roll_asked", "nonce") | sent)
    board = battle.board
    assert (board.step, board.general(0).rating, board.general(1).rating) == ("plans", 9, 7)


def test_honour_alone_on_one_device_with_armies_typed_in(owner):
    battle = Battle.hosted(owner, query="?honour", opponent="device", second_name="Ben")
    battle.clients = owner, owner
    assert battle.board.terms == Terms(companion=False, honour=HonourTerms())
    assert "Pass the device to Aiko" in owner.get(battle.url).text
    owner.post(battle.url, {"hand": 0})
    refused = battle.post(0, "force", commands="Kenshin:\nKakizaki (13):\n- 0 <Monks>")
    assert "Line 2: A rating is from 2 to 12." in refused.text
    assert "Line 3: A number of units" in refused.text
    assert "- 0 &lt;Monks&gt;</textarea>" in refused.text
    battle.type_in(0, "Kenshin:\nKakizaki: 2 mounted samurai")
    owner.post(battle.url, {"hand": 0})
    assert "samurai, horse, strength 4" in owner.get(battle.url).text
    owner.post(battle.url, {"hand": 1})
    battle.play(1, "army", army="starter-takeda")
    board = battle.board
    assert (board.step, board.sides[0].name) == ("ready", "The army of Kenshin")
    assert [unit.name for unit in board.units_on(0)] == ["Mounted samurai 1", "Mounted samurai 2"]


def test_a_name_that_is_too_long_starts_nothing(stranger):
    answer = stranger.post("/games/new/battle/?honour", {"name": "x" * 500, "opponent": "nobody"})
    assert (answer.status_code, set(errors_in(answer))) == (422, {"name", "opponent"})
    assert not battles()


def test_an_invitation_is_taken_by_a_post_and_only_once(owner, outsider, stranger):
    battle = Battle.hosted(owner)
    link = battle.invitation(1)
    preview = stranger.get(link)
    assert "Aiko invites you" in preview.text
    assert battle.id not in preview.text
    assert owner.post(link).url == battle.url
    assert battle.game.seats.get(number=1).is_free
    assert stranger.post(link, {"name": "Dai"}).url == battle.url
    assert stranger.get(battle.url).status_code == 200
    assert outsider.post(link).status_code == 410
    assert outsider.get(battle.url).status_code == 404

    left = Battle.hosted(owner)
    endings.abandon(BATTLE, left.id, 0)
    assert outsider.post(left.invitation(1)).status_code == 410


def test_the_referees_seat_is_open_only_when_asked_for_and_never_to_a_player(owner, opponent, outsider):
    battle = Battle.after(deployed(owner, opponent), owner)
    link = battle.invitation(2)
    assert outsider.post(link).status_code == 410
    battle.do(0, ChangeTerms(Terms(honour=HonourTerms(referee=True))))
    assert "cannot be the referee" in opponent.post(link, follow=True).text
    assert "Referee Aiko against Ben" in outsider.get(link).text
    assert battle.game.seats.get(number=2).is_free
    assert outsider.post(link, {"name": "Chen"}, follow=True).redirect_chain[-1] == (battle.url, 302)
    assert battle.game.seats.get(number=2).player == outsider.player


def test_the_demo_has_a_battle_in_mid_fight(owner, opponent):
    battle = Battle(f"/games/{add_battle(owner.player, opponent.player).pk}/")
    assert (battle.board.step, battle.game.log.filter(kind="maku").exists()) == ("battle", True)
    assert opponent.get(battle.url).status_code == 200
