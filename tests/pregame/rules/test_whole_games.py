"""What holds at every step of any game."""

import copy
import random
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engine.dice import GivenDice, RandomDice, RollNeeded
from core.engine.game import Refused
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy
from pregame.rules.state import Step
from pregame.rules.terms import HOUSE_RULES, Terms
from tests.pregame.rules import soak
from tests.pregame.rules.playing import NOT_PLACES, Game, army, bring

ODD_NUMBERS = [*NOT_PLACES, -1, 0, 1, 99, 2.5, True]
ODD_WORDS = ["", "nonsense", "river", "ninja"]


@pytest.fixture(scope="module")
def turns():
    """Turns from whole games: up to twelve of each kind of action in each step."""
    kinds, steps = {}, set(get_args(Step)) - {"over"}
    for number in range(1000):
        if number >= 60 and {step for step, _ in kinds} == steps:
            break
        for turn in soak.run(soak.terms_for(number), random.Random(number)):
            kinds.setdefault((turn[0].board.step, type(turn[2])), []).append(turn)
    assert {step for step, _ in kinds} == steps
    return [turn for alike in kinds.values() for turn in random.Random(0).sample(alike, min(12, len(alike)))]


def spoilt(value):
    """Every copy of a value that has one number, word or length wrong."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        yield from ODD_NUMBERS
    elif isinstance(value, str):
        yield from ODD_WORDS
    elif isinstance(value, dict):
        yield from (value | {key: odd} for key in value for odd in spoilt(value[key]))
    elif isinstance(value, tuple):
        yield from ((*value[:n], odd, *value[n + 1 :]) for n in range(len(value)) for odd in spoilt(value[n]))
        # Points and pairs have their length from their type.
        if not all(isinstance(item, int | float) for item in value):
            yield from ((), value[1:], value * 2)
    elif is_dataclass(value):
        for field in fields(value):
            yield from (replace(value, **{field.name: odd}) for odd in spoilt(getattr(value, field.name)))


def test_the_soak_mixes_every_house_rule():
    assert len(set(soak.HOUSE_RULE_MIXES)) == 96
    assert {rule for mix in soak.HOUSE_RULE_MIXES for rule in mix} == set(HOUSE_RULES)


def test_a_share_of_the_soak_with_each_mix_of_house_rules(capsys):
    soak.main(["--games", "96"])
    assert capsys.readouterr().out.startswith("96 games were played to the end.")


@settings(max_examples=40)
@given(
    st.builds(
        Terms,
        table=st.sampled_from(soak.TABLES),
        house_rules=st.sampled_from(soak.HOUSE_RULE_MIXES),
        real_table=st.booleans(),
    ),
    st.integers(0, 2**32),
)
def test_any_run_of_legal_actions_reaches_the_battle_sheet_and_the_result(terms, seed):
    assert soak.check_game(terms, random.Random(seed)).board.step == "over"


def test_the_state_survives_storage_at_every_step(turns):
    for before, side, action, after, _ in turns:
        stored = soak.reloaded(before)
        assert (stored, soak.reloaded(after)) == (before, after)
        results = [
            PREGAME.apply(each, side, action, RandomDice(random.Random(1))) for each in (before, stored)
        ]
        assert results[0] == results[1]


def test_an_action_waits_for_each_typed_roll_and_every_die_is_logged(turns):
    for before, side, action, _, _ in turns:
        faces, rng, result = [], random.Random(1), None
        while result is None:
            try:
                result = PREGAME.apply(before, side, action, GivenDice(faces))
            except RollNeeded as needed:
                faces.append(rng.randint(1, needed.sides))
        assert result == PREGAME.apply(before, side, action, RandomDice(random.Random(1)))
        assert sorted(die.face for event in result[1] for die in event.dice) == sorted(faces)


def test_a_typed_roll_is_asked_of_the_player_whose_die_it_is():
    state, asked = Game().do(1, bring(army())).state, []
    for known in range(4):
        with pytest.raises(RollNeeded) as needed:
            PREGAME.apply(state, 0, bring(army()), GivenDice([3] * known))
        asked.append((needed.value.roller, needed.value.purpose.code))
    assert asked == [(side, why) for why in ("pregame.for-general", "pregame.for-chest") for side in (0, 1)]


def test_an_action_that_is_not_offered_is_refused(turns):
    actions = {type(turn[2]): turn[2] for turn in turns}
    for state, *_ in turns[::3]:
        for side in (0, 1, None):
            offered = PREGAME.moves(PREGAME.view(state, side))
            for kind in actions.keys() - set(offered):
                with pytest.raises(Refused):
                    PREGAME.apply(state, side, actions[kind], GivenDice())


def test_a_spoilt_action_is_refused_or_is_legal_and_never_touches_the_state(turns):
    for state, side, action, _, _ in turns:
        if isinstance(action, BringArmy):
            continue  # The shape of a list is the business of the readers that make one.
        kept = copy.deepcopy((state.secrets, state.board.sides))
        for odd in spoilt(action):
            with suppress(Refused):
                after, _ = PREGAME.apply(state, side, odd, RandomDice(random.Random(1)))
                assert soak.reloaded(after) == after
        assert (state.secrets, state.board.sides) == kept


@settings(max_examples=300)
@given(st.data())
def test_an_action_from_another_game_is_refused_or_is_legal(turns, data):
    state, side, action, _, _ = turns[data.draw(st.integers(0, len(turns) - 1))]
    others = [turn[2] for turn in turns if type(turn[2]) is type(action)]
    kept = PREGAME.dump(state)
    with suppress(Refused):
        other = others[data.draw(st.integers(0, len(others) - 1))]
        after, _ = PREGAME.apply(state, side, other, RandomDice(random.Random(1)))
        assert after.board.awaited or after.board.step == "over"
    assert PREGAME.dump(state) == kept
