"""The odds on the page, against the rules' tables written out face by face."""

import itertools
from fractions import Fraction

import pytest

from pregame.presenters.odds import mixed, odds_of
from pregame.rules import odds
from pregame.rules.figures import AREAS
from tests.pregame.table_talk import Match

D6 = range(1, 7)
# 0 is nothing, 1 the lesser result and 2 the greater.
TABLES = {
    "shinobi": "001112",
    "logistics": "011112",
    "subversion": "000112",
    "weapons": "000112",
    "ninja": "000012",
    "dirty-tricks": "000112",
    "terrain": "011111",
}


@pytest.mark.parametrize(("area", "faces"), TABLES.items())
def test_each_result_has_the_chance_that_its_faces_give_it(area, faces):
    shown = odds_of(area, ())
    assert shown.chance == f"{6 - faces.count('0')} in 6"
    assert [chance for *_, chance in shown.rows] == [f"{faces.count(n)} in 6" for n in sorted(set(faces))]


def test_the_averages():
    re_rolls = [sum(dice[: int(result)]) for result, *dice in itertools.product(TABLES["weapons"], D6, D6)]
    assert odds.average_amount(AREAS["weapons"]) == Fraction(sum(re_rolls), 216) == Fraction(7, 3)
    weapons = odds_of("weapons", ())
    assert [result.params["average"] for _, result, _ in weapons.rows[1:]] == ["3½", "7"]
    notes = [odds_of(area, ()).notes[0].params for area in ("weapons", "logistics", "ninja")]
    assert [(each["average"], each["count"]) for each in notes] == [("2⅓", 3), ("1", 1), ("½", 1)]
    assert mixed(Fraction(7, 12)) == "7/12"


def test_a_bribe_must_also_pass_the_check_in_the_battle():
    acts = [result for result, check in itertools.product(TABLES["subversion"], D6) if check >= 5]
    assert (acts.count("1"), acts.count("2")) == (36 / 9, 36 / 18)
    check, in_all = odds_of("subversion", ()).notes
    assert check.params == {"low": 5, "high": 6, "chance": "2 in 6"}
    assert in_all.params == {"acts": "1 in 6", "holds": "1 in 9", "defects": "1 in 18"}


@pytest.mark.parametrize(("house_rules", "terrain"), [([], "5 in 6"), (["bid-goes-first"], "Certain")])
def test_the_odds_are_beside_the_bids_and_the_choice_of_three(owner, opponent, dice, house_rules, terrain):
    match = Match(owner, opponent, dice, house_rules=house_rules).run_to("allocation")
    page = owner.get(match.url).content.decode()
    assert f"{terrain}: place first" in page and "4 in 6: deploy second" in page
    match.play(0, "bids", ninja=100, weapons=100, shinobi=100, subversion=100)
    match.play(1, "bids")
    page = owner.get(match.url).content.decode()
    assert "Ninja <small>2 in 6:" in page and "defects 1 in 18" in page and "averages 1 free unit" not in page
