"""The solo general among all that a pregame leaves, against a player who answers at random."""

import random
from dataclasses import replace

import pytest

from battles.companion.presenters.solo import solo_step
from battles.companion.rules import victory
from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE
from battles.companion.rules.solo.notes import GAPS
from battles.companion.rules.solo.plan import Plan
from battles.companion.rules.solo.questions import Tell
from battles.companion.rules.turns import Begin, EndTurn
from pregame.rules.game import PREGAME
from pregame.rules.temperament import TEMPERAMENTS
from tests.battles import soak
from tests.battles.solo.table import Table


@pytest.mark.parametrize("seed", range(6))
def test_it_always_has_a_next_step_and_the_rules_accept_it(seed):
    rng, before = random.Random(seed), soak.random_pregame(seed, soak.scenario_for(seed))
    table = Table(seed=seed)
    table.state = battle_after([PREGAME.view(before, side) for side in (0, 1)], computer=True)
    terms = table.board.terms
    table.change(replace(table.board, terms=replace(terms, plan=terms.plan or Plan(TEMPERAMENTS[seed % 3]))))
    table.do(Begin(None))
    while table.roll_dues().board.turn < 6 and not victory.verdict(table.board):
        step = solo_step(table.board)
        match step and step.kind:
            case "hiding":
                table.do(Tell("unseen"))
            case "gap":
                table.do(Tell("gap", step.clan.id, rng.choice(GAPS)))
            case "foe":
                table.do(Tell("foe", step.clan.id, rng.choice(step.foes).id))
            case "orders":
                assert all(sentences for _, sentences in step.orders)
                table.do(Tell("moved"))
            case "strike" | "melees":
                table.attack()
            case kind:
                assert kind in (None, "done")
                table.do(EndTurn())
    assert all(each.message.worded(who="It") for each in table.events)
    assert BATTLE.load(BATTLE.dump(table.state), BATTLE.format).board.solo == table.board.solo
