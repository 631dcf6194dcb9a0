"""Each face of the tables, and the choices that follow. Shinobi and terrain show later, in their steps."""

import pytest

from armies.rules.profiles import profile_of
from pregame.rules.dirty_tricks import DelayClan, SendToGarrison
from pregame.rules.logistics import FreeUnit, TakeFreeUnits, free_types
from pregame.rules.ninja import PickVictims
from pregame.rules.tables import RollTables
from tests.pregame.rules.playing import CATALOGUE, IKKO_IKKI, after_bids, after_table, army

NOTHING_TO_CHOOSE = ("selection", (0, 1))
ASHIGARU = {
    "ashigaru-yari",
    "ashigaru-teppo",
    "ashigaru-teppo-skirmishers",
    "ashigaru-yumi",
    "ashigaru-yumi-skirmishers",
}
either_side = pytest.mark.parametrize("side", [0, 1])


def sizes(game, side):
    return [len(clan.units) for clan in game.sides[side].army.clans]


def ratings(game, side):
    return [clan.rating for clan in game.sides[side].army.clans]


@pytest.mark.parametrize(
    ("face", "effect"), [(1, None), (2, None), (3, None), (4, "hold-back"), (5, "hold-back"), (6, "defect")]
)
def test_subversion(face, effect):
    game = after_table("subversion", face)
    assert [force.result("subversion").effect for force in game.sides] == [effect, None]


@pytest.mark.parametrize(
    ("faces", "re_rolls"), [([1], 0), ([2], 0), ([3], 0), ([4, 3], 3), ([5, 6], 6), ([6, 2, 5], 7)]
)
def test_weapons(faces, re_rolls):
    assert [force.re_rolls for force in after_table("weapons", *faces).sides] == [re_rolls, 0]


@pytest.mark.parametrize(("area", "highest"), [("logistics", 1), ("dirty-tricks", 3), ("ninja", 4)])
def test_the_faces_that_give_nothing(area, highest):
    for face in range(1, highest + 1):
        game = after_table(area, face)
        assert game.turn == NOTHING_TO_CHOOSE
        assert (sizes(game, 0), sizes(game, 1), ratings(game, 1)) == ([2, 2, 2], [2, 2, 2], [8, 8, 8])


@either_side
@pytest.mark.parametrize(("face", "won"), [(2, 1), (3, 1), (4, 1), (5, 1), (6, 2)])
def test_logistics_r14_free_units_join_the_chosen_clan_and_cost_nothing(side, face, won):
    game = after_table("logistics", face, side=side)
    free = FreeUnit("ashigaru-yumi", game.clan(side, "B").id)
    assert game.refusal(side, TakeFreeUnits((free,) * (won + 1))).code == "pregame.too-many-free-units"
    force = game.do(side, TakeFreeUnits((free,) * won)).sides[side]
    assert (sizes(game, side), sizes(game, 1 - side)) == ([2, 2 + won, 2], [2, 2, 2])
    assert [(unit.type, unit.options) for unit in game.clan(side, "B").units[2:]] == [(free.type, ())] * won
    assert force.points == game.sides[1 - side].points
    assert len({each.id for each in (*force.army.units, *force.army.clans)}) == 7 + won + 3


@pytest.mark.parametrize("taken", [0, 1])
def test_r14_free_units_may_be_declined(taken):
    game = after_table("logistics", 6)
    game.do(0, TakeFreeUnits((FreeUnit("ashigaru-yari", game.clan(0, "A").id),) * taken))
    assert (sizes(game, 0), game.turn) == ([2 + taken, 2, 2], NOTHING_TO_CHOOSE)


@pytest.mark.parametrize(
    ("own", "types"), [(army(), ASHIGARU), (IKKO_IKKI, ASHIGARU | {"peasants", "peasants-teppo"})]
)
def test_r14_a_free_unit_is_ashigaru_or_peasants_that_the_faction_may_field(own, types):
    game = after_table("logistics", 2, own=own)
    assert {unit.id for unit in free_types(game.board, 0)} == types
    for other in {*CATALOGUE.unit, "tank"} - types:
        assert game.refusal(0, TakeFreeUnits((FreeUnit(other, game.clan(0, "A").id),))).part == "type0"


@pytest.mark.parametrize("clan", [0, 1, -1, 99])
def test_r14_a_free_unit_needs_a_clan(clan):
    action = TakeFreeUnits((FreeUnit("ashigaru-yari", clan),))
    assert after_table("logistics", 2).refusal(0, action).part == "clan0"


@pytest.mark.parametrize(("house_rules", "special"), [((), ("First Fire",)), (("first-fire-optional",), ())])
def test_r14_r14a_free_tokugawa_teppo(house_rules, special):
    game = after_table("logistics", 2, own=army("tokugawa"), house_rules=house_rules)
    frozen = game.do(0, TakeFreeUnits((FreeUnit("ashigaru-teppo", game.clan(0, "C").id),))).sides[0].army
    assert profile_of(frozen.units[-1], frozen, CATALOGUE).special == special


@either_side
@pytest.mark.parametrize("face", [4, 5])
def test_dirty_tricks_the_victim_picks_a_unit_for_garrison(side, face):
    game, victim = after_table("dirty-tricks", face, side=side), 1 - side
    assert game.turn == ("garrison", (victim,))
    unit = game.clan(victim, "B").units[1]
    game.do(victim, SendToGarrison(unit.id))
    assert (sizes(game, victim), sizes(game, side)) == ([2, 1, 2], [2, 2, 2])
    assert game.sides[victim].garrison == unit
    assert unit not in game.sides[victim].army.units


def test_garrison_never_takes_the_hatamoto_or_a_clan():
    game = after_table("dirty-tricks", 4)
    ids = (game.sides[1].army.general.units[0].id, game.clan(1, "A").id, 99)
    assert {game.refusal(1, SendToGarrison(id)).part for id in ids} == {"unit"}


@pytest.mark.parametrize("face", [4, 6])
def test_r17_the_last_unit_never_goes_to_garrison(face):
    game = after_table("dirty-tricks", face, rival=army(clans=[1]))
    assert (game.turn, sizes(game, 1), game.sides[1].delayed_clan) == (NOTHING_TO_CHOOSE, [1], None)


def test_r17_restrictions_are_not_checked_again():
    game = after_table("dirty-tricks", 4, rival=IKKO_IKKI)
    game.do(1, SendToGarrison(game.clan(1, "A").units[0].id))
    assert (sizes(game, 1), game.turn) == ([1, 2], NOTHING_TO_CHOOSE)


def test_r17a_an_emptied_clan_keeps_its_leader():
    game = after_table("dirty-tricks", 4, rival=army(clans=[1, 1]))
    assert sizes(game.do(1, SendToGarrison(game.clan(1, "A").units[0].id)), 1) == [0, 1]


@either_side
@pytest.mark.parametrize(("lot", "leader"), [(1, "A"), (2, "B"), (3, "C")])
def test_dirty_tricks_r16_a_clan_is_delayed_by_lot(side, lot, leader):
    game = after_table("dirty-tricks", 6, lot, side=side)
    assert game.sides[1 - side].delayed_clan == game.clan(1 - side, leader).id
    assert (game.sides[side].delayed_clan, game.turn) == (None, NOTHING_TO_CHOOSE)
    assert [die.sides for event in game.events if event.kind == "delay" for die in event.dice] == [3]


@pytest.mark.parametrize(("rule", "picker"), [("owner-picks-delay", 1), ("trickster-picks-delay", 0)])
def test_r16_options_a_player_picks_the_delayed_clan(rule, picker):
    game = after_table("dirty-tricks", 6, house_rules=(rule,))
    assert game.turn == ("delay", (picker,))
    assert game.refusal(picker, DelayClan(99)).part == "clan"
    clan = game.clan(1, "C").id
    assert [force.delayed_clan for force in game.do(picker, DelayClan(clan)).sides] == [None, clan]


@pytest.mark.parametrize("house_rules", [(), ("owner-picks-delay",), ("trickster-picks-delay",)])
def test_r16_an_army_of_one_clan_loses_a_unit_instead(house_rules):
    game = after_table("dirty-tricks", 6, rival=army(clans=[2]), house_rules=house_rules)
    assert (sizes(game, 1), game.sides[1].delayed_clan, game.turn) == ([1], None, NOTHING_TO_CHOOSE)


@either_side
@pytest.mark.parametrize(("face", "leaders", "after"), [(5, "B", [8, 7, 8]), (6, "CA", [7, 8, 7])])
def test_ninja_r15_the_owner_picks_the_victims(side, face, leaders, after):
    game = after_table("ninja", face, side=side)
    game.do(side, PickVictims(tuple(game.clan(1 - side, leader).id for leader in leaders)))
    assert (ratings(game, 1 - side), ratings(game, side)) == (after, [8, 8, 8])
    assert game.sides[1 - side].general_rating == 8


def test_r15_victims_are_different_clan_leaders():
    game = after_table("ninja", 6)
    a, b, c = (game.clan(1, leader).id for leader in "ABC")
    bad = [(), (a,), (a, a), (a, b, c), (a, b, b), (a, 0), (a, 99)]
    assert {game.refusal(0, PickVictims(clans)).part for clans in bad} == {"clans"}


@pytest.mark.parametrize(("face", "clans", "after"), [(5, [2], [7]), (6, [2], [7]), (6, [2, 2], [7, 7])])
def test_r15_with_no_clan_to_spare_there_is_no_choice(face, clans, after):
    game = after_table("ninja", face, rival=army(clans=clans))
    assert (ratings(game, 1), game.turn) == (after, NOTHING_TO_CHOOSE)


def test_logistics_comes_before_dirty_tricks_and_that_before_ninja():
    game = after_bids({"ninja": 100, "dirty-tricks": 100}, {"logistics": 100}, None, army(clans=[1, 1]))
    game.do(0, RollTables(), 5, 4).do(1, RollTables(), 2)
    assert game.turn == ("logistics", (1,))
    game.do(1, TakeFreeUnits((FreeUnit("ashigaru-yumi", game.clan(1, "A").id),)))
    assert game.turn == ("garrison", (1,))
    game.do(1, SendToGarrison(game.clan(1, "A").units[-1].id))
    assert (game.turn, game.sides[1].garrison.type) == (("ninja", (0,)), "ashigaru-yumi")


def test_r17_a_free_unit_means_that_the_only_bought_one_is_not_the_last():
    game = after_bids({"dirty-tricks": 100}, {"logistics": 100}, None, army(clans=[1]))
    game.do(0, RollTables(), 4).do(1, RollTables(), 2)
    game.do(1, TakeFreeUnits((FreeUnit("ashigaru-yumi", game.clan(1, "A").id),)))
    assert game.turn == ("garrison", (1,))
