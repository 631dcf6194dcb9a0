"""A player that picks at random among its legal moves, seeing only its own view."""

import random
from collections import Counter

from armies.rules.army import Army, Clan, General, Unit
from pregame.rules import cover, muster, placement, plans, selection, sites
from pregame.rules.allocation import SealBids
from pregame.rules.deployment import Deployed, SetMaku, maku_spots
from pregame.rules.dirty_tricks import DelayClan, SendToGarrison, victim_of
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.forces import clan_units
from pregame.rules.game import PREGAME
from pregame.rules.logistics import FreeUnit, TakeFreeUnits, free_types
from pregame.rules.ninja import PickVictims
from pregame.rules.result import ConfirmResult, ReportResult
from pregame.rules.state import (
    Action,
    Ambush,
    Board,
    FlankMarch,
    Guides,
    Plan,
    Result,
    View,
    Woodpecker,
    enemy,
)
from pregame.rules.tables import ChooseTables, RollTables


def choose(seen: View, rng: random.Random) -> Action:
    """An action for a side that has a move."""
    board, side = seen.board, seen.viewer
    assert side is not None
    force = board.sides[side]
    match board.step:
        case "muster":
            return muster.BringArmy(random_army(board, side, rng), board.catalogue)
        case "allocation":
            return SealBids(_bids(board, side, rng))
        case "choice":
            return ChooseTables(tuple(rng.sample(force.to_roll, FIGURES.most_tables)))
        case "tables":
            return RollTables()
        case "logistics":
            types = rng.choices(free_types(board, side), k=force.result("logistics").count)
            return TakeFreeUnits(tuple(FreeUnit(unit.id, rng.choice(force.army.clans).id) for unit in types))
        case "garrison":
            return SendToGarrison(rng.choice(clan_units(force.army)).id)
        case "delay":
            return DelayClan(rng.choice(board.sides[victim_of(board, "delay") or 0].army.clans).id)
        case "ninja":
            victims = rng.sample(board.sides[enemy(side)].army.clans, force.result("ninja").count)
            return PickVictims(tuple(clan.id for clan in victims))
        case "going-first":
            return selection.GoFirst(rng.random() < 0.9)
        case "selection":
            return selection.SelectTerrain(_pieces(board, side, rng))
        case "replacement":
            return selection.PickReplacements(_pieces(board, side, rng))
        case "piece":
            return placement.RollForPiece(rng.choice(force.to_place))
        case "placement" | "discard":
            shape = None if board.terms.real_table else sites.random_site(board, side, rng)
            if shape or board.terms.real_table:
                return placement.Place(shape)
            return placement.AskToDiscard() if board.step == "placement" else placement.AgreeToDiscard()
        case "reply":
            return _reply(seen, rng)
        case "plans":
            assert seen.secrets.army
            return plans.SealPlans(_plans(board, side, seen.secrets.army.stratagems, rng))
        case "maku":
            return SetMaku(rng.choice(maku_spots(board, side)))
        case "deployment":
            return Deployed()
    if board.result and ConfirmResult in PREGAME.moves(seen):
        return ConfirmResult(board.result)
    first, second = (rng.randint(0, each.army.unit_count) for each in board.sides)
    return ReportResult(
        Result(rng.choice([0, 1, None]), (first, second), (rng.random() < 0.1, rng.random() < 0.1))
    )


def random_army(board: Board, side: int, rng: random.Random) -> Army:
    """Draws plain armies until one is legal for the side."""
    catalogue, allowed = board.catalogue, board.terms.factions(side)
    for _ in range(1000):
        faction = rng.choice([each for each in catalogue.factions if not allowed or each.id in allowed])
        types = [unit for unit in catalogue.units if unit.open_to(faction)]
        guards = [Unit(1, unit.id) for unit in types if unit.troops == "hatamoto"]
        troops = [unit.id for unit in types if unit.troops != "hatamoto"]
        rolls = [rng.choices(troops, k=rng.randint(1, 5)) for _ in range(rng.randint(1, 4))]
        rolls[0] += [least.unit for least in catalogue.minimums if least.faction == faction.id] * 2
        clans = tuple(
            Clan(
                100 * n,
                "",
                rng.choice(catalogue.leaders).rating,
                tuple(map(Unit, range(100 * n + 1, 999), roll)),
            )
            for n, roll in enumerate(rolls, 1)
        )
        bought = rng.randint(0, 2 if catalogue.stratagems else 0)
        stratagems = tuple(stratagem.id for stratagem in rng.choices(catalogue.stratagems, k=bought))
        general = General("", tuple(rng.sample(guards, min(1, len(guards)))))
        army = Army(faction.name, faction.id, None, general, clans, stratagems)
        if not muster.why_not(army, catalogue, board, side):
            return army
    raise ValueError(f"No army was found within {board.terms.limits[side]} points.")


def _bids(board: Board, side: int, rng: random.Random) -> dict[str, int]:
    chest = board.sides[side].chest
    step = FIGURES.bid_step if "steps-of-25" in board.terms.house_rules else 1
    areas = rng.sample(list(AREAS), rng.randint(1, min(len(AREAS), chest // FIGURES.least_bid)))
    extra = Counter(rng.choices(areas, k=(chest - len(areas) * FIGURES.least_bid) // step))
    return {area: FIGURES.least_bid + extra[area] * step for area in areas}


def _pieces(board: Board, side: int, rng: random.Random) -> tuple[str, ...]:
    count = rng.choice(selection.pieces_allowed(board, side))
    return tuple(rng.sample(list(Counter(selection.room_for(board, side)).elements()), count))


def _reply(seen: View, rng: random.Random) -> Action:
    if rng.random() < 0.25:
        return placement.LeavePiece()
    if placement.RemovePiece in PREGAME.moves(seen):
        return placement.RemovePiece()
    if seen.board.terms.real_table:
        return placement.MovePiece(None)
    shape = sites.random_move(seen.board, rng)
    return placement.MovePiece(shape) if shape else placement.LeavePiece()


def _plans(
    board: Board, side: int, stratagems: tuple[str, ...], rng: random.Random
) -> tuple[Plan | None, ...]:
    force = board.sides[side]
    chosen: list[Plan | None] = []
    for stratagem in stratagems:
        legal = [each for each in _possible_plans(board, side, stratagem) if plans.fits(force, each, chosen)]
        chosen.append(rng.choice(legal) if legal else None)
    return tuple(chosen)


def _possible_plans(board: Board, side: int, stratagem: str) -> list[Plan]:
    troops = plans.troops_for(board.sides[side], stratagem)
    match stratagem:
        case "flank-march":
            return [plan for id in troops for plan in (FlankMarch(id, "left"), FlankMarch(id, "right"))]
        case "woodpecker":
            return [
                Woodpecker(id, piece.number)
                for piece in cover.woodpecker_pieces(board, side)
                for id in troops
            ]
        case "guides":
            return [Guides(id, piece.number) for piece in board.standing for id in troops]
        case "ambush":
            return [
                Ambush(id, piece.number, how, spot)
                for piece, how in cover.ambush_places(board, side)
                for spot in [cover.usual_spot(board, side, piece, how)]
                for id in troops
            ]
    return []
