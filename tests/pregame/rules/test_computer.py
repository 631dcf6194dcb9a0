import json
import random
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest

from armies.rules.army import General
from armies.rules.points import total_points
from armies.rules.ready import NAMES
from core.engine.dice import RandomDice
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules import random_player
from pregame.rules.allocation import SealBids
from pregame.rules.computer import choose
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, ChangeTerms, new_pregame
from pregame.rules.placement import AgreeToDiscard, AskToDiscard, LeavePiece, Place, RemovePiece
from pregame.rules.result import ConfirmResult, ReportResult
from pregame.rules.shapes import Ellipse, Table
from pregame.rules.state import Ambush, FlankMarch, Piece, Result, Secrets, Woodpecker, view
from pregame.rules.tables import RollTables
from pregame.rules.terms import HOUSE_RULES, Occasion, Terms
from sengoku.cli import main
from tests.pregame.rules import playing
from tests.pregame.rules.playing import CATALOGUE, Game, after_bids, after_table, army
from tests.pregame.rules.soak import terms_for

HORSE = army(clans=[["mounted-samurai"] * 3] * 2)
GUNS = army("oda", clans=[["ashigaru-teppo"] * 3] * 2)
MIXED = army(clans=[["ashigaru-yari", "cannon"], ["mounted-samurai"] * 3, ["samurai-yari"] * 2])


def move(game, side=0, seed=1):
    return choose(view(game.state, side), random.Random(seed))


def played(game, side=0, *faces):
    return game.do(side, move(game, side), *faces)


def whole_game(terms, computer, rng):
    """Each state, with the computer moving as it does on the site: at once, until it has nothing to do."""
    state, dice = new_pregame(terms, CATALOGUE), RandomDice(rng)
    for _ in range(200):
        yield state
        if state.board.step == "over":
            return
        side, action = computer, choose(view(state, computer), rng)
        if action is None:
            side = 1 - computer
            assert side in state.board.awaited
            action = random_player.choose(view(state, side), rng)
        state, _ = PREGAME.apply(state, side, action, dice)
    raise AssertionError("The game does not end.")


def test_it_finishes_games_under_every_house_rule_on_every_table():
    steps, rules = set(), set()
    for number in range(28):
        terms = terms_for(number)
        rules.update(terms.house_rules)
        steps.update(state.board.step for state in whole_game(terms, number % 2, random.Random(number)))
    assert rules == set(HOUSE_RULES)
    assert steps >= {"logistics", "placement", "reply", "plans", "over"}


def test_the_opponents_secrets_make_no_difference():
    other = Secrets(army(stratagems=["ambush"]), {"ninja": 100}, ("river", "marsh"), (FlankMarch(1, "left"),))
    for state in whole_game(Terms(), 1, random.Random(3)):
        one, two = (choose(view(each, 1), random.Random(1)) for each in (state, state.with_secrets(0, other)))
        assert one == two


def test_it_brings_full_named_armies():
    brought = [move(Game(), seed=seed).army for seed in range(16)]
    assert all(790 <= total_points(each, CATALOGUE) <= 800 for each in brought)
    assert all(
        clan.leader in NAMES["houses"][each.faction]["leaders"] for each in brought for clan in each.clans
    )
    assert len({each.faction for each in brought}) > 4


@pytest.mark.parametrize("limit", [105, 150, 3000, 100_000])
def test_it_brings_a_legal_army_at_any_limit_that_has_one(limit):
    assert played(Game(limits=(800, limit)), 1).turn == ("muster", (0,))


@pytest.mark.parametrize(("limits", "part"), [((104, 104), "limit"), ((800, 1), "other_limit")])
def test_a_limit_with_no_legal_army_is_refused(limits, part):
    with pytest.raises(Refused) as refusal:
        move(Game(limits=limits), 1)
    assert refusal.value.message == Message("pregame.computer-has-no-army", count=limits[1])
    assert refusal.value.part == part


@pytest.mark.parametrize("faction", ["ikko-ikki", "other"])
def test_it_fields_the_faction_that_an_occasion_calls_for(faction):
    game = played(
        Game(occasion=Occasion(Message("engine.verbatim", text="Okehazama"), "/", ("oda", faction))), 1
    )
    assert game.state.secrets[1].army.faction == faction


def test_it_waits_once_its_list_is_in_and_brings_another_when_the_terms_change():
    game = played(Game(), 1)
    assert move(game, 1) is None
    played(game.do(0, ChangeTerms(Terms(limits=(300, 300)))), 1)
    assert total_points(game.state.secrets[1].army, CATALOGUE) <= 300


def test_it_keeps_the_three_most_valuable_tables():
    won = dict.fromkeys(["weapons", "ninja", "terrain", "logistics", "shinobi"], 100)
    assert set(move(after_bids(won, {})).areas) == {"logistics", "shinobi", "terrain"}


def test_free_units_join_its_clans_of_foot():
    game = played(after_table("logistics", 6, own=MIXED))
    assert [len(clan.units) for clan in game.sides[0].army.clans] == [3, 3, 3]
    assert game.clan(0, "A").units[-1].type == "ashigaru-yari"


def test_its_cheapest_unit_goes_to_garrison():
    assert played(after_table("dirty-tricks", 4, rival=MIXED), 1).sides[1].garrison.type == "cannon"


@pytest.mark.parametrize(("rule", "side", "leader"), [("owner", 1, "A"), ("trickster", 0, "B")])
def test_it_delays_its_own_weakest_clan_or_the_enemys_strongest(rule, side, leader):
    game = played(after_table("dirty-tricks", 6, rival=MIXED, house_rules=(f"{rule}-picks-delay",)), side)
    assert game.sides[1].delayed_clan == game.clan(1, leader).id


def test_its_ninja_go_for_the_strongest_clans():
    game = played(after_table("ninja", 6, rival=MIXED))
    assert [clan.rating for clan in game.sides[1].army.clans] == [8, 7, 7]


def test_it_plays_on_against_a_list_on_paper():
    paper = replace(MIXED, general=General(), clans=tuple(replace(c, units=()) for c in MIXED.clans))
    game = played(Game(), 0).do(1, BringArmy(paper, CATALOGUE, on_paper=True), 1, 1, 6, 6)
    game.do(0, SealBids({"ninja": 100})).do(1, SealBids({})).do(0, RollTables(), 6)
    assert len(played(game).sides[1].ninja_victims) == 2
    assert played(game).turn == ("selection", (1,))


def test_horse_select_little_and_open_ground_and_guns_much_and_rough():
    def selected(*armies):
        game = playing.at_selection(*armies)
        return Counter(kind for seed in range(20) for kind in move(game, seed=seed).kinds)

    horse, guns = selected(HORSE, GUNS), selected(GUNS, HORSE)
    assert horse.total() == 40 and set(horse) <= {"gentle-hill", "field"}
    assert guns.total() == 100 and guns["rice-paddy"] + guns["marsh"] + guns["steep-hill"] > 50


def with_armies(game, side, own, rival):
    for each, brought in ((side, own), (1 - side, rival)):
        game.state = game.state.with_force(each, replace(game.sides[each], army=brought))
    return game


@pytest.mark.parametrize("side", [0, 1])
def test_guns_put_a_large_marsh_before_their_line_and_horse_a_small_one_aside(side):
    def sites(*armies):
        game = with_armies(playing.at_placement(3, side, "marsh"), side, *armies)
        return [move(game, side, seed).shape for seed in range(8)]

    guns, horse = sites(GUNS, HORSE), sites(HORSE, GUNS)
    assert all(abs(site.x - 36) < 8 and 12 < (48 - site.y if side else site.y) < 22 for site in guns)
    assert all(abs(site.x - 36) > 18 for site in horse)
    assert mean(site.width for site in guns) > mean(site.width for site in horse)


def test_horse_push_or_remove_a_marsh_that_guns_would_leave():
    marsh = Ellipse(34, 31, 10, 7)

    def reply(face, *armies):
        return move(with_armies(playing.at_reply(face, marsh, 6, kind="marsh"), 1, *armies), 1)

    assert (reply(6, HORSE, GUNS), reply(6, GUNS, HORSE)) == (RemovePiece(), LeavePiece())
    assert reply(5, HORSE, GUNS).shape.x < 26
    assert reply(5, GUNS, HORSE) == LeavePiece()


def test_horse_with_an_ambush_select_cover_for_it():
    game = playing.at_selection(replace(HORSE, stratagems=("ambush",)), GUNS)
    assert sum("forest" in move(game, seed=seed).kinds for seed in range(20)) >= 15


def crowded(game):
    """Other pieces fill the first side's half of a small table."""
    others = [Ellipse(x, y, 12, 12) for x in range(6, 31, 6) for y in (6, 12)]
    pieces = [Piece(n, 1, "field", 1, "standing", 1, shape, shape) for n, shape in enumerate(others, 2)]
    game.state = game.state.with_board(replace(game.board, pieces=(*pieces, game.board.pieces[-1])))
    return game


@pytest.mark.parametrize("kind", ["forest", "river"])
def test_a_piece_that_will_not_fit_is_discarded_whoever_owns_it(kind):
    game = crowded(playing.at_placement(3, kind=kind, table=Table(36, 24)))
    assert move(game) == AskToDiscard()
    assert move(game.do(0, AskToDiscard()), 1) == AgreeToDiscard()


def test_it_places_a_piece_that_fits_after_all_if_that_suits_it():
    game = playing.at_placement(6, kind="gentle-hill").do(0, AskToDiscard())
    assert isinstance(move(game, 1), Place)


def test_its_plans_suit_its_troops_and_the_ground():
    terrain = [("forest", Ellipse(20, 19, 10, 8)), *[("marsh", Ellipse(5, y, 8, 8)) for y in (10, 30)]]

    def planned(stratagem, terrain=terrain):
        game = playing.at_plans([stratagem], terrain=terrain, clans=[["mounted-samurai"], 1, 3])
        (plan,) = played(game).state.secrets[0].plans
        return plan, game.clan(0, "A").id, game.clan(0, "C").id

    plan, horse, foot = planned("flank-march")
    assert plan == FlankMarch(horse, "right")
    assert planned("woodpecker")[0] == Woodpecker(foot, 1)
    assert replace(planned("ambush")[0], spot=None) == Ambush(foot, 1, "in")
    assert planned("ambush", terrain=())[0] is None


def test_its_maku_keeps_out_of_a_marsh():
    game = playing.seal_plans(playing.at_plans(terrain=[("marsh", Ellipse(36, 6, 8, 12))]))
    assert abs(move(game).spot[0] - 36) > 3
    assert move(game, 1).spot == (36, 42)


def test_it_waits_for_the_result_and_confirms_it():
    game, result = playing.at_battle(), Result(0, (1, 5), (False, True))
    assert move(game, 1) is None
    assert move(game.do(0, ReportResult(result)), 1) == ConfirmResult(result)


def test_simulate_seats_it_by_a_flag(capsys):
    def games(*flags):
        assert main(["simulate", "pregame", "--json", "--games", "3", *flags]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    seated = games("--computer", "1")
    assert seated == games("--computer", "1") != games()
    assert all(game["players"][1]["chest"] == sum(game["players"][1]["bids"].values()) for game in seated)
