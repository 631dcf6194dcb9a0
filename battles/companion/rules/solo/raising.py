"""The solo general's army and plans, in a battle with no pregame (R155)."""

import random
from contextlib import suppress
from dataclasses import replace

from armies.rules.army import Army
from armies.rules.catalogue import standard_catalogue
from armies.rules.ready import ARMS, ready_army
from battles.companion.rules import muster
from battles.companion.rules.solo.plan import Plan
from battles.companion.rules.state import State, Terms, View
from battles.companion.rules.stratagems import COMPUTER
from core.engine.context import ActionContext
from core.engine.dice import GivenDice
from core.engine.game import Refused
from pregame.rules.temperament import Temperament

# The others need a map. One army in two has neither.
STRATAGEMS = (("flank-march",), ("feigned-flight",), (), ())


def solo_battle(terms: Terms, points: int, temperament: Temperament, rng: random.Random) -> State:
    """A battle that waits only for the player's army."""
    state = muster.new_battle(replace(terms, plan=Plan(temperament, points=points)), alone=True)
    state = replace(state, board=replace(state.board, computer=True))
    bring = muster.BringList(_army(points, rng), standard_catalogue())
    return muster.bring_list(state, COMPUTER, bring, ActionContext(GivenDice()))


def _army(points: int, rng: random.Random) -> Army:
    catalogue = standard_catalogue()
    faction, arm = (
        rng.choice([each.id for each in catalogue.factions if each.id != "other"]),
        rng.choice(ARMS),
    )
    with suppress(Refused):
        army = ready_army(faction, points, catalogue, (), arm, rng.choice(STRATAGEMS))
        if len(army.clans) > len(army.stratagems):
            return army
    return ready_army(faction, points, catalogue)


def plans(seen: View, rng: random.Random) -> muster.SealPlans:
    """The clan with the most horse marches round a flank."""
    board = seen.board
    riders = max(board.clans(COMPUTER), key=lambda clan: sum(unit.horse for unit in board.units_of(clan)))
    march = muster.Plan(riders.id, rng.choice(list(muster.FLANKS)))
    return muster.SealPlans(
        tuple(march if each.id == "flank-march" else None for each in seen.secrets.stratagems)
    )
