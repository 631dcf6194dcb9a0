"""Bad input gets a clear message beside its field, changes nothing, and is still there to be corrected."""

import pytest

from tests.pregame.table_talk import errors_in

FOREST = {"x": 20, "y": 18, "width": 10, "height": 8, "angle": 0}


@pytest.mark.parametrize(
    ("step", "move", "fields", "field", "words"),
    [
        ("allocation", "bids", {"ninja": "99", "weapons": "150"}, "ninja", "at least 100 koku"),
        ("allocation", "bids", {"dirty-tricks": "-100"}, "dirty-tricks", "cannot be negative"),
        ("allocation", "bids", {"ninja": "100.5"}, "ninja", "whole number"),
        ("allocation", "bids", {"ninja": "many"}, "ninja", "whole number"),
        ("allocation", "bids", {"ninja": "300", "weapons": "301"}, "", "1 more than your chest"),
        ("selection", "selection", {"forest": "4"}, "forest", "at most 3 forests"),
        ("selection", "selection", {"forest": "1"}, "", "2 to 5 pieces"),
        ("selection", "selection", {"forest": "3", "field": "3"}, "", "2 to 5 pieces"),
        ("placement", "place", FOREST | {"x": "NaN"}, "x", "number of inches"),
        ("placement", "place", FOREST | {"y": "1e999"}, "y", "number of inches"),
        ("placement", "place", FOREST | {"width": "12.5"}, "width", "2″ to 12″"),
        ("placement", "place", FOREST | {"y": "11"}, "", "1″ too near"),
        ("placement", "place", FOREST | {"y": "25"}, "", "in the other half"),
        ("maku", "maku", {"x": "25", "y": "6"}, "", "26″ to 46″"),
        ("battle", "report", {"winner": "0", "lost0": "16", "lost1": "0"}, "lost0", "0 to 15 units"),
    ],
)
def test_a_refusal_is_explained(match, step, move, fields, field, words):
    before = match.run_to(step).game.state
    page = match.post(0, move, **fields)
    assert page.status_code == 422
    assert words in errors_in(page)[field]
    for name, typed in fields.items():
        assert f'name="{name}" value="{typed}"' in page.text
    assert match.game.state == before


def test_acting_out_of_turn(match):
    before = match.run_to("placement").game.state
    assert "not yours to make" in errors_in(match.post(1, "place", **FOREST))[""]
    assert match.game.state == before


def test_a_comma_serves_as_a_decimal_point(match):
    match.run_to("placement").play(0, "place", [1], **FOREST | {"x": " 20,5 "})
    assert match.board.pieces[0].final.x == 20.5


def test_positions_are_read_from_the_players_own_side(match):
    board = match.run_to("battle").board
    assert board.pieces[1].final.centre == (72 - 50, 48 - 2)
    assert board.sides[1].maku == (72 - 30, 48 - 4)


def test_judging_a_position_does_not_place_it(match, owner):
    before = match.run_to("placement").game.state
    judge = match.url + "judge/"
    assert "That is legal" in owner.post(judge, match.filled_in("place", **FOREST)).text
    assert "too near" in owner.post(judge, match.filled_in("place", **FOREST | {"x": 12})).text
    assert "number of inches" in owner.post(judge, match.filled_in("place", **FOREST | {"x": "nan"})).text
    assert match.game.state == before


def test_a_report_changed_under_the_confirm_button_is_not_confirmed(match, opponent):
    match.run_to("battle").play(0, "report", winner="1", lost0=5, lost1=1)
    shown = opponent.get(match.url).context["forms"]["confirm"]["report"].value()
    match.play(0, "report", winner="0", lost0=1, lost1=5)
    page = match.post(1, "confirm", report=shown)
    assert "has been changed" in errors_in(page)[""]
    assert match.board.step == "battle"
    match.play(1, "confirm", report=page.context["forms"]["confirm"]["report"].value())
    assert (match.board.step, match.board.result.winner) == ("over", 0)
