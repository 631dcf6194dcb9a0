"""A battle that takes up where a pregame left off."""

from collections.abc import Sequence
from dataclasses import replace

from armies.rules.army import GENERAL
from battles.companion.rules.forces import force_of, stratagem_of
from battles.companion.rules.muster import FLANKS, holding_back
from battles.companion.rules.solo.from_deployment import plan_after
from battles.companion.rules.state import SIDES, Board, Force, Name, Secrets, State, Terms
from battles.companion.rules.stratagems import shown_to_all
from core.engine.lineup import Team
from core.text.messages import Message
from core.text.words import inches
from pregame.rules import state as pregame
from pregame.rules.forces import one_unit_of
from pregame.rules.plans import PLANNED, troops_of


def battle_after(views: Sequence[pregame.View], alone: bool = False, computer: bool = False) -> State:
    """Builds a battle from the views of the pregame's two sides."""
    before = views[0].board
    board = Board(
        Terms(scenario=before.terms.scenario, figures=before.catalogue.figures),
        alone or computer,
        computer,
        "ready",
        (),
    )
    board = replace(board, pieces=tuple(piece.label for piece in before.standing))
    secrets, teams = [], []
    for side in SIDES:
        force, ids = _force(before, side)
        board = board.with_force(side, force)
        if computer and side:
            plan_of_battle = plan_after(before, side, force.commands[0].id, ids)
            board = replace(board, terms=replace(board.terms, plan=plan_of_battle))
        teams.append(_team(before.teams[side], ids | {GENERAL: force.commands[0].id}))
        own, stratagems = views[side].secrets, []
        assert own.army and own.plans is not None
        for id, plan in zip(own.army.stratagems, own.plans, strict=True):
            stratagem = stratagem_of(id, before.catalogue)
            if plan:
                piece = "" if isinstance(plan, pregame.FlankMarch) else before.pieces[plan.piece - 1].label
                where = _where(before, side, plan, piece)
                stratagem = replace(stratagem, troops=ids[troops_of(plan)], where=where, piece=piece)
            elif id in PLANNED:
                stratagem = replace(stratagem, fate="lost")
            if plan in before.sides[side].revealed:
                stratagem = replace(stratagem, fate="played")
                board = shown_to_all(board, side, stratagem)
            stratagems.append(stratagem)
        board = holding_back(board, stratagems)
        secrets.append(
            Secrets(None, tuple(stratagems), own.list_id, tuple(each.list_id for each in own.partners))
        )
    return State(board, (secrets[0], secrets[1]), teams=(teams[0], teams[1]))


def _team(team: Team, ids: dict[int, int]) -> Team:
    commanders = {ids[id]: player for id, player in team.commanders.items()}
    return replace(team, commanders=commanders, chosen=tuple(ids[id] for id in team.chosen))


def _force(before: pregame.Board, side: int) -> tuple[Force, dict[int, int]]:
    """A side's force, and the battle's id for each of the pregame's clans and units."""
    theirs = before.sides[side]
    force = force_of(theirs.army, before.catalogue, side, theirs.points)
    general, *clans = force.commands
    ids = {old.id: new.id for old, new in zip(theirs.army.clans, clans, strict=True)}
    ids |= {old.id: new.id for old, new in zip(theirs.army.units, force.units, strict=True)}
    ids |= {one_unit_of(old): -ids[old.id] for old in theirs.army.clans}
    late = ids.get(theirs.delayed_clan or 0)
    bribe = theirs.result("subversion").effect
    heading = replace(
        force.side,
        points=theirs.points if force.units else None,
        re_rolls=theirs.re_rolls,
        bribe="defect" if bribe == "defect" else "hold-back" if bribe else None,
    )
    commands = (
        replace(general, rating=theirs.general_rating),
        *(replace(clan, delayed=clan.id == late, absent=clan.id == late) for clan in clans),
    )
    units = tuple(replace(unit, absent=unit.command == late) for unit in force.units)
    return replace(force, side=heading, commands=commands, units=units), ids


def _where(before: pregame.Board, side: int, plan: pregame.Plan, piece: Name) -> Message:
    match plan:
        case pregame.FlankMarch(flank=flank):
            return FLANKS[flank]
        case pregame.Guides():
            return Message("battle.across", piece=piece)
        case pregame.Ambush(cover=cover, spot=spot):
            place = Message("battle.behind" if cover == "behind" else "battle.in", piece=piece)
            if not spot:
                return place
            across, up = before.terms.table.turned_point(spot, side)
            return Message("battle.measured", place=place, across=inches(across), up=inches(up))
    return Message("battle.in", piece=piece)
