"""A quick muster (R10b): clans with no units."""

import json
import random
from dataclasses import replace

import pytest

from armies.rules.army import Army, Clan, General, the_clan
from core.engine.dice import RandomDice
from core.text.messages import Message
from pregame.presenters.effects import own_secrets, standing_effects
from pregame.rules import computer, random_player
from pregame.rules.allocation import SealBids
from pregame.rules.deployment import order_of_deployment
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.plans import SealPlans, troops_for
from pregame.rules.result import ReportResult
from pregame.rules.shapes import Ellipse
from pregame.rules.state import Ambush, FlankMarch, Result, view
from pregame.rules.tables import RollTables
from pregame.rules.terms import Occasion, Terms
from tests.pregame.rules.playing import (
    CATALOGUE,
    Game,
    army,
    bring,
    deploy,
    on_to_plans,
    seal_plans,
    set_makus,
    won_by,
)

TITLE = Message("engine.verbatim", text="The battle of Kiyosu")
FOREST = [("forest", Ellipse(20, 18, 10, 8, 0))]


def paper(clans="ABC", stratagems=(), faction="oda", **rest):
    leaders = tuple(Clan(id, name) for id, name in enumerate(clans, 1))
    return BringArmy(
        Army("Oda army", faction, clans=leaders, stratagems=stratagems, **rest), CATALOGUE, "", True
    )


def after(area=None, *faces, side=0, brought=None):
    """Side 0 is on paper, and `side` has won and rolled one area."""
    game = Game().do(0, brought or paper()).do(1, bring(army()), 1, 1, 6, 6)
    for each in 0, 1:
        game.do(each, SealBids({area: 100} if area and each == side else {}))
    return game.do(side, RollTables(), *faces) if area else game


def effects(game):
    return {each.message.code: each.message.params for each in standing_effects(view(game.state, None))}


def test_the_side_has_clans_and_keeps_its_stratagems_secret():
    honest, devious = (after(brought=paper(stratagems=held)) for held in ((), ("ambush", "guides")))
    force = devious.sides[0]
    assert (force.on_paper, force.army.units, [clan.leader for clan in force.army.clans]) == (
        True,
        (),
        [*"ABC"],
    )
    assert not devious.sides[1].on_paper
    assert (view(honest.state, 1), honest.events) == (view(devious.state, 1), devious.events)


@pytest.mark.parametrize(
    ("brought", "part"),
    [
        (paper(""), "clans"),
        (paper("A" * 51), "clans"),
        (paper(["x" * 121]), "clans"),
        (paper(general=General("a\tb")), "general"),
        (paper(faction="rome"), "faction"),
        (paper(stratagems=("ambush", "guides", "woodpecker")), "stratagem0"),
        (paper(stratagems=("airstrike",)), "stratagem0"),
        (replace(paper(), army=Army("", "oda", clans=(Clan(1, "A", 9),))), "clans"),
        (replace(paper(), army=army()), "army"),
        (replace(paper(), on_paper=False), "army"),
    ],
)
def test_what_can_be_judged_without_units_is(brought, part):
    assert Game().refusal(0, brought).part == part


def test_a_campaign_battle_needs_a_full_list():
    assert Game(occasion=Occasion(TITLE, "", ("oda", "mori"))).refusal(0, paper()).ruling == "R10b"


@pytest.mark.parametrize(("face", "count"), [(2, 1), (6, 2)])
def test_free_units_are_an_instruction(face, count):
    game = after("logistics", face)
    assert game.board.step == "selection"
    assert effects(game)["pregame.add-units"]["count"] == count


@pytest.mark.parametrize(("face", "clans"), [(4, "ABC"), (6, "A")])
def test_garrison_duty_is_an_instruction(face, clans):
    game = after("dirty-tricks", face, side=1, brought=paper(clans))
    assert game.board.step == "selection"
    assert "pregame.leave-unit" in effects(game)


def test_a_clan_is_delayed_and_ninja_strike_as_usual():
    assert effects(after("dirty-tricks", 6, 2, side=1))["pregame.starts-without"] == {"clan": the_clan("B")}
    struck = after("ninja", 6, side=1, brought=paper("AB"))
    assert [clan.rating for clan in struck.sides[0].army.clans] == [7, 7]


@pytest.mark.parametrize(("face", "code"), [(3, "deploy-half-on-paper"), (6, "deploy-all-on-paper")])
def test_the_order_of_deployment_counts_no_units(face, code):
    game = set_makus(seal_plans(on_to_plans(after("shinobi", face, side=1))))
    assert order_of_deployment(game.board)[0][1].code == f"pregame.{code}"


def test_plans_hold_back_a_clan_or_one_unit_of_it():
    game = on_to_plans(after(brought=paper("AB", ("flank-march", "ambush"))), FOREST)
    a, b = (clan.id for clan in game.sides[0].army.clans)
    assert troops_for(game.sides[0], "ambush") == [a, -a, b, -b]

    def plans(troops):
        return FlankMarch(a, "left"), Ambush(troops, 1, "in", (20, 18))

    for troops, code in (a, "troops-held"), (-a, "troops-held"), (b, "no-clan-on-table"):
        assert game.refusal(0, SealPlans(plans(troops))).code == f"pregame.{code}"
    set_makus(seal_plans(game, plans(-b)), *won_by(1))
    assert effects(game)["pregame.keeps-off"]["troops"] == (
        the_clan("A"),
        Message("pregame.one-unit-of", clan=the_clan("B")),
    )
    assert [side for side, _ in order_of_deployment(game.board)] == [0, 1, 1]


def test_losses_are_bounded_only_where_the_units_are_known():
    game = deploy(set_makus(seal_plans(on_to_plans(after())), *won_by(0)))
    assert game.refusal(0, ReportResult(Result(1, (30, 8), (False, False)))).part == "lost1"
    assert game.do(0, ReportResult(Result(1, (30, 7), (False, False)))).board.result.units_lost == (30, 7)


def test_a_state_stored_before_there_was_paper_still_loads():
    state = Game().do(0, bring(army())).do(1, bring(army()), 1, 1, 6, 6).state
    stored = json.loads(PREGAME.dump(state))
    for force, secrets in zip(stored["board"]["sides"], stored["secrets"], strict=True):
        del force["on_paper"], secrets["list_id"]
    assert PREGAME.load(json.dumps(stored), 1) == state


def test_a_stored_title_of_a_campaign_battle_keeps_its_english():
    state = Game(occasion=Occasion(TITLE, "/", ("oda", "mori"))).state
    stored = json.loads(PREGAME.dump(state))
    stored["board"]["terms"]["occasion"]["title"] = "The battle of Kiyosu"
    assert PREGAME.load(json.dumps(stored), 1) == state


@pytest.mark.parametrize("rival", ["paper", "list", "computer"])
def test_random_games_reach_their_end_and_can_be_put_into_words(rival):
    for seed in range(12):
        rng = random.Random(seed)
        state = new_pregame(Terms(real_table=seed % 4 > 0), CATALOGUE)
        while state.board.step != "over":
            side = state.board.awaited[0]
            if state.board.step == "muster" and (side == 0 or rival == "paper"):
                held = tuple(each.id for each in rng.choices(CATALOGUE.stratagems, k=2))
                action = paper("ABCD"[: rng.randint(1, 4)], held)
            else:
                player = computer if side and rival == "computer" else random_player
                action = player.choose(view(state, side), rng)
            state, _ = PREGAME.apply(state, side, action, RandomDice(rng))
        assert PREGAME.load(PREGAME.dump(state), PREGAME.format) == state
        seen = view(state, 0)
        assert state.board.sides[0].army.units == ()
        assert len([str(each.in_full) for each in own_secrets(seen)]) == 2
        for message in (
            *(each.message for each in standing_effects(seen)),
            *(said for _, said in order_of_deployment(state.board)),
        ):
            assert message.params.get("count") != 0, seed
            assert message.worded(who="Aiko")
