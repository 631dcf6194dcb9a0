"""A maku is 4″ by 3″, and stands on dry ground."""

import re

import pytest

from pregame.rules.computer.planning import maku_spot
from pregame.rules.deployment import SetMaku
from pregame.rules.shapes import River
from tests.pregame.rules.playing import at_plans, seal_plans
from tests.pregame.table_talk import Match


def beside(*points):
    return seal_plans(at_plans(terrain=[("river", River(points))]))


@pytest.mark.parametrize(("seat", "off", "on"), [(0, 1.4, 1.5), (1, 46.6, 46.5)])
def test_none_of_it_hangs_off_the_table(seat, off, on):
    game = seal_plans(at_plans())
    assert "1.5″ to 12″ from your edge" in str(game.refusal(seat, SetMaku((36, off))))
    assert game.do(seat, SetMaku((36, on))).sides[seat].maku == (36, on)


def test_it_may_touch_the_bank_but_not_stand_in_the_river_unless_that_fills_the_zone():
    # The bank is 1.5″ from the river's middle, and the maku's side 2″ from its own.
    game = beside((36, 0), (36, 48))
    for x in 36, 39.4:
        assert "river" in str(game.refusal(0, SetMaku((x, 6))))
    assert abs(maku_spot(game.board, 0)[0] - 36) >= 3.5
    assert game.do(0, SetMaku((39.5, 6))).sides[0].maku == (39.5, 6)

    game = beside((0, 2), (70, 2), (2, 7), (70, 11), (0, 12))
    assert game.do(0, SetMaku(maku_spot(game.board, 0))).turn == ("maku", (1,))


def test_the_saved_image_gives_each_maku_its_own_colour(match, owner):
    svg = owner.get(f"{match.run_to('battle').url}table.svg").content.decode()
    near, far, *in_the_key = re.findall(r'stroke="(#\w+)" stroke-width=".7"', svg)
    assert near != far
    assert in_the_key == [near, far]


def test_on_the_real_table_the_reply_says_whether_the_piece_was_moved(owner, opponent, dice):
    match = Match(owner, opponent, dice, scenery="real").run_to("placement")
    match.play(0, "place", [5])
    buttons = re.findall(r"<button[^>]*>([^<]*)</button>", opponent.get(match.url).text)
    assert {"I have moved it", "Leave it"} <= set(buttons)
    assert "Done" not in buttons
