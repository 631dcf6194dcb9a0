"""Steps 1 and 2: the lists are frozen, then the generals and the war chests are rolled."""

import itertools
from dataclasses import dataclass, replace

from armies.rules.army import Army, Clan, General, Unit, clan_name, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.comparison import title
from armies.rules.points import total_points
from armies.rules.profiles import options_of
from armies.rules.repricing import lacking
from armies.rules.restrictions import judge
from core.engine.context import ActionContext
from core.engine.game import Refused
from pregame.rules import paper
from pregame.rules.figures import FIGURES
from pregame.rules.state import HOST, SEATS, Board, Secrets, Side, State, enemy
from pregame.rules.terms import Terms, check_terms


@dataclass(frozen=True)
class BringArmy:
    army: Army
    catalogue: Catalogue
    list_id: str = ""
    on_paper: bool = False


@dataclass(frozen=True)
class ChangeTerms:
    terms: Terms
    catalogue: Catalogue | None = None  # None keeps the game's.


@dataclass(frozen=True)
class Unseat:
    """The host frees the second seat, when the wrong person has taken it."""


def new_pregame(terms: Terms, catalogue: Catalogue) -> State:
    check_terms(terms)
    return State(Board(terms, catalogue))


def why_not(army: Army, catalogue: Catalogue, board: Board, seat: int) -> str | None:
    """The reason that a list cannot be brought to this game, if there is one."""
    if unknown := unknown_entries(army, catalogue):
        return f"The catalogue has no {unknown[0]}."
    if catalogue != board.catalogue:
        missing = lacking(army, catalogue, board.catalogue)
        lacks = f", which lacks {', '.join(missing)}" if missing else ""
        return f"This game uses the catalogue {title(board.catalogue)}{lacks}."
    if (occasion := board.terms.occasion) and army.faction != occasion.factions[seat]:
        return f"This battle calls for the faction {catalogue.faction[occasion.factions[seat]].name}."
    if not (own := judge(army, catalogue)).legal:
        return f"It is not legal. {own.violations[0].message}"
    here = judge(replace(as_fielded(army, board), limit=None), catalogue)
    if not here.legal:
        return f"It is not legal by this game's house rules. {here.violations[0].message}"
    if here.points > board.terms.limits[seat]:
        return f"It costs {here.points} points, and the limit is {board.terms.limits[seat]}."
    return None


def as_fielded(army: Army, board: Board) -> Army:
    """The list under the game's house rules, keeping each option that its own gave it (R10a)."""

    def spelt_out(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(
            replace(unit, options=tuple(option.id for option in options_of(unit, army, board.catalogue)))
            for unit in units
        )

    return replace(
        army,
        general=replace(army.general, units=spelt_out(army.general.units)),
        clans=tuple(replace(clan, units=spelt_out(clan.units)) for clan in army.clans),
        house_rules=board.terms.list_rules,
    )


def bring_army(state: State, seat: int, action: BringArmy, context: ActionContext) -> State:
    if action.on_paper:
        paper.check(action.army, state.board)
    elif reason := why_not(action.army, action.catalogue, state.board, seat):
        raise Refused(f"That list cannot be played here. {reason}", "army")
    if seat in state.board.awaited:
        context.note("list-in", seat, "brings a list.")
    return state.with_secrets(seat, Secrets(action.army, list_id=action.list_id)).done(seat)


def change_terms(state: State, seat: int, action: ChangeTerms, context: ActionContext) -> State:
    check_terms(action.terms)
    fixed = state.board.terms
    if action.terms.occasion != fixed.occasion or (fixed.occasion and action.terms.limits != fixed.limits):
        raise Refused("The campaign sets the limits for this battle.", "limit")
    catalogue = action.catalogue or state.board.catalogue
    if fixed.occasion and not all(faction in catalogue.faction for faction in fixed.occasion.factions):
        raise Refused("That catalogue lacks a faction that this battle calls for.", "catalogue")
    if action.terms == fixed and catalogue == state.board.catalogue:
        return state
    # Both lists go back: the opponent has not agreed to these terms, and whether the host's
    # list still fits would tell of its stratagems.
    now = "" if catalogue == state.board.catalogue else f", and the catalogue is now {title(catalogue)}"
    context.note("terms", HOST, f"changes the terms{now}. Both players bring a list again.")
    return State(Board(action.terms, catalogue))


def unseat(state: State, seat: int, action: Unseat, context: ActionContext) -> State:
    guest = enemy(HOST)
    context.note("unseated", HOST, "frees the other seat.")
    emptied = state.with_secrets(guest, Secrets()).with_side(guest, Side())
    return emptied.awaiting(*state.board.awaited, guest)


def finish(state: State, context: ActionContext) -> State:
    catalogue = state.board.catalogue
    for seat in SEATS:
        brought = state.secrets[seat].army
        assert brought
        army = _open_to_both(as_fielded(brought, state.board))
        on_paper = not army.units  # Any other list needs a unit to be legal.
        points = 0 if on_paper else total_points(army, catalogue)
        size = "from a list on paper" if on_paper else f"{points} points"
        context.note("army", seat, f"fields {army.name}: {faction_name(army, catalogue)}, {size}.")
        state = state.with_side(seat, Side(army, points, on_paper=on_paper))
    for seat in SEATS:
        die = context.roll(seat, "your general's rating")
        rating = FIGURES.general_ratings[die.face - 1]
        context.note("general", seat, f"has a general of rating {rating}.", die)
        state = state.with_side(seat, replace(state.board.sides[seat], general_rating=rating))
    for seat in SEATS:
        side = state.board.sides[seat]
        die = context.roll(seat, "your war chest")
        chest = die.face * FIGURES.rich_koku_a_pip.get(side.army.faction, FIGURES.koku_a_pip)
        context.note("chest", seat, f"has a war chest of {chest} koku.", die)
        state = state.with_side(seat, replace(side, chest=chest))
    return state


def unknown_entries(army: Army, catalogue: Catalogue) -> list[str]:
    return [
        f"{what} {id}"
        for what, ids, known in (
            ("faction", [army.faction], catalogue.faction),
            ("leader of rating", [clan.rating for clan in army.clans], catalogue.leader_points),
            ("unit", [unit.type for unit in army.units], catalogue.unit),
            ("option", [id for unit in army.units for id in unit.options], catalogue.option),
            ("stratagem", army.stratagems, catalogue.stratagem),
        )
        for id in ids
        if id not in known
    ]


def _leaders(army: Army) -> list[str]:
    """Players pick clans by their leaders' names, so namesakes are told apart by their places in the list."""
    names = [clan_name(army, clan) for clan in army.clans]
    return [f"{name} (clan {n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def _open_to_both(army: Army) -> Army:
    """R9, R10: built afresh from what may be seen, so that no stratagem, note or limit comes along."""
    ids = itertools.count(1)

    def one_to_a_line(units: tuple[Unit, ...]) -> tuple[Unit, ...]:
        return tuple(
            Unit(next(ids), unit.type, 1, unit.options, unit.name)
            for unit in units
            for _ in range(unit.count)
        )

    return Army(
        name=army.name,
        faction=army.faction,
        house=army.house if army.faction == "other" else "",
        house_rules=army.house_rules,
        general=General(army.general.name, one_to_a_line(army.general.units)),
        clans=tuple(
            Clan(next(ids), leader, clan.rating, one_to_a_line(clan.units))
            for clan, leader in zip(army.clans, _leaders(army), strict=True)
        ),
    )
