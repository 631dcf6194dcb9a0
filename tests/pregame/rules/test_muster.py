from dataclasses import replace

import pytest

from armies.rules.army import Clan, Unit
from armies.rules.profiles import profile_of
from core.engine.game import Refused
from pregame.rules.forces import unit_label
from pregame.rules.muster import BringArmy, ChangeTerms
from pregame.rules.shapes import Table
from pregame.rules.terms import Terms
from tests.pregame.rules.playing import CATALOGUE, FACES, IKKO_IKKI, Game, army, at_allocation, bring

# General 40, foot hatamoto 28, three leaders at 40, six yari ashigaru at 29.
POINTS = 362


@pytest.mark.parametrize(("face", "rating"), [(1, 8), (2, 8), (3, 8), (4, 9), (5, 9), (6, 9)])
def test_the_generals_rating(face, rating):
    game = at_allocation(generals=(face, 7 - face))
    assert [force.general_rating for force in game.sides] == [rating, 17 - rating]


@pytest.mark.parametrize(
    ("brought", "koku"),
    [
        *((army(faction), 125) for faction in ("hojo", "toyotomi")),
        *((army(faction), 100) for faction in ("oda", "tokugawa", "takeda", "shimazu", "uesugi")),
        *((army(faction), 100) for faction in ("mori", "imagawa")),
        (army("other", house="Hojo"), 100),
        (IKKO_IKKI, 100),
    ],
)
def test_the_war_chest(brought, koku):
    for face in FACES:
        assert [force.chest for force in at_allocation(brought, chests=(face, 2)).sides] == [face * koku, 200]
        assert at_allocation(None, brought, chests=(2, face)).sides[1].chest == face * koku


def test_r11_every_die_is_in_the_log():
    game = at_allocation(generals=(1, 4), chests=(2, 5))
    logged = [(event.side, die.face) for event in game.events for die in event.dice]
    assert logged == [(0, 1), (1, 4), (0, 2), (1, 5)]


def test_r9_r10_the_open_list_has_no_stratagems_notes_or_limit():
    force = at_allocation(army(stratagems=["ambush"], notes="Hide in the wood", limit=400)).sides[0]
    assert (force.points, force.army.stratagems, force.army.notes, force.army.limit) == (POINTS, (), "", None)


def test_a_line_of_three_units_is_frozen_as_three():
    brought = replace(army(), clans=(Clan(2, "A", 7, (Unit(3, "samurai-yari", 3, ("naginata",)),)),))
    (clan,) = at_allocation(brought).sides[0].army.clans
    assert [(unit.count, unit.options) for unit in clan.units] == [(1, ("naginata",))] * 3
    assert len({clan.id, *(unit.id for unit in clan.units)}) == 4


def test_namesakes_can_be_told_apart():
    def clan(id):
        return Clan(
            id, "Sanada", 7, (Unit(id + 1, "ronin", name="Reds"), Unit(id + 2, "cannon", name="Reds"))
        )

    frozen = at_allocation(replace(army(), clans=(clan(10), clan(20)))).sides[0].army
    assert len({clan.leader for clan in frozen.clans}) == 2
    assert len({unit_label(unit, frozen, CATALOGUE) for unit in frozen.units}) == 5


def test_each_seat_has_its_own_limit_and_equal_is_legal():
    game = Game(limits=(POINTS - 1, POINTS))
    assert game.refusal(0, bring(army())).message.params["reason"].params["limit"] == 361
    assert game.do(1, bring(army())).turn == ("muster", (0,))


def test_stratagems_count_towards_the_limit():
    brought = bring(army(stratagems=["guides"]))
    game = Game(limits=(POINTS + 24, POINTS + 25))
    assert game.refusal(0, brought).part == "army"
    assert game.do(1, brought).turn == ("muster", (0,))


@pytest.mark.parametrize(
    ("brought", "reason"),
    [
        (army(clans=[["ronin"] * 3]), "illegal"),
        (army(limit=POINTS - 1), "illegal"),
        (army("rome"), "unknown-faction"),
        (army(clans=[["tank"]]), "unknown-unit"),
        (army(stratagems=["bluff"]), "unknown-stratagem"),
        (replace(army(), clans=(Clan(2, "A", 9, (Unit(3, "ronin"),)),)), "unknown-leader"),
        (replace(army(), clans=(Clan(2, "A", 8, (Unit(3, "ronin", 1, ("wings",)),)),)), "unknown-option"),
    ],
)
def test_a_list_that_cannot_be_played(brought, reason):
    assert Game().refusal(0, bring(brought)).message.params["reason"].code == f"pregame.{reason}"


def test_a_list_from_another_catalogue_is_refused():
    other = CATALOGUE.model_validate(CATALOGUE.model_dump() | {"general_points": 0})
    assert (
        Game().refusal(0, BringArmy(army(), other)).message.params["reason"].code == "pregame.other-catalogue"
    )


def test_r10a_a_list_must_be_legal_by_the_games_house_rules():
    few = army("ikko-ikki", [["peasants", "peasants-teppo"]], house_rules=("peasants-either",))
    assert Game().refusal(0, bring(few)).message.params["reason"].code == "pregame.illegal-here"
    assert Game(house_rules=("peasants-either",)).do(0, bring(few)).turn == ("muster", (1,))


@pytest.mark.parametrize(
    ("optional_in_list", "optional_in_game", "has_it"),
    [(False, False, True), (False, True, True), (True, False, True), (True, True, False)],
)
def test_r10a_first_fire_is_kept_and_paid_for(optional_in_list, optional_in_game, has_it):
    rule = ("first-fire-optional",)
    brought = army("tokugawa", [["ashigaru-teppo"]], house_rules=rule * optional_in_list)
    force = at_allocation(brought, house_rules=rule * optional_in_game).sides[0]
    assert ("First Fire" in profile_of(force.army.units[-1], force.army, CATALOGUE).special) == has_it
    assert force.points == 40 + 28 + 40 + 27 + has_it


def test_a_list_may_be_swapped_until_both_are_in():
    game = Game().do(0, bring(army("oda"))).do(0, bring(army("mori"))).do(1, bring(army()), 1, 1, 1, 1)
    assert game.sides[0].army.faction == "mori"
    assert game.refusal(0, bring(army("oda"))).code == "engine.not-now"


def test_r10a_new_terms_send_both_lists_back_and_the_same_terms_do_not():
    game = Game().do(1, bring(army()))
    assert game.do(0, ChangeTerms(Terms())).turn == ("muster", (0,))
    assert game.do(0, ChangeTerms(Terms(limits=(500, 500)))).turn == ("muster", (0, 1))
    assert game.state.secrets[1].army is None


def test_only_the_host_sets_terms_and_only_before_the_first_die():
    change = ChangeTerms(Terms(house_rules=("steps-of-25",)))
    assert Game().refusal(1, change).code == "engine.not-now"
    assert at_allocation().refusal(0, change).code == "engine.not-now"


def test_the_usual_table():
    assert Game().board.terms.table == Table(72, 48)


@pytest.mark.parametrize(
    ("terms", "part"),
    [
        *(({"limits": (bad, 800)}, "limit") for bad in (0, -1, 99.5, 800.0, True, float("nan"), 10**30)),
        ({"limits": (800, 0)}, "other_limit"),
        *(({"table": Table(bad, 24)}, "width") for bad in (35, 241, 72.0)),
        *(({"table": Table(240, bad)}, "depth") for bad in (23, 121)),
        ({"table": Table(48, 49)}, "depth"),
        ({"house_rules": ("no-dice",)}, "house_rules"),
        ({"house_rules": ("owner-picks-delay", "trickster-picks-delay")}, "house_rules"),
    ],
)
def test_bad_terms(terms, part):
    assert Game().refusal(0, ChangeTerms(Terms(**terms))).part == part
    with pytest.raises(Refused):
        Game(**terms)
