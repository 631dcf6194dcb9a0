"""Steps 1 and 2: the lists are frozen, then the generals and the war chests are rolled."""

import itertools
from dataclasses import dataclass, replace

from armies.rules.army import Army, Clan, General, Unit, clan_name, faction_name
from armies.rules.catalogue import Catalogue
from armies.rules.comparison import title
from armies.rules.limits import check_size
from armies.rules.points import total_points
from armies.rules.profiles import options_of
from armies.rules.repricing import lacking
from armies.rules.restrictions import judge
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules import paper, staging, teams
from pregame.rules.figures import FIGURES
from pregame.rules.state import HOST, SIDES, Board, Force, Secrets, State, enemy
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
    return State(staging.opening_board(terms, catalogue))


def why_not(army: Army, catalogue: Catalogue, board: Board, side: int) -> Message | None:
    """The reason that a list cannot be brought to this game, if there is one."""
    if unknown := unknown_entries(army, catalogue):
        return unknown[0]
    if catalogue != board.catalogue:
        missing = tuple(lacking(army, catalogue, board.catalogue))
        code = "pregame.other-catalogue-lacks" if missing else "pregame.other-catalogue"
        return Message(code, catalogue=title(board.catalogue), missing=missing)
    if (occasion := board.terms.occasion) and occasion.factions[side] not in ("", army.faction):
        return Message("pregame.wrong-faction", faction=catalogue.faction[occasion.factions[side]].name)
    if wrong := staging.wrong_faction(board, side, army.faction):
        return wrong
    if not (own := judge(army, catalogue)).legal:
        return Message("pregame.illegal", violation=own.violations[0].message)
    here = judge(replace(as_fielded(army, board), limit=None), catalogue)
    if not here.legal:
        return Message("pregame.illegal-here", violation=here.violations[0].message)
    if here.points > board.terms.limits[side]:
        return Message("pregame.over-limit", count=here.points, limit=board.terms.limits[side])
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


def bring_army(state: State, side: int, action: BringArmy, context: ActionContext) -> State:
    if action.on_paper:
        paper.check(action.army, state.board)
        if wrong := staging.wrong_faction(state.board, side, action.army.faction):
            raise Refused(wrong, "faction")
    elif reason := why_not(action.army, action.catalogue, state.board, side):
        raise Refused("pregame.unplayable", "army", reason=reason)
    earlier = state.secrets[side]
    secrets = teams.united(Secrets(action.army, list_id=action.list_id), earlier.partners, state.board, side)
    check_united(secrets, state.board, side)
    if earlier.army is None:
        context.log("pregame.list-in", side)
    return mustered(state.with_secrets(side, secrets), side)


def check_united(secrets: Secrets, board: Board, side: int) -> None:
    """An army and its partners' clans are judged as one list (R121)."""
    if not (secrets.army and secrets.before_partners):
        return
    if not secrets.before_partners.units:
        raise Refused("pregame.partner.on-paper", "army")
    check_size(secrets.army)
    limit = board.terms.limits[side]
    if (over := total_points(as_fielded(secrets.army, board), board.catalogue) - limit) > 0:
        raise Refused("pregame.partner.over-limit", "army", "R122", over=over, limit=limit)
    if reason := why_not(secrets.army, board.catalogue, board, side):
        raise Refused("pregame.partner.does-not-fit", "army", "R121", reason=reason)


def mustered(state: State, side: int) -> State:
    """A side is done once its army is in, and it waits for no partner."""
    return state.done(side) if state.secrets[side].army and not teams.waits(state.board, side) else state


def change_terms(state: State, side: int, action: ChangeTerms, context: ActionContext) -> State:
    check_terms(action.terms)
    fixed = state.board.terms
    if action.terms.occasion != fixed.occasion or (fixed.occasion and action.terms.limits != fixed.limits):
        raise Refused("pregame.campaign-sets-limits", "limit")
    catalogue = action.catalogue or state.board.catalogue
    if fixed.occasion and set(fixed.occasion.factions) - {"", *catalogue.faction}:
        raise Refused("pregame.catalogue-lacks-faction", "catalogue")
    if action.terms == fixed and catalogue == state.board.catalogue:
        return state
    # Both lists go back: the opponent has not agreed to these terms, and whether the host's
    # list still fits would tell of its stratagems.
    code = "pregame.terms" if catalogue == state.board.catalogue else "pregame.terms.catalogue"
    context.log(code, HOST, catalogue=title(catalogue))
    changed = new_pregame(action.terms, catalogue)
    return changed.with_board(
        replace(changed.board, teams=state.board.teams, temperament=state.board.temperament)
    )


def unseat(state: State, side: int, action: Unseat, context: ActionContext) -> State:
    guest = enemy(HOST)
    context.log("pregame.unseated", HOST)
    emptied = state.with_secrets(guest, Secrets()).with_force(guest, Force())
    starting = tuple(each for each in state.board.starting if each != guest)
    return emptied.with_board(replace(emptied.board, starting=starting)).awaiting(*state.board.awaited, guest)


def finish(state: State, context: ActionContext) -> State:
    catalogue = state.board.catalogue
    for side in SIDES:
        brought = state.secrets[side].army
        assert brought
        army = _open_to_both(as_fielded(brought, state.board))
        on_paper = not army.units  # Any other list needs a unit to be legal.
        points = 0 if on_paper else total_points(army, catalogue)
        code = "pregame.army.on-paper" if on_paper else "pregame.army"
        context.log(code, side, army=army.name, faction=faction_name(army, catalogue), count=points)
        state = teams.deal(state.with_force(side, Force(army, points, on_paper=on_paper)), side)
    for side in SIDES:
        die = context.roll(side, Message("pregame.for-general"))
        rating = FIGURES.general_ratings[die.face - 1]
        context.log("pregame.general", side, die, rating=rating)
        state = state.with_force(side, replace(state.board.sides[side], general_rating=rating))
    for side in SIDES:
        force = state.board.sides[side]
        die = context.roll(side, Message("pregame.for-chest"))
        chest = die.face * FIGURES.rich_koku_a_pip.get(force.army.faction, FIGURES.koku_a_pip)
        context.log("pregame.chest", side, die, koku=chest)
        state = state.with_force(side, replace(force, chest=chest))
    return state


def unknown_entries(army: Army, catalogue: Catalogue) -> list[Message]:
    return [
        Message(code, id=id)
        for code, ids, known in (
            ("pregame.unknown-faction", [army.faction], catalogue.faction),
            ("pregame.unknown-leader", [clan.rating for clan in army.clans], catalogue.leader_points),
            ("pregame.unknown-unit", [unit.type for unit in army.units], catalogue.unit),
            ("pregame.unknown-option", [id for unit in army.units for id in unit.options], catalogue.option),
            ("pregame.unknown-stratagem", army.stratagems, catalogue.stratagem),
        )
        for id in ids
        if id not in known
    ]


def _leaders(army: Army) -> list[str]:
    """Players pick clans by their leaders' names, so namesakes are told apart by their places in the list."""
    names = [clan_name(army, clan) for clan in army.clans]
    return [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def _open_to_both(army: Army) -> Army:
    """R9, R10: builds the army afresh from what may be seen, so no stratagem, note or limit comes along."""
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
