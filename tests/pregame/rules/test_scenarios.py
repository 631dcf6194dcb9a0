"""Scenarios in the pregame: their files, their terms and their ground (R125, R126)."""

import json
import random
from dataclasses import replace
from importlib import resources

import pytest

from armies.rules.filling.styles import role_of
from core.engine.dice import RandomDice
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules import computer, cover
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, ChangeTerms, new_pregame, why_not
from pregame.rules.placement import Place, RollForPiece
from pregame.rules.ready import ready_for
from pregame.rules.scenarios import read, scenarios
from pregame.rules.selection import GoFirst, SelectTerrain
from pregame.rules.shapes import Box, Ellipse, Table
from pregame.rules.staging import staged
from pregame.rules.terms import Occasion, Terms
from pregame.rules.zones import deployment_zone, maku_zone
from sengoku.cli import main
from tests.pregame.rules import soak
from tests.pregame.rules.geometry import check_terrain
from tests.pregame.rules.playing import (
    CATALOGUE,
    Game,
    after_table,
    army,
    at_selection,
    bring,
    select,
    won_by,
)

HISTORIC = ("kawanakajima", "anegawa", "nagashino")
NAGASHINO = resources.files("pregame.rules.scenarios").joinpath("nagashino.toml").read_text("utf-8")
ODA, TAKEDA = army("oda"), army("takeda")


def terms(id="nagashino", side=0, **rest):
    return staged(Terms(**rest), scenarios()[id].hosted_by(side))


def board(*args, **rest):
    return new_pregame(terms(*args, **rest), CATALOGUE).board


def refusal(terms, catalogue=CATALOGUE):
    with pytest.raises(Refused) as caught:
        new_pregame(terms, catalogue)
    return caught.value


def test_every_file_reads_and_the_open_battle_changes_nothing():
    assert list(scenarios()) == ["open", *HISTORIC]
    assert terms("open") == Terms()
    assert staged(terms("kawanakajima"), None).table == Table()


@pytest.mark.parametrize(
    ("sound", "spoilt", "cause"),
    [
        ("turns = 7", "turns = ", "line 8"),
        ("turns = 7", "", "turns: a turn limit is needed"),
        ("turns = 7", "turn = 7", "turn: Unexpected keyword"),
        ('["takeda"]', '["takada"]', "sides 2: no faction is called takada"),
        ('arm = "guns"', "moves_first = true", "only one can move first"),
        ('"forest"', '"jungle"', "ground 9: no terrain is called jungle"),
        ("at = [6, 32]", "at = [2, 32]", "ground 9: it overhangs the table"),
        ("at = [6, 32], ", "", "ground 9: a river needs a course, and any other piece needs at and size"),
        ("size = [8, 12]", "size = [8, 13]", "ground 9 size 2: Input should be less than or equal to 12"),
        ("at = [28, 13]", "at = [20, 13]", "ground 1: it overlaps piece 2"),
        ("[72, 22]", "[70, 22]", "ground 5: a river runs on the table, from edge to edge"),
        ('counts = "clans"', 'counts = "castles"', "goals 2 counts: Input should be"),
        ("wins_at = 3", "wins_at = 5", "goals 1: wins_at cannot be reached"),
        (", points = 2", "", "goals 2: it needs points or wins_at"),
    ],
)
def test_a_malformed_file_is_named_with_its_fault(sound, spoilt, cause):
    with pytest.raises(ValueError, match=rf"^nagashino\.toml: .*{cause}"):
        read("nagashino", NAGASHINO.replace(sound, spoilt))


def test_the_opponents_limit_follows_from_the_hosts_unless_it_is_given():
    assert [terms("kawanakajima", side, limits=(900, 1)).limits for side in (0, 1)] == [
        (900, 1200),
        (900, 680),
    ]
    assert terms("kawanakajima", limits=(100_000, 1)).limits == (100_000, 100_000)
    assert staged(Terms((900, 500)), scenarios()["anegawa"], by_strength=False).limits == (900, 500)


def test_the_palisade_stands_before_the_oda_whichever_side_hosts():
    first, second = (board(side=side).pieces[0] for side in (0, 1))
    assert (first.kind, first.owner, first.final) == ("palisade", 0, Ellipse(12, 13, 12, 2))
    assert (second.owner, second.final) == (1, Ellipse(60, 35, 12, 2))
    assert [goal.side for goal in terms(side=1).scenario.goals] == [0, 1, None, None]


def test_the_ground_stretches_with_the_table_and_its_pieces_only_shrink():
    assert board(table=Table(48, 36)).pieces[0].final == Ellipse(8, 9.8, 8, 2)
    assert board(table=Table(144, 96)).pieces[0].final == Ellipse(24, 26, 12, 2)
    assert refusal(terms(table=Table(47, 36))).code == "pregame.scenario.small-table"


@pytest.mark.parametrize("id", HISTORIC)
@pytest.mark.parametrize("table", [Table(48, 36), Table(48, 48), Table(61, 37), Table(240, 36)], ids=repr)
def test_each_ground_lies_on_any_table(id, table):
    pieces = board(id, table=table).pieces
    assert all(min(table.gaps(each.final.box).values()) >= 0 for each in pieces if each.kind != "river")


def test_a_ground_that_shrinking_would_crowd_is_refused():
    close = read("x", NAGASHINO.replace("at = [51, 27]", "at = [54, 24.7]"))
    assert refusal(staged(Terms(table=Table(72, 36)), close)).code == "pregame.scenario.crowded"


def test_the_uesugi_deploy_further_forward_but_their_maku_does_not():
    table = terms("kawanakajima", 1).table
    assert [deployment_zone(table, side) for side in (0, 1)] == [Box(6, 0, 66, 18), Box(6, 36, 66, 48)]
    assert maku_zone(table, 0) == maku_zone(Table(), 0)


def test_a_side_fields_its_own_factions_even_on_paper():
    game = Game(scenario=scenarios()["nagashino"])
    assert str(game.refusal(0, bring(TAKEDA))).endswith("At Nagashino, this side fields Oda or Tokugawa.")
    on_paper = replace(army("mori", (0,)), general=replace(ODA.general, units=()))
    assert (
        game.refusal(1, BringArmy(on_paper, CATALOGUE, on_paper=True)).code
        == "pregame.scenario.wrong-faction"
    )
    game.do(0, bring(army("tokugawa")))


def test_a_catalogue_that_lacks_a_sides_faction_says_so():
    def without(*ids):
        return CATALOGUE.model_copy(
            update={"factions": tuple(f for f in CATALOGUE.factions if f.id not in ids)}
        )

    for each in (lacking := without("takeda")), (enough := without("oda")):
        vars(each).pop("faction", None)
    assert "no faction for the Takeda at Nagashino" in str(refusal(terms(), lacking).message)
    assert Game().refusal(0, ChangeTerms(terms(), lacking)).code == "pregame.scenario.lacks-faction"
    assert new_pregame(terms(), enough)


def test_a_campaigns_battle_has_no_scenario():
    occasion = Occasion(Message("engine.verbatim", text="Gifu"), "/", ("oda", "takeda"))
    assert refusal(terms(occasion=occasion)).code == "pregame.scenario.in-campaign"


def test_changing_the_scenario_changes_the_ground_and_the_moment():
    game = Game(scenario=scenarios()["nagashino"])
    moment = PREGAME.moment(PREGAME.view(game.state, 1))
    game.do(0, ChangeTerms(replace(game.board.terms, scenario=scenarios()["nagashino"].hosted_by(1))))
    assert PREGAME.moment(PREGAME.view(game.state, 1)) != moment
    assert game.do(0, ChangeTerms(Terms())).board.pieces == ()


def test_ready_armies_suit_their_sides():
    def share(army, role):
        return (
            sum(unit.count for unit in army.units if role_of(CATALOGUE.unit[unit.type]) == role)
            / army.unit_count
        )

    here = board()
    oda, takeda = ready_for(here, 0, "oda"), ready_for(here, 1, "takeda")
    assert share(oda, "guns") > 1 / 3 and share(takeda, "horse") > 1 / 3
    assert (takeda.general.name, takeda.clans[0].leader) == ("Takeda Katsuyori", "Yamagata Masakage")
    large = board("anegawa", limits=(4000, 4000))
    azai = ready_for(large, 1, "other")
    assert azai.house == "Azai" and why_not(azai, CATALOGUE, large, 1) is None
    assert len({clan.leader for clan in azai.clans}) == len(azai.clans) > 6


def at_terrain():
    return at_selection(ODA, TAKEDA, scenario=scenarios()["nagashino"])


def test_a_player_adds_few_pieces_and_no_second_river():
    assert at_terrain().refusal(0, SelectTerrain(("field", "field"))).code == "pregame.select-between"
    assert at_terrain().refusal(0, SelectTerrain(("river",))).code == "pregame.over-table-cap"
    assert at_terrain().refusal(0, SelectTerrain(("palisade",))).code == "pregame.unknown-terrain"


def test_with_nothing_added_the_plans_come_next():
    assert select(at_terrain(), (), ()).turn == ("plans", (0, 1))


def test_one_who_goes_first_with_nothing_leaves_the_opponent_to_place():
    game = after_table("terrain", 6, own=ODA, rival=TAKEDA, scenario=scenarios()["nagashino"])
    game.do(0, GoFirst(True)).do(0, SelectTerrain(())).do(1, SelectTerrain(("marsh",)))
    assert game.turn == ("piece", (1,))


def test_an_added_piece_cannot_lie_on_a_fixed_one():
    game = select(at_terrain(), ["marsh"], [], *won_by(0)).do(0, RollForPiece("marsh"), 3)
    assert str(game.refusal(0, Place(Ellipse(28, 13, 4, 4))).message).count("Palisade 2") == 1
    assert game.do(0, Place(Ellipse(36, 16, 3, 3)), 1).turn == ("plans", (0, 1))


@pytest.mark.parametrize("real_table", [False, True])
def test_fixed_pieces_give_cover_only_in_their_own_half(real_table):
    here = board(real_table=real_table)
    assert {piece.number for piece, _ in cover.ambush_places(here, 1)} == {9, 10}
    assert [piece.number for piece in cover.woodpecker_pieces(here, 1)] == [9, 10]


@pytest.mark.parametrize("number", range(12))
def test_random_games_keep_the_invariants(number):
    table = (Table(), Table(48, 36), Table(96, 60), Table(61, 37))[number % 4]
    start = terms(HISTORIC[number % 3], number // 6, table=table, real_table=number % 5 == 4)
    assert soak.check_game(start, random.Random(number)).board.step == "over"


@pytest.mark.parametrize("id", HISTORIC)
@pytest.mark.parametrize("real_table", [False, True])
def test_the_computer_plays_either_side_and_leaves_the_ground_alone(id, real_table):
    state, rng = new_pregame(terms(id, real_table=real_table), CATALOGUE), random.Random(id)
    ground = state.board.pieces
    while state.board.step != "battle":
        side = state.board.awaited[0]
        state, _ = PREGAME.apply(
            state, side, computer.choose(PREGAME.view(state, side), rng), RandomDice(rng)
        )
    assert state.board.pieces[: len(ground)] == ground


def test_simulate_gives_the_ground_apart_from_the_players_terrain(capsys):
    assert main(["simulate", "pregame", "--json", "--games", "5", "--scenario", "nagashino"]) == 0
    for game in map(json.loads, capsys.readouterr().out.splitlines()):
        assert (game["scenario"], game["players"][1]["faction"]) == ("nagashino", "takeda")
        assert len(game["ground"]) == 10 and len(game["terrain"]) <= 2
        check_terrain(game["table"], game["terrain"], game["ground"])
