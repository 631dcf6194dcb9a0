"""A scenario through the pages: hosting, every step of the pregame, the battle's end, and a rematch."""

import random

import pytest

from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.victory import SetCount
from core.engine.models import Game
from core.engine.services import view_of
from pregame.rules.game import PREGAME
from pregame.rules.scenarios import scenarios
from pregame.rules.staging import staged
from pregame.rules.terms import Terms
from tests.battles import soak as battles
from tests.battles.rules.test_victory import fight
from tests.battles.test_page import stored
from tests.battles.ways import Battle
from tests.fuzz.games import Position
from tests.pregame.rules import soak as pregames
from tests.pregame.table_talk import TERMS, errors_in
from tests.visitors import Visitor, undone


def host(client, **fields):
    return client.post("/games/new/", TERMS | {"scenario": "anegawa-1", "army": "ready-other"} | fields)


def board_at(url):
    return view_of(PREGAME, Game.objects.get(pk=url.split("/")[-2]), None).board


def test_the_computer_takes_the_other_side_and_a_rematch_keeps_the_scenario(owner):
    url = host(owner, limit=850, opponent="computer").url
    board = board_at(url)
    assert board.terms.limits == (850, 1000)
    assert [force.army.general.name for force in board.sides] == ["Azai Nagamasa", "Oda Nobunaga"]
    owner.post(f"{url}abandon/")
    again = owner.post(f"{url}rematch/").url
    assert again != url
    assert (board_at(again).terms, board_at(again).pieces) == (board.terms, board.pieces)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"army": "starter-takeda"}, "At Anegawa, this side fields"),
        ({"army": "ready-takeda"}, "At Anegawa, this side fields"),
        ({"depth": 30}, "Anegawa needs a table of at least 48″ by 36″."),
        ({"scenario": "sekigahara-0"}, "Pick one of those offered."),
    ],
)
def test_what_does_not_suit_the_scenario_starts_no_game(owner, fields, said):
    answer = host(owner, **fields)
    assert said in answer.text, errors_in(answer)
    assert not Game.objects.exists()


@pytest.mark.parametrize(("id", "real_table"), [("nagashino", False), ("anegawa", True)])
def test_every_step_of_the_pregame_shows_the_scenario(db, id, real_table):
    terms, met = staged(Terms(real_table=real_table), scenarios()[id].hosted_by(1)), set()
    for state, side, *_ in pregames.run(terms, random.Random(3)):
        if state.board.step not in met:
            met.add(state.board.step)
            with undone():
                url, visitors = Position(PREGAME, state).stored()
                assert f"{terms.scenario.title}: how to win" in visitors[side].get(url).text
                if state.board.step == "battle":
                    assert terms.scenario.goals[0].text in visitors[side].get(f"{url}sheet/").text
                    assert real_table or "url(#palisade)" in visitors[side].get(f"{url}table.svg").text
    assert {"selection", "plans", "maku", "deployment"} <= met


def test_the_battle_takes_the_scenario_and_random_players_fight_it_out():
    before = battles.random_pregame(1, scenarios()["kawanakajima"])
    state = battle_after([PREGAME.view(before, side) for side in (0, 1)])
    assert BATTLE.load(BATTLE.dump(state), BATTLE.format).board.terms.scenario == scenarios()["kawanakajima"]
    # Many end sooner, with an army beaten.
    for kind in "counted", "time-up":
        assert any(battles.play_and_check(seed)[kind] for seed in range(5, 300, 6))


def test_at_the_limit_the_page_proposes_the_result_and_the_report_tells_it(owner, opponent):
    fought = fight("kawanakajima").do(1, SetCount(1, 0, 1)).pass_turns(12)
    battle = Battle(stored(fought, [owner.player, opponent.player, None]), owner, opponent)
    proposal = f"A win for {owner.player.name}, by 6 to 3."
    for client in owner, opponent:
        page = client.get(battle.url).text
        assert proposal in page and "Time is up." in page and 'id="end-turn"' not in page
    assert 'name="tap"' not in type(owner)().get(battle.watch).text
    battle.play(1, "count", tap="1 0 2")
    assert "The score has changed." in battle.post(0, "verdict", tap="0").text
    battle.play(0, "verdict", tap="draw")
    battle.play(1, "verdict", tap="draw")
    report = owner.get(f"{battle.url}report/?format=text&download").text
    for said in (
        "Kawanakajima, 1561, a scenario of Sengoku's own.",
        f"{owner.player.name}, as the Takeda, scored 6 points. Turns held out: 6.",
        "It is a draw, at 6 each.",
    ):
        assert said in " ".join(report.split())


def test_on_one_device_the_shared_page_counts_for_both_and_one_tap_ends_it(owner):
    fought = fight("nagashino", alone=True)
    url = stored(fought, [owner.player] * 3, one_device=True)
    page = Visitor.like(owner).get(url)
    for name, value in ("count", "1 0 3"), ("verdict", "1"):
        form = next(
            each
            for each in page.page.forms
            if {("move", name), ("tap", value)} <= {*each.untouched, each.button}
        )
        page = page.visitor.get(page.visitor.post(url, [*form.untouched, form.button]).leads_to)
    assert Battle(url, owner).board.step == "over"


def test_the_rules_draw_each_ground_and_mark_the_scenarios_as_ours(client, db):
    section = client.get("/rules/").text.partition('id="scenarios"')[2].partition('id="maku"')[0]
    assert section.count('<figure class="table">') == 3
    assert section.count('class="piece palisade"') == 4
    assert "Horse cannot cross it" in section and "people have not playtested them" in section
