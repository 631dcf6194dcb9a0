"""A pregame and its battle have one result, and bad dice cannot be walked away from."""

import pytest

from battles.companion.rules.game import BATTLE
from battles.companion.rules.marks import SetMark
from battles.companion.rules.turns import Begin
from core.engine import services
from core.engine.forms import moment_of
from core.engine.game import Refused
from core.engine.models import Game
from pregame.models import Record
from pregame.rules.game import PREGAME
from pregame.rules.result import ReportResult
from pregame.rules.state import Result
from tests.battles.ways import Battle, board_of, deployed
from tests.pregame.table_talk import save_list

HTMX = {"HX-Request": "true", "HX-Target": "game"}
FIRST_WINS = Result(0, (1, 4), (False, True))


def record(pregame, result=FIRST_WINS):
    for seat in 0, 1:
        services.act(PREGAME, pregame.pk, seat, ReportResult(result))


def outcomes():
    return list(Record.objects.order_by("side").values_list("outcome", flat=True))


@pytest.fixture
def pregame(owner, opponent):
    return deployed(owner, opponent, (save_list(owner).pk, save_list(opponent).pk))


@pytest.fixture
def battle(pregame, owner, opponent):
    return Battle.after(pregame, owner, opponent)


def test_a_result_on_one_device_shows_the_finished_pregame(owner):
    game = deployed(owner, owner, one_device=True)
    moment = moment_of(PREGAME, game, 0, services.view_of(PREGAME, game, None))
    form = {"move": "report", "moment": moment, "winner": 1, "lost0": 2, "lost1": 0}
    page = owner.post(f"/games/{game.pk}/", form, headers=HTMX).text
    assert ("won the battle." in page, "Confirm the result" in page) == (True, False)


def test_a_result_on_one_device_shows_the_finished_battle(owner):
    battle = Battle.after(deployed(owner, owner, one_device=True), owner)
    battle.do(0, Begin(0))
    page = owner.post(battle.url, battle.filled_in(2, "report", winner=1), headers=HTMX).text
    assert ("After the battle" in page, "Abandon this battle" in page) == (True, False)


def test_a_correction_starts_from_the_report(pregame, opponent):
    blank = opponent.get(f"/games/{pregame.pk}/").context["forms"]["report"]
    services.act(PREGAME, pregame.pk, 0, ReportResult(FIRST_WINS))
    form = opponent.get(f"/games/{pregame.pk}/").context["forms"]["report"]
    shown = {field.name: field.value() for field in form}
    assert shown == {"winner": "0", "lost0": 1, "lost1": 4, "killed0": False, "killed1": True}
    assert form.stamp != blank.stamp


def test_a_result_in_the_pregame_closes_its_battle(pregame, battle, owner):
    battle.do(0, Begin(0))
    assert "That closes the battle companion" in owner.get(f"/games/{pregame.pk}/?pregame").text
    own = f"/games/{battle.id}/"
    record(pregame)
    with pytest.raises(Refused, match="recorded in the pregame"):
        battle.end(1)
    assert "The result was recorded in the pregame, so this battle is closed." in owner.get(own).text
    assert "was stopped in turn 1. The result was recorded in the pregame" in owner.get(own + "report/").text
    assert outcomes() == ["won", "lost"]


def test_a_battle_stored_open_after_its_pregames_result_cannot_end_otherwise(pregame, battle):
    record(pregame)
    Game.objects.filter(pk=battle.id).update(abandoned_by=None, closed_because=None, seed_revealed=False)
    with pytest.raises(Refused, match="already has the result: a win for Aiko"):
        battle.end(1)
    battle.end(0)
    assert (battle.board.step, outcomes()) == ("over", ["won", "lost"])


def test_a_pregame_cannot_be_abandoned_from_under_its_battle(pregame, battle, owner):
    page = owner.post(f"/games/{pregame.pk}/abandon/", follow=True).text
    assert "it is abandoned or conceded there" in page
    assert not Game.objects.exclude(abandoned_by=None).exists()


def test_once_a_die_has_fallen_a_fresh_battle_takes_both_and_is_logged(
    pregame, battle, owner, opponent, dice
):
    dice.extend([1, 6])
    battle.do(0, Begin(None))
    assert "Ask to abandon it" in owner.get(battle.url).text
    owner.post(battle.url, {"abandon": "yes"})
    assert Battle.after(pregame, owner).id == battle.id
    assert "Aiko asks to abandon this game" in opponent.get(battle.url).text
    opponent.post(battle.url, {"abandon": "agree"})
    afresh = Battle.after(pregame, owner)
    assert afresh.id != battle.id
    for url in afresh.url, f"{afresh.url}?pregame":
        assert "begun afresh. The last was abandoned after 2 dice." in opponent.get(url).text


def test_a_real_die_that_is_awaited_counts_as_fallen_and_does_not_bar_a_concession(owner, opponent):
    pregame = deployed(owner, opponent, real_dice=True)
    battle = Battle.after(pregame, owner)
    battle.do(0, Begin(None))
    owner.post(battle.url, {"abandon": "yes"})
    assert battle.game.abandoned_by is None
    owner.post(battle.url, {"abandon": "concede"})
    assert (battle.game.roll_awaited_from, board_of(pregame).result.winner) == (None, 1)


def test_a_concession_ends_both_games_with_the_losses_so_far(pregame, battle, opponent):
    battle.do(0, Begin(0))
    battle.do(0, SetMark(battle.board.units_on(1)[-1].id, "destroyed", True))
    for _ in range(2):
        page = opponent.post(battle.url, {"abandon": "concede"}, follow=True).text
    assert ("The result" in page, "nothing was changed" in page) == (True, False)
    assert board_of(pregame).result == Result(0, (0, 1), (False, False))
    assert outcomes() == ["won", "lost"]


@pytest.mark.parametrize("one_device", [False, True])
def test_a_player_alone_needs_no_consent_but_the_restart_is_logged(owner, one_device, dice):
    pregame = deployed(owner, owner if one_device else None, one_device=one_device)
    battle = Battle.after(pregame, owner)
    dice.extend([6, 1])
    battle.do(0, Begin(None))
    owner.post(battle.url, {"abandon": "yes"})
    assert Battle.after(pregame, owner).game.log.last().message.code == "battle.restart"


def test_a_post_that_opens_the_battle_makes_one_however_late_it_is_repeated(pregame, owner):
    url, form = f"/games/{pregame.pk}/battle/", {"csrfmiddlewaretoken": "one showing"}
    first = owner.post(url, form).url
    owner.post(first, {"abandon": "yes"})
    assert owner.post(url, form).url == first
    assert Game.objects.filter(kind=BATTLE.kind).count() == 1


def test_a_rematch_that_is_asked_for_twice_is_one_game(pregame, owner):
    record(pregame)
    urls = {owner.post(f"/games/{pregame.pk}/rematch/").url for _ in range(2)}
    assert (len(urls), Game.objects.count()) == (1, 2)
