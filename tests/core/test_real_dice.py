"""Dice that the players roll themselves: who is asked, who confirms, and what waits meanwhile."""

import random
import re
from contextlib import suppress

import pytest
from django.db import transaction

from core.engine import endings, live, services
from core.engine.dice import GivenDice
from core.engine.forms import Repeat
from core.engine.game import Refused
from core.engine.models import Game, Seat, WaitingRoll
from core.engine.real_dice import instruction
from pregame.rules.game import PREGAME
from pregame.rules.random_player import choose
from pregame.rules.tables import RollTables
from tests.core.throwing import drawn, faces, installed, moves_of, posted, throw  # noqa: F401
from tests.dice_game.rules import THROWING, Table, Throw
from tests.onlookers import said_in
from tests.pregame.table_talk import Match

PART = "roll_waiting"


def question(game, seat):
    return dict(re.findall(r'name="(roll_asked|nonce)" value="([^"]+)"', drawn(PART, game, seat)))


def answer(game, seat, *shown, form=None, **more):
    """Gives the refusal's code, if there is one."""
    typed = {f"face{index}": face for index, face in enumerate(shown)}
    at = moves_of(game, seat)
    with suppress(Refused, Repeat), transaction.atomic():
        at.play(posted(**(form or question(game, seat)), **typed, **more))
    game.refresh_from_db()
    return at.refusal and at.refusal.code


def start(*players, **manner):
    return services.start(THROWING, Table(), players, real_dice=True, **manner)


@pytest.fixture
def game(owner, opponent, outsider):
    """With a referee."""
    return start(owner.player, opponent.player, outsider.player)


def test_each_enters_their_own_dice_and_the_other_confirms(game, monkeypatch):
    signals = []
    monkeypatch.setattr(live, "signal", lambda game_id, viewers: signals.extend(viewers))
    assert drawn(PART, game, 0) == ""
    throw(game, count=3, then_other=True)
    steps = [
        (0, (1, 6, 2), {}),
        (1, (), {"verdict": "confirm"}),
        (1, (4,), {}),
        (0, (), {"verdict": "confirm"}),
    ]
    for seat, shown, more in steps:
        assert set(signals) == {0, 1, 2, None}
        assert (game.roll_awaited_from, faces(game), moves_of(game, 0).forms) == (seat, [], {})
        for other in 1 - seat, 2:
            assert question(game, other) == question(game, None) == {}
            assert "engine.not-yours-to" in answer(game, other, *shown, form=question(game, seat), **more)
        if shown == (4,):
            assert "<b>Aiko</b> rolled for their luck." in drawn(PART, game, None)
            assert "Roll for your answer" in drawn(PART, game, 1)
            assert "Ben rolls for their answer" in drawn(PART, game, 0)
        signals.clear()
        assert answer(game, seat, *shown, **more) is None
    assert (game.roll_awaited_from, faces(game), list(moves_of(game, 0).forms)) == (
        None,
        [1, 6, 2, 4],
        ["throw", "note"],
    )
    assert list(game.rolls.values_list("roller", "face")) == [(0, 1), (0, 6), (0, 2), (1, 4)]


def test_a_rejected_roll_is_entered_again(game):
    throw(game)
    answer(game, 0, 6)
    about_the_six = question(game, 1)
    assert answer(game, 1) == "engine.no-verdict"
    answer(game, 1, verdict="reject")
    assert "entered again" in drawn(PART, game, 0)
    answer(game, 0, 2)
    assert answer(game, 1, form=about_the_six, verdict="confirm") == "engine.moved-on"
    answer(game, 1, verdict="confirm")
    assert faces(game) == [2]
    assert game.log.first().message.params["faces"] == (6,)


def test_no_other_action_is_taken_meanwhile(game):
    throw(game)
    for seat in 0, 1:
        with pytest.raises(services.RollFirst):
            throw(game, seat, count=0)
        assert answer(game, seat, form={"move": "throw", "moment": "now"}) == "engine.roll-first"


def test_a_repeated_post_has_one_effect(owner):
    game = start(owner.player, owner.player, one_device=True)
    throw(game, then_other=True)
    form = question(game, 0)
    assert answer(game, 0, 3, form=form) is answer(game, 0, 3, form=form) is None
    assert answer(game, 0, 4, form=form) == "engine.moved-on"
    answer(game, 0, 5)
    assert faces(game) == [3, 5]


def test_a_bad_face_is_refused_and_the_others_are_kept(game):
    throw(game, count=2)
    for bad in "0", "7", "-1", "2.5", "six", "²", "\0", "9" * 5000:
        assert answer(game, 0, 4, bad) == "engine.no-such-face"
    assert answer(game, 0, 4) == "engine.no-face"
    again = drawn(PART, game, 0, face0=4, **question(game, 0))
    assert re.findall(r'name="(\w+)" value="(\d)"[^>]* checked', again) == [("face0", "4")]


def test_on_one_device_any_seat_enters_and_nobody_confirms(owner):
    game = start(*[owner.player] * 3, one_device=True)
    throw(game, 1, then_other=True)
    assert answer(game, 2, 5) is answer(game, 1, 2) is None
    assert faces(game) == [5, 2]


def test_the_computer_waits_for_the_player_to_roll_for_it(owner, monkeypatch):
    monkeypatch.setitem(
        vars(THROWING), "computer", lambda seen, rng: Throw() if len(seen.faces) < 2 else None
    )
    game = start(owner.player, Seat(computer=True, name="The computer"))
    for face in 4, 1:
        assert game.roll_awaited_from == 0
        assert "You roll for the computer." in drawn(PART, game, 0)
        answer(game, 0, face)
    assert (game.roll_awaited_from, list(game.rolls.values_list("roller", "face"))) == (
        None,
        [(1, 4), (1, 1)],
    )


@pytest.mark.parametrize("sides", [1, 3, 50])
def test_lots_of_any_size(owner, sides):
    game = start(owner.player)
    throw(game, sides=sides)
    if sides > 1:
        assert instruction(sides, 1) in drawn(PART, game, 0)
        assert answer(game, 0, sides + 1) == "engine.no-such-face"
        answer(game, 0, sides)
    assert faces(game) == [sides]


def test_a_lot_says_which_die_to_use():
    assert instruction(5, 1) == "Roll a D6, and roll again while it shows more than 5."
    assert instruction(7, 1).startswith("Roll a D8, again while it shows more than 7.")
    assert instruction(101, 2) == "Draw one of 101 numbered slips. Do that 2 times."


def test_an_action_refused_after_its_roll_frees_the_game_and_tells_nothing(game):
    throw(game, refused=True, secret="ambush")
    answer(game, 0, 3)
    assert not any("ambush" in drawn(PART, game, seat) for seat in (0, 1, None))
    assert answer(game, 1, verdict="confirm") is None
    (line,) = game.log.all()
    assert (line.kind, "ambush" in repr(line.message), line.rolls) == ("roll-void", False, [1])
    assert (game.roll_awaited_from, faces(game)) == (None, [])


def test_abandoning_ends_the_wait(game):
    throw(game)
    form = question(game, 0)
    endings.abandon(THROWING, game.pk, 1)
    assert answer(game, 0, 3, form=form) == "engine.was-abandoned"
    assert (drawn(PART, game, 0), WaitingRoll.objects.exists()) == ("", False)


def real_match(owner, opponent):
    match = Match(owner, opponent, [])
    Game.objects.update(real_dice=True, seed="")
    return match


def roll_out(match, face):
    """Answers every question through the game's page, and gives the faces."""
    typed = []
    while (seat := match.game.roll_awaited_from) is not None:
        roll = WaitingRoll.objects.get()
        shown = [] if roll.entered else [face(roll.sides) for _ in range(roll.count)]
        data = {f"face{index}": each for index, each in enumerate(shown)} or {"verdict": "confirm"}
        assert match.clients[seat].post(match.url, {"roll_asked": roll.asked} | data).status_code == 302
        typed += shown
    return typed


def test_a_whole_pregame_comes_out_as_the_rules_give_it_for_those_faces(owner, opponent):
    match, rng = real_match(owner, opponent), random.Random(3)
    state = PREGAME.load(match.game.state, match.game.format)
    while state.board.step != "battle":
        seat = state.board.awaited[0]
        action = choose(PREGAME.view(state, seat), rng)
        services.act(PREGAME, match.id, seat, action)
        dice = GivenDice(roll_out(match, lambda sides: rng.randint(1, sides)))
        state, _ = PREGAME.apply(state, seat, action, dice)
        while state.board.step == "tables":
            state, _ = PREGAME.apply(state, state.board.awaited[0], RollTables(), dice)
        assert (dice.left, match.game.state) == ([], PREGAME.dump(state))
    assert match.game.rolls.count() > 10
    assert "real dice" in owner.get(f"/dice/{match.game.spectator_key}/").text


def test_being_asked_to_roll_for_the_river_comes_too_late_to_use(owner, opponent, stranger, dice):
    match = Match(owner, opponent, dice).run_to("selection")
    Game.objects.update(real_dice=True, seed="")
    match.play(0, "selection", forest=1, river=1)
    seen = []
    for other_piece in "field", "marsh":
        with transaction.atomic():
            match.play(1, "selection", river=1, **{other_piece: 1})
            assert "river" in str(WaitingRoll.objects.get().purpose)
            assert match.post(1, "selection", field=2).status_code == 422
            dice_page = f"/dice/{match.game.spectator_key}/"
            asked = (owner, match.url), (stranger, match.watch), (stranger, dice_page + "export/")
            seen.append([said_in(client.get(path)) for client, path in asked])
            shown = iter([6, 1, 6, 1])
            roll_out(match, lambda sides, shown=shown: next(shown))
            assert match.board.step == "replacement"
            transaction.set_rollback(True)
    assert seen[0] == seen[1]
