"""A club's own figures of combat: the editor, its files, its pop-ups and its battles."""

import random
from dataclasses import replace

import pytest

from armies.formats import read_list, write_json
from armies.models import ArmyList
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.combat.figures import STANDARD
from armies.rules.combat.sheet import TOPICS, flattened
from armies.starters import starters
from battles.companion.rules.forces import TypedCommand
from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import BringList, TypeForce, new_battle
from battles.companion.rules.state import Terms
from core.engine import services
from core.engine.dice import RandomDice
from pregame.rules.state import view as pregame_view
from tests.battles.soak import random_pregame

TAKEDA = starters()["takeda"]
CLUB = Catalogue.model_validate(
    standard_catalogue().model_dump()
    | {"name": "Club", "figures": STANDARD.model_dump() | {"tough_re_rolls": 2}}
)


def test_the_editor_shows_every_figure_and_an_untouched_save_changes_nothing(keeper):
    page, before = keeper.client.get(keeper.url + "figures/"), keeper.catalogue
    assert all(page.text.count(f'name="{name}"') == 1 for name in flattened(STANDARD))
    assert keeper.save("figures/").fingerprint == before.fingerprint
    assert "figures" not in keeper.club.newest.content
    assert len(TOPICS) == page.text.count('<section class="card">')


def test_changes_make_a_version_that_lists_them(keeper):
    figures = keeper.save(
        "figures/", bow_range=20, save_cannon=-3, row_3_horse="holds", blunder_6="back"
    ).figures
    assert (figures.bow_range, figures.save_cannon, figures.break_table[2].horse) == (20, -3, "holds")
    assert [str(each) for each in keeper.club.editions.first().change_labels] == [
        "Range of a bow: 20″, not 18″.",
        "To save against cannon †: −3, not −2.",
        "Blunder on a 6: one move back, not charges the nearest.",
        "Horse in melee, row 3 of the break table: holds, not retires.",
    ]
    assert "Standard: 18″" in keeper.client.get(keeper.url + "figures/").text
    assert keeper.save(name="Renamed").figures == figures


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"hit_on": 7}, "Pick one of those offered."),
        ({"order_step": 0}, "Enter 1 or more."),
        ({"two_moves": 3}, "Three moves must need a better roll than two."),
        ({"row_2_score": 4}, "scores must rise"),
    ],
)
def test_a_figure_that_makes_no_sense_is_refused(keeper, fields, why):
    response = keeper.tab("figures/")(**fields)
    assert response.status_code == 422 and why in response.text
    assert keeper.catalogue.version == 1


def test_changes_from_two_tabs_merge(keeper):
    late = keeper.tab("figures/")
    keeper.save("figures/", hit_on=3)
    late(horse_move=12)
    assert (keeper.catalogue.figures.hit_on, keeper.catalogue.figures.horse_move) == (3, 12)


def test_a_file_carries_them():
    assert read_list(write_json(TAKEDA, CLUB)).catalogue == CLUB


def test_pop_ups_and_cards_give_the_catalogues_numbers(keeper):
    ours, usual = "Re-rolls 2 misses in each round of melee.", "Re-rolls 1 miss in each round of melee."
    url = ArmyList.create(keeper.club.keeper, TAKEDA, CLUB).get_absolute_url()
    state, _ = mustered(BringList(TAKEDA, CLUB), BringList(TAKEDA, CLUB))
    game = services.start(BATTLE, state, [keeper.club.keeper, None, None])
    for path in url, url + "print/?show=both", f"/games/{game.pk}/":
        text = keeper.client.get(path).text
        assert ours in text and usual not in text, path
    rules = keeper.client.get("/rules/").text
    assert usual in rules and "the rulebook decides</b>" in rules and "To save in light cover †" in rules


def mustered(*brought):
    state = new_battle(Terms(), alone=False)
    for side, action in enumerate(brought):
        assert state.board.terms.figures is None
        state, events = BATTLE.apply(state, side, action, RandomDice(random.Random(1)))
    return BATTLE.load(BATTLE.dump(state), BATTLE.format), [str(e.message) for e in events if e.side is None]


def test_a_battle_takes_the_hosts_figures_or_else_the_guests():
    club, usual = BringList(TAKEDA, CLUB), BringList(TAKEDA, standard_catalogue())
    typed = TypeForce("Oda", (TypedCommand("Nobunaga"), TypedCommand("Shibata")))
    told = "This battle is fought by a club's figures. Tough Fighters: misses re-rolled: 2, not 1."
    for brought, re_rolls in ((club, usual), 2), ((usual, club), 1), ((typed, club), 2), ((typed, typed), 1):
        state, lines = mustered(*brought)
        assert state.board.terms.figures.tough_re_rolls == re_rolls
        assert (told in lines) == (re_rolls == 2)


def test_a_battle_takes_its_pregames_figures():
    before = random_pregame(1)
    before = replace(before, board=replace(before.board, catalogue=CLUB))
    assert battle_after([pregame_view(before, side) for side in (0, 1)]).board.figures == CLUB.figures
