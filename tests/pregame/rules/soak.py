"""Plays seeded random pregames, with changes of mind, needless discards and delegation, and checks each."""

import argparse
import itertools
import json
import random
from collections import Counter
from dataclasses import asdict, replace

from core.engine.dice import RandomDice
from pregame.rules.delegation import Delegate
from pregame.rules.deployment import order_of_deployment
from pregame.rules.game import PREGAME
from pregame.rules.logistics import TakeFreeUnits
from pregame.rules.muster import ChangeTerms, new_pregame
from pregame.rules.placement import AgreeToDiscard, AskToDiscard
from pregame.rules.plans import SealPlans
from pregame.rules.random_player import choose
from pregame.rules.scenarios import scenarios
from pregame.rules.shapes import Table
from pregame.rules.staging import staged
from pregame.rules.state import DUTIES
from pregame.rules.terms import Terms
from tests.pregame.rules.geometry import check_terrain
from tests.pregame.rules.playing import CATALOGUE

SWITCHES = ["steps-of-25", "caps-per-table", "bid-goes-first", "first-fire-optional", "peasants-either"]
HOUSE_RULE_MIXES = [
    tuple(itertools.chain(*mix))
    for mix in itertools.product(
        [(), ("owner-picks-delay",), ("trickster-picks-delay",)], *([(), (rule,)] for rule in SWITCHES)
    )
]
TABLES = [
    Table(72, 48),
    Table(36, 24),
    Table(240, 120),
    Table(36, 36),
    Table(240, 24),
    Table(61, 37),
    Table(),
]
CAPS = Counter({"steep-hill": 2, "gentle-hill": 2, "forest": 3, "river": 1, "built-up": 1, "marsh": 2})
CAPS.update({"rice-paddy": 4, "field": 4})
# Ten pieces take about fifty actions, and changes of mind are few.
MOST_ACTIONS = 300
# A game's chance, at each move, that a side hands duties to the computer or takes them back.
HANDING_OVER = (0, 0.1, 0.5)


def terms_for(number):
    """The cycles' lengths share no factor, so every combination comes up."""
    return Terms(
        table=TABLES[number % len(TABLES)],
        house_rules=HOUSE_RULE_MIXES[number * 37 % len(HOUSE_RULE_MIXES)],
        real_table=number % 5 == 4,
    )


def run(terms, rng):
    """Each (state, side, action, next state, events) of one whole game."""
    state = new_pregame(terms, CATALOGUE)
    handing_over = rng.choice(HANDING_OVER)
    for _ in range(MOST_ACTIONS):
        side, action = _next_move([PREGAME.view(state, side) for side in (0, 1)], handing_over, rng)
        after, events = PREGAME.apply(state, side, action, RandomDice(rng))
        yield state, side, action, after, events
        state = after
        if state.board.step == "over":
            return
    raise AssertionError("The game does not end.")


def check_game(terms, rng):
    steps = set()
    for before, side, action, after, events in run(terms, rng):
        steps.add(after.board.step)
        second_thought = side not in before.board.awaited and before.board.step != "battle"
        if second_thought and not isinstance(action, ChangeTerms | Delegate):
            assert not events
            assert all(PREGAME.view(before, v) == PREGAME.view(after, v) for v in (1 - side, None))
    assert "battle" in steps
    assert reloaded(after) == after
    for side in (0, 1):
        _check_koku(after.board, side)
        _check_army(after, side)
    _check_pieces(after.board)
    assert order_of_deployment(after.board)[0][0] == after.board.deploys_first
    return after


def reloaded(state):
    return PREGAME.load(json.loads(json.dumps(PREGAME.dump(state), allow_nan=False)), PREGAME.format)


def _next_move(views, handing_over, rng):
    """As in the engine, a move that is made unasked comes before any player's."""
    for seen in views:
        if action := PREGAME.unasked(seen, rng):
            return seen.viewer, action
    seen = rng.choice(views)
    if Delegate in PREGAME.moves(seen) and rng.random() < handing_over:
        duties, given = rng.sample(DUTIES, 3), rng.randint(0, 3)
        return seen.viewer, Delegate(tuple(duties[:given]), tuple(duties[given:]))
    movers = [seen for seen in views if set(PREGAME.moves(seen)) - {Delegate}]
    awaited = seen.board.awaited
    assert awaited and set(awaited) <= {seen.viewer for seen in movers}
    seen = rng.choice(movers)
    return seen.viewer, _whim(seen, rng)


def _whim(seen, rng):
    action, moves = choose(seen, rng), PREGAME.moves(seen)
    if rng.random() > 0.15:
        return action
    if ChangeTerms in moves:
        return ChangeTerms(replace(seen.board.terms, limits=(rng.randint(500, 900), rng.randint(500, 900))))
    if isinstance(action, TakeFreeUnits):
        return TakeFreeUnits(action.units[1:])
    if isinstance(action, SealPlans):
        return SealPlans((None,) * len(action.plans))
    return next((kind() for kind in (AskToDiscard, AgreeToDiscard) if kind in moves), action)


def in_a_scenario(terms, number):
    """Sets one game in eleven in each scenario, where the table is large enough."""
    historic = [each for each in scenarios().values() if each.sides]
    if number % 11 >= len(historic) or terms.table.width < 48 or terms.table.depth < 36:
        return terms
    return staged(terms, historic[number % 11].hosted_by(number % 2))


def _check_koku(board, side):
    force, rival = board.sides[side], board.sides[1 - side]
    assert sum(force.bids.values()) <= force.chest
    assert all(koku == 0 or koku >= 100 for koku in force.bids.values())
    won = {area for area, koku in force.bids.items() if koku > rival.bids[area]}
    if "bid-goes-first" in board.terms.house_rules:
        won.discard("terrain")
    assert set(force.tables) <= won and len(force.tables) == min(3, len(won))


def _check_army(state, side):
    force, brought = state.board.sides[side], state.secrets[side].army
    rivals = state.board.sides[1 - side].tables
    assert force.army.stratagems == ()
    assert len(force.free_units) <= {1: 0, 6: 2}.get(force.tables.get("logistics", 1), 1)
    assert force.army.unit_count == brought.unit_count + len(force.free_units) - bool(force.garrison)
    assert bool(force.delayed_clan) == (rivals.get("dirty-tricks") == 6 and len(brought.clans) > 1)
    falls = [was.rating - now.rating for was, now in zip(brought.clans, force.army.clans, strict=True)]
    assert set(falls) <= {0, 1} and sum(falls) == min(len(falls), {5: 1, 6: 2}.get(rivals.get("ninja"), 0))
    present = {unit.id for clan in force.army.clans if clan.id != force.delayed_clan for unit in clan.units}
    assert set(force.held_back) < present


def _check_pieces(board):
    ground, scenario = new_pregame(board.terms, CATALOGUE).board.pieces, board.terms.scenario
    added, (least, most) = board.pieces[len(ground) :], (0, scenario.pieces) if scenario else (2, 5)
    assert board.pieces[: len(ground)] == ground
    assert sum(piece.kind == "river" for piece in board.pieces) <= 1
    kinds = [Counter(piece.kind for piece in added if piece.owner == side) for side in (0, 1)]
    assert all(least <= own.total() <= most and own <= CAPS for own in kinds)
    both = kinds[0] + kinds[1]
    assert both <= CAPS or "caps-per-table" not in board.terms.house_rules
    assert all(piece.fate != "in-hand" for piece in board.pieces)
    if not board.terms.real_table:
        table = board.terms.table
        check_terrain((table.width, table.depth), map(asdict, added), map(asdict, ground))


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--games", type=int, default=3360, help="default: 3360, each mix of terms once")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    options = parser.parse_args(arguments)
    fates, delegated = Counter(), 0
    for number in range(options.first, options.first + options.games):
        try:
            state = check_game(
                in_a_scenario(terms_for(number), number), random.Random(f"{options.seed}/{number}")
            )
        except Exception as error:
            error.add_note(f"Repeat it with: scripts/soak --seed {options.seed} --first {number} --games 1")
            raise
        fates.update(piece.fate for piece in state.board.pieces)
        delegated += sum(step == "placement" for force in state.board.sides for step, _ in force.stood_in)
    pieces = ", ".join(f"{count} {fate}" for fate, count in sorted(fates.items()))
    print(f"{options.games} games were played to the end. Pieces: {pieces}; {delegated} by the computer.")


if __name__ == "__main__":
    main()
