"""The pages of sonae battles, by plain posts."""

import html
import itertools
import re

import pytest

from battles.sonae.forms.new_battle import OwnBattleForm
from battles.sonae.game_type import SONAE_TYPE
from battles.sonae.rules.deployment import new_battle
from battles.sonae.rules.game import SONAE
from battles.sonae.rules.scenario import Army, Lord, Scenario
from battles.sonae.rules.state import Spot
from core.engine import seats, seeds, services
from core.engine.models import Game
from core.engine.views.game import GameView

NONCES = itertools.count()
ODD = ("\0", "-1 0 front", "99 1", "nan", "² 9" + "9" * 99)


def duel(gap=5, **defender):
    """Two commanders face each other in the middle of an empty table."""
    armies = (
        Army("East", (Lord("Ii", commander=True),)),
        Army("West", (Lord("Otani", commander=True, **defender),)),
    )
    board = new_battle(Scenario("Duel", armies))
    return board.with_sonae(0, spot=Spot(20, 10, 90)).with_sonae(1, spot=Spot(20, 14 + gap, 270))


def stored(state, *clients):
    return f"/sonae/{services.start(SONAE, state, [client.player for client in clients]).pk}/"


def game_at(url):
    return Game.objects.get(pk=url.split("/")[2])


def board_at(url):
    return services.view_of(SONAE, game_at(url), None).board


def filled_in(url, move, **fields):
    game = game_at(url)
    page = SONAE_TYPE.present(game, next(seat.player for seat in game.seated if seat.player))
    return {
        "move": move,
        "moment": GameView(game_type=SONAE_TYPE).moves(page).moment,
        "nonce": next(NONCES),
    } | fields


def play(client, url, move, **fields):
    response = client.post(url, filled_in(url, move, **fields))
    assert response.status_code == 302, re.findall(r'(?:role="alert"|errorlist).*', response.text)


def own_battle(**changes):
    form = OwnBattleForm(None, None)
    return {field.name: field.value() or 0 for field in form if field.value() not in (None, "")} | changes


def test_a_friend_joins_by_the_link_and_nobody_else_gets_in(owner, opponent, outsider, stranger):
    url = owner.post("/sonae/", {"side": 1, "opponent": "phone", "name": "<b>Aiko", "lower_loses": "on"}).url
    invitation = re.search(r"/sonae/join/[\w-]+/", owner.get(url).text)[0]
    assert "You lead East" in stranger.get(invitation).text
    assert opponent.post(invitation, {"name": "Ben"}).url == url
    assert outsider.post(invitation).status_code == 410
    for client, path in itertools.product((outsider, stranger), (url, f"{url}preview/")):
        assert client.get(path).status_code == 404
    for client, path in itertools.product((outsider, stranger), (url, f"{url}again/")):
        assert client.post(path, {"abandon": "yes"}).status_code == 404
    assert [SONAE_TYPE.pages_of(each.player)[0].your_move for each in (owner, opponent)] == [False, True]
    assert owner.post(url, filled_in(url, "end-turn")).status_code == 422
    watched = stranger.get(f"/sonae/watch/{game_at(url).spectator_key}/").text
    assert "Waiting for Ben" in watched and "&lt;b&gt;Aiko" in watched and "<b>Aiko" not in watched
    assert 'name="move"' not in watched and url not in watched and board_at(url).lower_loses


def test_the_computer_opens_with_dice_that_the_players_seed_had_a_part_in(stranger):
    nonce, commitment = seeds.new_offer()
    seed = {"seed_nonce": nonce, "commitment": commitment, "seed": "ab" * 32}
    game = game_at(stranger.post("/sonae/", {"side": 1, "opponent": "computer"} | seed).url)
    assert game.commitment == commitment and game.rolls.exists()
    assert list(game.seats.values_list("computer", "seed", "seed_from_roll")) == [
        (True, "", 1),
        (False, "ab" * 32, 1),
    ]


def test_the_far_side_moves_in_its_own_axes_and_a_preview_changes_nothing(owner, opponent, dice):
    url = stored(duel(gap=16), owner, opponent)
    play(owner, url, "end-turn")
    dice.extend([6, 6])
    play(opponent, url, "activate", tap="1 2")
    # Otani stands 28 across and 6 up from his own corner, and can go 6.
    asked = filled_in(url, "move", x="28", y="30,5", bearing="90")
    answer = opponent.get(f"{url}preview/", asked).json()
    assert answer["at"] == pytest.approx([28, 12], abs=0.1) and answer["bearing"] == 90
    assert board_at(url).sonae[1].spot == Spot(20, 30, 270)
    play(opponent, url, "move", x="31", y="9", bearing="90")
    assert board_at(url).sonae[1].spot == Spot(17, 27, 180)


def test_no_value_of_any_button_or_field_breaks_the_page(owner, opponent, dice):
    url = stored(duel(), owner, opponent)

    def refuses(*moves):
        before = game_at(url).state
        for move, odd in itertools.product(moves, ODD):
            sent = filled_in(url, move, **dict.fromkeys(("tap", "x", "y", "bearing"), odd))
            response = owner.post(url, sent)
            assert response.status_code == 422, (move, odd)
            assert 'role="alert"' in response.text or "errorlist" in response.text
        assert "at" not in owner.get(f"{url}preview/", sent).json() and game_at(url).state == before

    refuses("activate", "automatic")
    dice.extend([6])
    play(owner, url, "activate", tap="0 1")
    refuses("assault", "rearrange", "move")
    assert 'value="far"' in owner.post(url, filled_in(url, "move", x="far", y="3")).text


def test_a_reaction_and_a_pick_are_offered_to_the_opponent(owner, opponent, dice):
    url = stored(duel(), owner, opponent)
    play(opponent, url, "automatic", tap="0 0")
    dice.extend([6, 1])
    play(owner, url, "activate", tap="0 2")
    assert "you may try 1 reaction" in opponent.get(url).text and "tap-react" not in owner.get(url).text
    play(opponent, url, "decline")
    # Two arquebuses against one bow win 21 throws of 36.
    assert re.search(r"Shoot Otani<small>\+2 against \+1</small></span><b>58%", owner.get(url).text)
    dice.extend([6, 1])
    play(owner, url, "shoot", tap="1 0 front")
    assert "Pick the base that Otani loses" in opponent.get(url).text
    play(opponent, url, "pick", tap="ashigaru")
    assert board_at(url).sonae[1].lost == ("ashigaru",)


def test_with_figures_one_device_names_the_attack_and_enters_real_dice(owner):
    terms = {"side": 0, "ground": "figures", "dice": "real", "second_name": "Ben"}
    refused = owner.post("/sonae/", terms | {"opponent": "computer"})
    assert refused.status_code == 422 and "The computer needs the map" in refused.text
    url = owner.post("/sonae/", terms | {"opponent": "device"}).url

    def roll(face):
        asked = re.search(r'name="roll_asked" value="(.+?)"', owner.get(url).text)[1]
        assert owner.post(url, {"roll_asked": asked, "face0": face}).status_code == 302

    play(owner, url, "activate", tap="1 1")
    assert "East rolls for" in owner.get(url).text
    roll(3)
    play(owner, url, "finish")
    play(owner, url, "end-turn")
    page = owner.get(url).text
    assert "Ben: Choose a sonae" in page and "field-map" not in page and 'id="rosters"' in page
    play(owner, url, "activate", tap="7 1")
    roll(3)
    assert 'value="1 0 rear"' in owner.get(url).text
    play(owner, url, "assault", tap="1 0 rear")
    roll(6)
    roll(1)
    assert len(board_at(url).sonae[1].lost) == 1


def test_a_battle_of_ones_own_is_set_up_deployed_and_played_again(owner):
    typed = own_battle(
        title="=Nagashino <i>", river=1, **{"count-0": 2, "lord-0-1-samurai": 0, "lord-0-5": ""}
    )
    refused = owner.post("/sonae/new/", typed)
    assert refused.status_code == 422 and "Yamagata needs at least one samurai" in refused.text
    assert html.escape(typed["title"]) in refused.text and not Game.objects.exists()
    odd = owner.post("/sonae/new/", dict.fromkeys(typed, "\0" + "9" * 50))
    assert odd.status_code == 422
    url = owner.post("/sonae/new/", typed | {"lord-0-1-samurai": 1, "lord-0-1-quality": 4}).url
    mustered = board_at(url).sonae
    assert [(len(each.bases), each.quality, each.side) for each in mustered[:3]] == [
        (9, 3, 0),
        (7, 4, 0),
        (9, 3, 1),
    ]
    play(owner, url, "place", choose=1, x=5, y=4)
    play(owner, url, "place", choose=len(mustered), x=5, y=20)
    play(owner, url, "place", choose=len(mustered) + 1, x=30, y=18)
    assert "Ready for battle" in owner.get(url).text
    play(owner, url, "ready")
    board = board_at(url)
    assert (board.step, board.sonae[1].spot.centre, board.terrain[1].shape.centre) == (
        "activate",
        (5, 4),
        (30, 18),
    )
    assert sum(y for _, y in board.terrain[0].shape.points) / 5 == pytest.approx(20, abs=0.01)
    assert owner.post(f"{url}again/").url == url
    owner.post(url, {"abandon": "yes"})
    again = owner.post(f"{url}again/", {"change": "sides"}).url
    assert owner.post(f"{url}again/").url == again != url
    assert game_at(again).seats.get(player=owner.player).number == 1
    assert [each.bases for each in board_at(again).sonae] == [each.bases for each in mustered]
    listed = owner.get("/sonae/").text
    assert "Deploy your army" in listed and "abandoned the battle" in listed


def test_the_dice_card_uses_the_pages_names_and_a_player_who_has_left_gets_no_rematch(owner, opponent):
    url = owner.post("/sonae/", {"side": 0, "opponent": "phone", "name": ""}).url
    opponent.post(re.search(r"/sonae/join/[\w-]+/", owner.get(url).text)[0], {"name": "Ben"})
    page = owner.get(url).text
    assert "East's browser" in page and "Player 1" not in page
    owner.post(url, {"abandon": "yes"})
    assert f"{url}again/" in owner.get(url).text
    seats.close(game_at(url).seats.get(number=1))
    assert f"{url}again/" not in owner.get(url).text
    assert owner.post(f"{url}again/").url == url


def test_a_player_with_no_name_goes_by_their_new_army_after_changing_sides(owner):
    url = owner.post("/sonae/", {"side": 1, "opponent": "device", "name": "Aiko"}).url
    assert SONAE_TYPE.present(game_at(url), owner.player).names == ["East", "Aiko"]
    owner.post(url, {"abandon": "yes"})
    page = SONAE_TYPE.present(game_at(owner.post(f"{url}again/", {"change": "sides"}).url), owner.player)
    assert page.names == ["Aiko", "West"]
