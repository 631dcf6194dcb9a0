"""The computer's move at each step."""

import random
from functools import partial

from pregame.rules import placement, selection
from pregame.rules.allocation import SealBids
from pregame.rules.computer import bidding, planning, raising, terrain, troops
from pregame.rules.computer.ground import taste_of
from pregame.rules.computer.worth import best_tables
from pregame.rules.deployment import Deployed, SetMaku
from pregame.rules.dirty_tricks import DelayClan, SendToGarrison
from pregame.rules.logistics import TakeFreeUnits
from pregame.rules.muster import BringArmy
from pregame.rules.ninja import PickVictims
from pregame.rules.plans import SealPlans
from pregame.rules.result import ConfirmResult
from pregame.rules.state import Action, View, enemy
from pregame.rules.tables import ChooseTables, RollTables


def choose(seen: View, rng: random.Random) -> Action | None:
    """Returns None if there is nothing to do. Raises Refused if the terms allow the computer no army."""
    board, side = seen.board, seen.viewer
    if side is None or side not in board.awaited:
        return None
    force = board.sides[side]
    stratagems = seen.secrets.army.stratagems if seen.secrets.army else ()
    taste = partial(taste_of, board, side, stratagems)
    match board.step:
        case "muster":
            return BringArmy(raising.raise_army(board, side, rng), board.catalogue)
        case "allocation":
            enemy_chest = board.sides[enemy(side)].chest
            return SealBids(bidding.bids(force.chest, enemy_chest, board.terms.house_rules, rng))
        case "choice":
            return ChooseTables(best_tables(force.to_roll))
        case "tables":
            return RollTables()
        case "logistics":
            return TakeFreeUnits(troops.free_units(board, side))
        case "garrison":
            return SendToGarrison(troops.cheapest_unit(board, side))
        case "delay":
            return DelayClan(troops.clan_to_delay(board, side))
        case "ninja":
            return PickVictims(troops.ninja_victims(board, side))
        case "going-first":
            return selection.GoFirst(True)
        case "selection":
            return selection.SelectTerrain(terrain.select(board, taste(), rng))
        case "replacement":
            return selection.PickReplacements(terrain.select(board, taste(), rng))
        case "piece":
            return placement.RollForPiece(terrain.next_piece(board, taste()))
        case "placement":
            return terrain.place(board, taste(), rng)
        case "discard":
            return terrain.answer_discard(board, taste(), rng)
        case "reply":
            return terrain.reply(board, taste(), rng)
        case "plans":
            return SealPlans(planning.plan(board, side, stratagems, rng))
        case "maku":
            return SetMaku(planning.maku_spot(board, side))
        case "deployment":
            return Deployed()
    # Only the player saw the battle, so it waits for their report and takes their word.
    return ConfirmResult(board.result) if board.result else None
