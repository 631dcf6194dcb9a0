"""Several players on a side, and which of its commands each one runs (R120)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from armies.rules.army import Army, General
from armies.rules.catalogue import Catalogue
from armies.rules.limits import MOST_CLANS, MOST_UNITS, TOO_MANY_CLANS, TOO_MANY_UNITS
from battles.companion.rules.forces import IDS_A_SIDE, force_of
from battles.companion.rules.state import SIDES, Board, State, View
from core.engine.context import ActionContext
from core.engine.game import Refused
from core.engine.handing_over import HandOver, handed_over, log_hand_over
from core.engine.lineup import Lineup, Team, dealt, reseated
from core.text.messages import Message


@dataclass(frozen=True)
class BringClans:
    """A partner adds the clans of `army`, in a battle that has had no pregame (R121a)."""

    player: int
    army: Army
    catalogue: Catalogue
    list_id: str = ""


def has_partners(seen: View) -> bool:
    return seen.viewer is not None and seen.viewer in SIDES and seen.teams[seen.viewer].is_shared


def may_bring(seen: View) -> bool:
    return has_partners(seen) and seen.board.mustered_here


def bring_clans(state: State, actor: int, action: BringClans, context: ActionContext) -> State:
    board, team, army = state.board, state.teams[actor], replace(action.army, general=General())
    _check_clans(board, actor, army)
    if action.player not in team.players:
        raise Refused("engine.not-your-partner")
    force = force_of(army, action.catalogue, 0)
    taken = [each.id for each in board.commands] + [each.id for each in board.units]
    last = max(id for id in taken if id // IDS_A_SIDE == actor)
    numbered = enumerate(zip(force.commands[1:], army.clans, strict=True), len(board.clans(actor)) + 1)
    clans = tuple(
        replace(each, id=last + each.id, side=actor, leader=each.leader if clan.leader else _unnamed(number))
        for number, (each, clan) in numbered
    )
    units = tuple(replace(unit, id=last + unit.id, command=last + unit.command) for unit in force.units)
    board = replace(board, commands=board.commands + clans, units=board.units + units).with_rules(force.rules)
    if (points := board.sides[actor].points) is not None and force.side.points is not None:
        board = board.with_side(actor, points=points + force.side.points - action.catalogue.general_points)
    context.log("battle.clans-brought", actor, leaders=tuple(clan.leader for clan in clans))
    # What they were dealt goes back to the others.
    others = tuple(player for player in team.players if player != action.player)
    kept = {id: each for id, each in team.commanders.items() if each != action.player or id in team.chosen}
    returned = [id for id in team.commanders if id not in kept]
    given = dealt(replace(team, players=others, commanders={}), returned).commanders
    brought = {clan.id: action.player for clan in clans}
    team = replace(team, commanders=kept | given | brought, chosen=(*team.chosen, *brought))
    secrets = state.secrets[actor]
    secrets = replace(secrets, partners_lists=(*secrets.partners_lists, action.list_id))
    return _with_team(replace(state, board=board).with_secrets(actor, secrets), actor, team)


def _check_clans(board: Board, side: int, army: Army) -> None:
    if not army.clans:
        raise Refused("pregame.partner.no-clans")
    present = {each.leader for each in (board.general(side), *board.clans(side))}
    if twice := next((clan.leader for clan in army.clans if clan.leader in present), None):
        raise Refused("battle.clan-is-in", leader=twice)
    if len(board.clans(side)) + len(army.clans) > MOST_CLANS:
        raise Refused(TOO_MANY_CLANS)
    if len(board.units_on(side)) + army.unit_count > MOST_UNITS:
        raise Refused(TOO_MANY_UNITS)


def _unnamed(number: int) -> Message:
    return Message("army.numbered-clan", number=number)


def hand_over(state: State, actor: int, action: HandOver, context: ActionContext) -> State:
    team = handed_over(state.teams[actor], action)
    if team != state.teams[actor]:
        log_hand_over(context, actor, state.board.command(action.command).leader)
    return _with_team(state, actor, team)


def reseat(state: State, lineups: Sequence[Lineup], rolling: bool) -> State:
    first, second = (reseated(state.teams[n], lineups[n], _commands(state.board, n)) for n in SIDES)
    return replace(state, teams=(first, second))


def follow(state: State) -> State:
    """Deals the commands as the armies come in, and a clan that has changed sides."""
    if not any(team.players for team in state.teams):
        return state
    first, second = (dealt(state.teams[side], _commands(state.board, side)) for side in SIDES)
    return replace(state, teams=(first, second))


def _commands(board: Board, side: int) -> list[int]:
    return [each.id for each in (board.general(side), *board.clans(side))] if board.commands else []


def _with_team(state: State, side: int, team: Team) -> State:
    first, second = state.teams
    return replace(state, teams=(first, team) if side else (team, second))
