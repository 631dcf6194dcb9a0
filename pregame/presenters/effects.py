"""What the players must remember in the battle, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from armies.rules.army import the_clan
from armies.rules.catalogue import Stratagem
from core.text.words import counted, inches, listed
from pregame.rules.cover import hiding_pieces
from pregame.rules.dirty_tricks import victim_of
from pregame.rules.forces import clan_units, one_unit_of, unit_label
from pregame.rules.logistics import free_types
from pregame.rules.plans import NEEDS_NO_PLAN, troops_of
from pregame.rules.state import SIDES, Ambush, Board, FlankMarch, Force, Guides, Plan, View

BRIBES = {
    "hold-back": "he holds back: he pulls his clan out of engagement range and idles for 1D6 turns, "
    "safe from attack",
    "defect": "he defects, and brings his units over",
}


@dataclass(frozen=True)
class Effect:
    title: str
    player: str
    text: str
    boxes: range = range(0)  # To tick off as they are spent.


@dataclass(frozen=True)
class Secret:
    stratagem: Stratagem
    plan: str


def standing_effects(seen: View, names: Sequence[str]) -> list[Effect]:
    return [effect for side in SIDES for effect in _effects(seen, side, names[side])]


def own_secrets(seen: View) -> list[Secret]:
    army, plans = seen.secrets.army, seen.secrets.plans
    if seen.viewer is None or army is None:
        return []
    secrets = []
    for index, id in enumerate(army.stratagems):
        if id == NEEDS_NO_PLAN:
            text = "It needs no plan."
        elif plans is None:
            text = "Not planned yet."
        else:
            plan = plans[index]
            text = _plan_in_words(seen, seen.viewer, plan) if plan else "Lost: it has no plan."
        secrets.append(Secret(seen.board.catalogue.stratagem[id], text))
    return secrets


def hiding_places(seen: View) -> list[tuple[str, str]]:
    """R32a: each place where troops might be, with what is found there. Empty ones betray nothing."""
    places = []
    for side in SIDES:
        if (plans := seen.board.sides[side].laid_open) is None:
            continue
        pieces = {piece.name: piece.number for piece in hiding_pieces(seen.board)}
        for name, number in (pieces | {"The flanks": None}).items():
            found = (
                f"{seen.board.catalogue.stratagem[plan.stratagem].name}. {_plan_in_words(seen, side, plan)}"
                for plan in plans
                if (None if isinstance(plan, FlankMarch) else plan.piece) == number
            )
            places.append((name, " ".join(found) or "Nobody."))
    return places


def _effects(seen: View, side: int, player: str) -> Iterator[Effect]:
    board = seen.board
    force, army = board.sides[side], board.sides[side].army
    if force.re_rolls:
        text = f"has {counted(force.re_rolls, 're-roll')} of shooting or melee dice, spent one die at a time."
        yield Effect("Weapons", player, text, range(force.re_rolls))
    if bribe := force.result("subversion").effect:
        text = (
            "has bribed an enemy clan leader. The first time that any of them blunders, roll a D6. "
            f"On 5 or 6 {BRIBES[bribe]}. Check only once in the battle."
        )
        yield Effect("Subversion", player, text, range(1))
    if free := [unit for unit in clan_units(army) if unit.id in force.free_units]:
        labels = listed(unit_label(unit, army, board.catalogue) for unit in free)
        yield Effect("Logistics", player, f"has gained {labels}.")
    if force.on_paper:
        yield from _instructions(board, side, player)
    if force.garrison:
        name = force.garrison.name or board.catalogue.unit[force.garrison.type].name
        yield Effect("Garrison duty", player, f"fights without one unit of {name}.")
    if force.delayed_clan:
        text = (
            f"starts without {_troops(board, force, force.delayed_clan)}. Each turn the general makes "
            "a command roll, with no help from the maku. The turn after he passes, it enters anywhere "
            "on his long edge."
        )
        yield Effect("Delayed clan", player, text)
    if victims := [clan for clan in army.clans if clan.id in force.ninja_victims]:
        ratings = listed(f"{clan.leader} at rating {clan.rating}" for clan in victims)
        yield Effect("Ninja", player, f"has {ratings}, down by 1.")
    if force.held_back:
        yield Effect("Held back", player, f"keeps {_held_back(board, force)} off the table.")
    for plan in force.revealed:
        name = board.catalogue.stratagem[plan.stratagem].name
        yield Effect(
            f"{name}, revealed",
            player,
            f"hid where the enemy did. {_plan_in_words(seen, side, plan)}",
        )


def instructions(seen: View, names: Sequence[str]) -> list[Effect]:
    """What the owner of a list on paper must do to it."""
    on_paper = (side for side in SIDES if seen.board.sides[side].on_paper)
    return [effect for side in on_paper for effect in _instructions(seen.board, side, names[side])]


def _instructions(board: Board, side: int, player: str) -> Iterator[Effect]:
    if won := board.sides[side].result("logistics").count:
        units = "one free unit to a clan" if won == 1 else f"{won} free units to clans"
        kinds = listed((unit.name for unit in free_types(board, side)), "or")
        yield Effect(
            "Logistics", f"{player}:", f"Add {units} of your choice, with no bought option: {kinds}."
        )
    if victim_of(board, "garrison") == side:
        text = "Leave one unit, never the hatamoto, on garrison duty. If you have only one other, it stays."
        yield Effect("Garrison duty", f"{player}:", text)


def _held_back(board: Board, force: Force) -> str:
    ids = [*force.held_back] if force.on_paper else []
    for clan in force.army.clans:
        held = [unit.id for unit in clan.units if unit.id in force.held_back]
        ids += [clan.id] if held and len(held) == len(clan.units) else held
    return listed(_troops(board, force, id) for id in ids)


def _troops(board: Board, force: Force, id: int) -> str:
    for clan in force.army.clans:
        if clan.id == id:
            return the_clan(clan.leader)
        if one_unit_of(clan) == id:
            return f"one unit of {the_clan(clan.leader)}"
    return next(unit_label(unit, force.army, board.catalogue) for unit in force.army.units if unit.id == id)


def _plan_in_words(seen: View, side: int, plan: Plan) -> str:
    board = seen.board
    troops = _troops(board, board.sides[side], troops_of(plan))
    troops = troops[0].upper() + troops[1:]
    whose = "your" if side == seen.viewer else "its owner's"
    if isinstance(plan, FlankMarch):
        return f"{troops} marches round {whose} {plan.flank} flank."
    piece = board.pieces[plan.piece - 1].name
    if isinstance(plan, Guides):
        return f"{troops} is guided across {piece}."
    if not isinstance(plan, Ambush):
        return f"{troops} hides in {piece}."
    if plan.spot is None:
        return f"{troops} waits {plan.cover} {piece}."
    across, up = board.terms.table.turned_point(plan.spot, side)
    spot = f"{inches(across)} from {whose} left and {inches(up)} from {whose} edge"
    return f"{troops} waits {plan.cover} {piece}, {spot}."
