from collections import Counter

import pytest

from battles.banzai.rules import figures, leaders, placing, troops
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import Clash, Force, Leader
from battles.banzai.rules.river import Reach
from battles.banzai.rules.tables import term
from battles.banzai.rules.terrain import Terrain, Tile
from battles.banzai.rules.troops import Entry, Unit
from core.engine.game import Refused
from core.text.messages import Message
from tests.battles.banzai.given import army, clash, rolling


def converted(*cards):
    """The types that come of (side, section, shown), beside archers in each side's centre."""
    base = [(side, "centre", "green archers") for side in (0, 1)]
    with rolling() as context:
        made = troops.convert([Entry(*card, Hex(9, 1)) for card in (*cards, *base)], context)
    return [unit.type for unit in made.units if unit.type != "archers" or unit.section != "centre"], made


@pytest.mark.parametrize(("faces", "decks"), [((1, 2), "AA"), ((3, 4), "BB"), ((5, 6), "CC"), ((6, 1), "CA")])
def test_a_d6_picks_each_deck(faces, decks):
    with rolling(*faces) as context:
        assert troops.roll_decks(context) == tuple(decks)
    assert [event.message.params["deck"].code for event in context.events] == [
        "banzai.pennant-deck",
        "banzai.standard-deck",
    ]


@pytest.mark.parametrize(
    ("side", "shown", "types"),
    [
        (0, "red infantry", ["naginata"] * 2),
        (1, "red mercenary", ["naginata"]),
        (0, "red cavalry", ["cavalry"] * 2),
        (1, "blue infantry", ["spears"] * 5),
        (0, "green infantry", ["gunners"] * 2),
        (1, "green infantry", []),
        (1, "green mercenary crossbows", ["gunners"] * 2),
        (0, "green archers", ["archers"] * 3),
        (0, "anything else", []),
    ],
)
def test_cards_convert_up_to_their_caps(side, shown, types):
    assert converted(*[(side, "left", shown)] * 6)[0] == types


def test_r87_units_over_a_cap_are_dropped_in_the_order_entered():
    _, made = converted(*((0, section, "red cavalry") for section in ("right", "left", "centre")))
    assert [unit.section for unit in made.units if unit.type == "cavalry"] == ["right", "left"]
    assert made.left_out == (
        Message(
            "banzai.troops.over-cap", army="Oda", shown=term("red cavalry"), section=term("centre"), most=2
        ),
    )


def test_r87c_a_flank_of_one_unit_a_side_takes_one_other_mercenary():
    lone = [(0, "left", "red infantry"), (1, "left", "red infantry")]
    horse, crossbows = (0, "left", "mercenary cavalry"), (0, "left", "green mercenary crossbows")
    assert converted(horse, crossbows, *lone)[0] == ["cavalry", "naginata", "naginata"]
    assert converted(crossbows, (1, "left", "blue mercenary infantry"), *lone)[0][:2] == ["gunners", "spears"]
    for side in (0, 1):
        assert "cavalry" not in converted(horse, *lone, (side, "left", "blue infantry"))[0]
    assert converted((0, "centre", "mercenary cavalry"), (1, "left", "green infantry"))[0] == []
    assert converted(horse, *[(0, "right", "red cavalry")] * 2)[0] == ["cavalry"] * 2


@pytest.mark.parametrize("at", [Hex(9, 1), None])
def test_cards_that_leave_a_side_no_troops_are_refused_before_any_roll(at):
    with pytest.raises(Refused) as refusal, rolling() as context:
        troops.convert([Entry(0, "left", "red cavalry", at)], context)
    assert refusal.value.message == Message("banzai.no-troops", army="Anti-Oda")


def test_r87_we_deal_three_units_a_section_on_odd_and_four_on_even():
    with rolling(*[2, *[1] * 8] * 3, *[1, *[1] * 6] * 3) as context:
        units = troops.deal(context).units
    assert Counter(u.type for u in units if u.side == 0) == Counter(
        naginata=3, cavalry=2, spears=5, gunners=2
    )
    assert [unit.falls_on for unit in units[12:16]] == [(1, 1), (1, 2), (1, 3), (1, 5)]


def ground(river=(), ravines=(), forests=()):
    land = [Tile("ravine", Hex(*at)) for at in ravines] + [Tile("forest", Hex(*at)) for at in forests]
    return Terrain(7, tuple(Reach("river ford", Hex(*at), 0, 0) for at in river), tuple(land))


def placed(hexes, terrain, *faces, side=0, dealt=False):
    with rolling(*faces) as context:
        return placing.place(
            [Unit(side, "left", "spears", Hex(*at), dealt) for at in hexes], terrain, context
        )


@pytest.mark.parametrize(
    ("side", "row", "face", "at"),
    [(0, 9, 2, (8, 1)), (0, 9, 3, (10, 1)), (1, 3, 6, (4, 1)), (1, 3, 1, (2, 1))],
)
def test_a_unit_on_the_river_goes_in_front_on_even_and_behind_on_odd(side, row, face, at):
    assert placed([(row, 2)], ground([(row, 1), (row, 2), (row, 3)]), face, side=side) == (at,)


def test_r87a_with_one_way_off_the_river_there_is_no_roll():
    assert placed([(11, 2)], ground([(11, 1), (11, 2), (11, 3)])) == ((10, 1),)


def test_r87b_a_unit_on_a_taken_or_impassable_hex_goes_to_the_nearest_free_one():
    assert placed([(9, 2)], ground(forests=[(9, 2)])) == ((9, 2),)
    assert placed([(9, 2)], ground(ravines=[(9, 2)])) == ((10, 1),)
    assert placed([(9, 2), (9, 2), (10, 1)], ground()) == ((9, 2), (10, 2), (10, 1))


def test_r87b_a_dealt_unit_keeps_to_the_nearest_four_rows():
    assert placed([(8, 2)], ground([(8, 1), (8, 2), (8, 3)]), dealt=True) == ((9, 2),)


def removed(terms, units, *faces):
    with rolling(*faces) as context:
        return figures.remove(terms, units, context)


def test_the_side_with_fewer_counters_removes_the_difference_evenly():
    units = army("spears", "cavalry") + army("spears", side=1)
    assert removed(clash(4, 8), units) == (2, 2, 0)
    assert removed(clash(6, 4), units) == (0, 0, 2)
    assert removed(clash(4, 4), units) == (0, 0, 0)


@pytest.mark.parametrize("face", range(1, 6))
def test_a_d6_picks_the_type_to_check_and_an_odd_d6_takes_a_figure(face):
    units = army("cavalry", "gunners", "archers", "spears", "naginata")
    assert removed(clash(4, 5), units, 6, face, 4, face, 3) == tuple(int(n == face) for n in range(1, 6))


def test_r81_a_unit_already_hit_is_skipped_and_it_stops_when_the_number_is_met():
    assert removed(clash(6, 12), army(*["spears"] * 4), 1, 4, 1, 2, 2, 2, 4, 2, 5) == (2, 1, 2, 1)


def test_r81_a_unit_keeps_one_figure():
    assert removed(clash(9, 18), army("spears", "archers")) == (3, 3)
    assert removed(clash(9, 18, figures=2), army("spears", "archers")) == (1, 1)


def posted(ranks, units, *faces):
    """For each leader (D a daimyo, s a samurai) by his place in the list: his hex, his unit, or None."""
    listed = [Leader(str(n), rank == "D") for n, rank in enumerate(ranks)]
    with rolling(*faces) as context:
        posts = leaders.post_all(clash(leaders=listed), units, context)
    return [post.named_hex or post.unit for post in sorted(posts, key=lambda post: post.leader.name)]


@pytest.mark.parametrize(("face", "unit"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_r88_a_samurai_rolls_for_his_type(face, unit):
    assert posted("s", army("cavalry", "spears", "naginata"), face) == [unit]


def test_after_one_joins_cavalry_odd_is_naginata_and_even_spears():
    assert posted("sss", army("cavalry", "cavalry", "spears", "naginata"), 1, 2, 6, 1) == [1, 2, 3]


@pytest.mark.parametrize(("face", "unit"), [(5, 4), (6, 5)])
def test_after_three_join_naginata_odd_is_cavalry_and_even_spears(face, unit):
    units = army(*["naginata"] * 4, "cavalry", "spears")
    assert posted("ssss", units, 5, 1, 5, 1, 5, 1, face) == [0, 1, 2, unit]


def test_r89_an_absent_or_full_type_is_rolled_again_and_with_none_open_he_sits_out():
    assert posted("sss", army("spears", "naginata", "archers"), 1, 3, 4, 5) == [0, 1, None]


@pytest.mark.parametrize(("face", "unit", "others"), [(3, 0, (3, 1)), (4, 1, (2, 1))])
def test_r89_a_second_daimyo_is_one_of_the_four_and_r89a_goes_first(face, unit, others):
    units = army("naginata", "cavalry", *["spears"] * 5)
    assert posted("ssssDD", units, 12, face, *others * 3) == [2, 3, 4, None, (11, 12), unit]


def test_r89a_a_leader_with_no_unit_to_join_leaves_his_place_to_the_next():
    units = army(*["spears"] * 5)
    assert posted("DDsssss", units, 12, *(3, 1) * 4) == [(11, 12), None, 0, 1, 2, 3, None]


def test_r82a_a_daimyo_is_on_his_own_edge_and_r88a_moves_next_to_a_taken_hex():
    with rolling(5) as context:
        terms = Clash((Force(4), Force(4, (Leader("Shingen", True),))))
        (post,) = leaders.post_all(terms, [], context)
    taken = [(1, 5), (1, 4), (1, 6)]
    assert [leaders.daimyo_hex(post, taken[:n]) for n in range(4)] == [(1, 5), (1, 4), (1, 6), (2, 4)]
