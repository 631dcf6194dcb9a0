import json
import random

import pytest

from battles.banzai.rules import aids, cards, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import Clash, Force, Leader, why_it_stays
from battles.banzai.rules.game import BANZAI, EnterCards, Roll, State
from battles.banzai.rules.troops import Entry
from core.engine.dice import Die, GivenDice, RandomDice
from core.engine.game import Refused
from core.text.messages import SENTENCES
from sengoku.cli import main
from tests.battles.banzai.given import clash, rolling
from tests.battles.banzai.soak import soak


@pytest.mark.parametrize("counters", [(1, 2), (2, 1), (2, 2), (8, 4), (5, 10)])
def test_a_field_battle_up_to_two_to_one_goes_to_the_hex_board(counters):
    assert why_it_stays(clash(*counters)) is None


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        (clash(1, 1), "banzai.too-small"),
        (clash(9, 4), "banzai.uneven"),
        (clash(1, 3), "banzai.uneven"),
        (clash(siege=True), "banzai.siege"),
    ],
)
def test_any_other_clash_gets_no_set_up(terms, why):
    with pytest.raises(Refused) as refusal:
        BANZAI.apply(State(terms), 0, Roll(), GivenDice())
    assert refusal.value.code == why


@pytest.mark.parametrize(
    ("force", "number"),
    [
        (Force(4), 1),
        (Force(3), 1),
        (Force(5), 2),
        (Force(4, (Leader("a", bravery=1), Leader("b", bravery=3))), 4),
        (Force(4, (Leader("a", True), Leader("b", True))), 2),
        (Force(5, (Leader("a", True, 2),), in_communication=False), 4),
        (Force(4, in_communication=False), 1),
        (Force(4, (*[Leader("a")] * 4, Leader("sits out", bravery=2))), 3),  # R90a
    ],
)
def test_command_cards(force, number):
    assert cards.command_cards(Clash((force, Force(4))), 0) == number
    assert cards.command_cards(Clash((Force(4), force)), 1) == number


def test_r90_honor_is_5_to_10_or_by_option_6_to_10_and_dragon_cards_2_to_5():
    with rolling(4, 5, 1, 6, 2, 10, 5) as context:
        assert cards.roll(clash(), context) == (cards.Hand(5, 2), cards.Hand(10, 5))
    with rolling(5, 6, 3, 10, 4) as context:
        assert cards.roll(clash(honor_from_six=True), context) == (cards.Hand(6, 3), cards.Hand(10, 4))


@pytest.mark.parametrize(
    ("question", "face", "answer"),
    [
        ("draw", 4, "banzai.solo.betrayal"),
        ("draw", 5, "banzai.solo.other-events"),
        ("draw", 12, "banzai.solo.other-events"),
        ("event", 4, "banzai.solo.event-usable"),
        ("event", 5, "banzai.solo.event-unusable"),
        ("dragon", 4, "banzai.solo.dragon-playable"),
        ("dragon", 5, "banzai.solo.dragon-unplayable"),
    ],
)
def test_solo_rolls(question, face, answer):
    with rolling(face) as context:
        aids.answer(aids.Solo(question), context)
    assert context.events[0].message.code == answer


@pytest.mark.parametrize(
    ("attack", "dice"),
    [
        ((3, "front", 1), (3, 0)),
        ((3, "flank", 2), (2, 1)),
        ((4, "rear", 3), (3, 2)),
        ((0, "rear", 2), (0, 2)),
    ],
)
def test_flank_and_rear_dice_are_apart_and_r91a_weakness_costs_one_of_its_own(attack, dice):
    count = aids.count_dice(*attack)
    assert (count.own, count.apart) == dice


@pytest.mark.parametrize(
    ("victor", "loser", "lost"),
    [
        ((5, 6, 1), (4, 5, 6, 6), (1, 3)),
        ((6, 6, 1), (5, 5, 1, 1), (1, 2)),
        ((6, 6, 6), (5, 1, 1, 1), (0, 1)),
        ((6, 6, 6), (1, 2, 3, 4), (0, 0)),  # R91
    ],
)
def test_the_aftermath(victor, loser, lost):
    with rolling(*victor, *loser) as context:
        assert aids.roll_aftermath(aids.Aftermath(1, (4, 3)), context) == lost
    assert context.events[-1].message.params == {
        "victor": "Anti-Oda",
        "count": lost[0],
        "loser": "Oda",
        "losers": lost[1],
    }


def cards_with(side=0, shown="red cavalry", at=None):
    return EnterCards((Entry(side, "left", shown, at), Entry(1, "left", "red cavalry")))


@pytest.mark.parametrize(
    "action",
    [
        Roll(["terrain"]),
        Roll("weather"),
        aids.Solo(None),
        aids.Aftermath(1.0, (4, 4)),
        aids.Aftermath(2, (4, 4)),
        *(aids.Aftermath(0, pair) for pair in [(4,), (4, 0), (100, 4), (4, float("nan")), None]),
        EnterCards(None),
        EnterCards(("red cavalry",)),
        cards_with(side=0.0),
        cards_with(shown=[]),
        *(cards_with(at=at) for at in [(9, 1), (), Hex(9, 1.5), Hex("9", 1), Hex(10, 12)]),
    ],
)
def test_a_malformed_action_is_refused_before_any_roll(action):
    state, _ = BANZAI.apply(State(clash()), 0, Roll(), RandomDice(random.Random(1)))
    with pytest.raises(Refused):
        BANZAI.apply(state, 0, action, GivenDice())


def test_set_ups_finish_keep_every_cap_and_r91b_keep_what_is_not_rolled_again():
    assert sum(map(soak, range(100))) > 30


def test_the_simulation_gives_the_same_lines_for_the_same_seed(capsys):
    def simulated(*flags):
        assert main(["simulate", "banzai", "--games", "5", *flags]) == 0
        return capsys.readouterr().out

    text = simulated("--json")
    assert text == simulated("--json") != simulated("--json", "--seed", "2")
    lines = list(map(json.loads, text.splitlines()))
    assert len(lines) == 5 and "Set-ups rolled: 5." in simulated()
    for line in lines:
        assert len(line["tiles"]) >= line["tiles_rolled"] and set(line["tiles"][0]) == {"type", "row", "col"}
        assert len(line["honor"]) == len(line["dragon"]) == 2


def test_every_entry_of_a_table_has_its_term():
    keys = (*tables.CORNERS, *tables.BATCHES, *tables.RIVER, *tables.CHECKED_FOR_LOSS, *tables.SHOWN)
    assert {tables.term(key).code for key in keys if key} <= SENTENCES.keys()


def test_a_set_up_stored_in_format_1_keeps_its_sentences_and_rolls_on():
    def line(kind):
        return {"kind": kind, "seat": None, "text": f"Old {kind}.", "dice": [{"face": 9, "sides": 12}]}

    dice = RandomDice(random.Random(1))
    stored = json.loads(BANZAI.dump(BANZAI.apply(State(clash()), 0, Roll(), dice)[0]))
    stored |= {"solo": [line("solo")], "aftermath": [line("aftermath")]}
    stored["setup"]["log"] = [line("terrain"), line("cards")]
    stored["setup"]["troops"]["left_out"] = ["Old entry."]
    state, events = BANZAI.apply(BANZAI.load(json.dumps(stored), 1), 0, Roll("cards"), dice)
    state = BANZAI.load(BANZAI.dump(state), BANZAI.format)
    kept = (*state.setup.log["terrain"], *state.solo, *state.aftermath)
    assert [(str(event.message), event.dice) for event in kept] == [
        (f"Old {kind}.", (Die(9, 12),)) for kind in ("terrain", "solo", "aftermath")
    ]
    assert state.setup.log["cards"] == tuple(events)
    assert list(map(str, state.setup.troops.left_out)) == ["Old entry."]
