"""What a tap on a name selects, and how long that lasts."""

import re

import pytest

from battles.companion.presenters.selection import selection_of
from battles.companion.rules.marks import SetMark
from tests.battles.rules.fighting import Fight
from tests.battles.test_page import stored
from tests.battles.ways import Battle

HTMX = {"HX-Request": "true"}


def ids_in(fight):
    """Capitals are leaders. a and b are side 0's units, x and y side 1's, and z is destroyed."""
    (a, b, *_), (x, y, z, *_) = fight.board.units_on(0), fight.board.units_on(1)
    fight.do(0, SetMark(z.id, "destroyed", True))
    return {"a": a.id, "b": b.id, "x": x.id, "y": y.id, "z": z.id, "A": fight.id("A"), "?": 999}


@pytest.mark.parametrize(
    ("taps", "left"),
    [
        ("a", "a"),
        ("aa", ""),
        ("ab", "b"),
        ("ax", "ax"),
        ("xa", "xa"),
        ("axby", "axby"),
        ("axba", "xb"),
        ("axbx", "a"),
        ("axA", "A"),
        ("Aa", "a"),
        ("AA", ""),
        ("az", "z"),
        ("za", "a"),
        ("a?", "a"),
    ],
)
def test_a_friend_replaces_a_lone_unit_and_joins_a_fight(rf, taps, left):
    fight, held = Fight().begin(), ()
    ids = ids_in(fight)
    for tap in taps:
        request = rf.get("/", {"selected": " ".join(map(str, held)), "pick": ids[tap]})
        held = selection_of(fight.board, request).ids
    assert held == tuple(ids[each] for each in left)


def test_chips_stay_while_units_join_and_go_with_the_fight(rf):
    fight = Fight().begin()
    ids = ids_in(fight)
    query = {"selected": "{a} {x}".format(**ids), "cover": "light"}
    for more, kept in (
        ({}, True),
        ({"pick": ids["b"]}, True),
        ({"pick": ids["x"]}, False),
        ({"select": ""}, False),
    ):
        assert ("cover" in selection_of(fight.board, rf.get("/", query | more)).options) == kept


def test_a_selection_outlasts_a_mark_and_a_refusal_but_not_the_turn(owner, opponent):
    fight = Fight().given(1, in_maku=False).begin()
    unit = ids_in(fight)["a"]
    battle = Battle(stored(fight, [owner.player, opponent.player, None]), owner, opponent)

    def selected_after(move, tap, **options):
        answer = owner.post(f"{battle.url}?selected={unit}", battle.filled_in(0, move, tap=tap), **options)
        return re.search(r'name="selected" value="(.*?)"', answer.text)[1]

    assert selected_after("mark", f"{unit} shaken on", headers=HTMX) == str(unit)
    assert selected_after("casualties", f"{unit} 1", follow=True) == str(unit)
    assert selected_after("end-turn", "nonsense", headers=HTMX) == str(unit)
    assert selected_after("end-turn", "", headers=HTMX) == ""


@pytest.mark.parametrize("odd", ["\0", "²", "9" * 5000, "1 1 1", "-1 x", "2 10002 1"])
def test_no_selection_breaks_the_page(owner, opponent, odd):
    url = stored(Fight().begin(), [owner.player, opponent.player, None])
    for name in "selected", "select", "pick":
        assert owner.get(url, {name: odd}).status_code == 200


def test_an_answer_draws_only_the_clans_that_have_changed(owner, opponent):
    fight = Fight().begin()
    battle = Battle(stored(fight, [owner.player, opponent.player, None]), owner, opponent)
    held = " ".join(re.findall(r'id="command-\d+" data-keep="(\w+)"', owner.get(battle.url).text))

    def drawn(**headers):
        page = owner.get(battle.url, headers={"Sengoku-Clans": held} | headers).text
        return {int(id) for id in re.findall(r'id="unit-(\d+)"', page)}

    assert drawn(**HTMX) == set()
    assert len(drawn()) == len(fight.board.units)
    battle.do(1, SetMark(fight.units("X")[0].id, "disordered", True))
    assert drawn(**HTMX) == {unit.id for unit in fight.units("X")}
