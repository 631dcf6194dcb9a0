import random

from pydantic import TypeAdapter

from battles.companion.rules.actions import HONOUR_ACTIONS
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour.hooks import waiting_for
from battles.companion.rules.honour.ledger import totals
from battles.companion.rules.honour.terms import SetHonour
from battles.companion.rules.marks import SetCasualties
from battles.companion.rules.turns import EndTurn
from core.engine.dice import RandomDice
from tests.battles.honour.field import Field
from tests.battles.honour.random_player import random_action


def states(seed, turns=7):
    """Each action of a random battle, with the states before and after it, and its events."""
    rng = random.Random(seed)
    state = Field(alone=seed % 3 == 1, referee=seed % 3 == 2).state
    while state.board.turn <= turns:
        board = state.board
        seat = rng.choice(waiting_for(board) or [board.active])
        action = random_action(BATTLE.view(state, seat), rng)
        if waiting_for(board):
            assert action, "Whoever is waited for can answer."
        elif action is None or rng.random() < 0.15:
            action = EndTurn()
        elif rng.random() < 0.08:
            action = SetCasualties(rng.choice(board.units).id, 3)
        before, (state, events) = state, BATTLE.apply(state, seat, action, RandomDice(rng))
        yield action, before, state, events


def test_random_battles_keep_the_invariants_and_use_every_move():
    used = {}
    for seed in range(24):
        for action, before, state, events in states(seed):
            used[type(action)] = action
            was, now, cards = before.board.honour, state.board.honour, state.board.terms.honour.deck.cards
            assert events or state.board == before.board, "Whatever changes is told."
            assert now.ledger[: len(was.ledger)] == was.ledger
            assert sum(totals(state.board)) == sum(entry.points for entry in now.ledger)
            assert all(new.fate for old, new in zip(was.heroes, now.heroes, strict=True) if old.fate)
            for old, new in zip(was.leaders, now.leaders, strict=True):
                assert new.pips >= 0
                assert new.card is None or cards[new.card].order == new.order
                if old.card == 0 and new.card != 0 and type(action).__name__ != "SetOpening":
                    assert old.turns_held >= 2 and new.order == "attack", "Yoke is kept."
        assert BATTLE.load(BATTLE.dump(state), BATTLE.format) == state
    assert {row.cls for row in HONOUR_ACTIONS.values()} - set(used) == {SetHonour}
    for kind, action in used.items():
        adapter = TypeAdapter(kind)
        assert adapter.validate_json(adapter.dump_json(action)) == action
