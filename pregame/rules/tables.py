"""Step 4: choosing three of the areas won, and rolling their tables."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.allocation import winner_of
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.odds import needs_roll
from pregame.rules.state import SIDES, State


@dataclass(frozen=True)
class ChooseTables:
    areas: tuple[str, ...]


@dataclass(frozen=True)
class RollTables:
    pass


def begin_choice(state: State, context: ActionContext) -> State:
    for side in SIDES:
        won = [area for area in AREAS if winner_of(state.board, area) == side]
        labels = tuple(AREAS[area].label for area in won)
        context.log("pregame.areas-won" if won else "pregame.areas-won.none", side, areas=labels)
        to_roll = tuple(area for area in won if needs_roll(area, state.board.terms.house_rules))
        state = state.with_force(side, replace(state.board.sides[side], to_roll=to_roll))
    return state.awaiting(
        *(side for side in SIDES if len(state.board.sides[side].to_roll) > FIGURES.most_tables)
    )


def choose_tables(state: State, side: int, action: ChooseTables, context: ActionContext) -> State:
    force = state.board.sides[side]
    chosen = tuple(area for area in force.to_roll if area in action.areas)
    if set(action.areas) != set(chosen):
        raise Refused("pregame.area-not-won", "areas")
    if len(chosen) != FIGURES.most_tables:
        raise Refused("pregame.choose-exactly", "areas", "R13", count=FIGURES.most_tables, chosen=len(chosen))
    lapsed = tuple(AREAS[area].label for area in force.to_roll if area not in chosen)
    context.log("pregame.choice", side, kept=tuple(AREAS[area].label for area in chosen), lapsed=lapsed)
    return state.with_force(side, replace(force, to_roll=chosen)).done(side)


def begin_tables(state: State, context: ActionContext) -> State:
    return state.awaiting(*(side for side in SIDES if state.board.sides[side].to_roll))


def roll_tables(state: State, side: int, action: RollTables, context: ActionContext) -> State:
    force = state.board.sides[side]
    for area in force.to_roll:
        die = context.roll(side, Message("pregame.for-table", area=AREAS[area].label))
        row = AREAS[area].row(die.face)
        context.log("pregame.table", side, die, area=AREAS[area].label, result=row.text)
        force = replace(force, tables={**force.tables, area: die.face})
        if row.effect == "re-rolls":
            dice = context.handful(side, Message("pregame.for-re-rolls"), row.count)
            faces = tuple(die.face for die in dice)
            force = replace(force, re_rolls=sum(faces), re_roll_dice=faces)
            context.log("pregame.re-rolls", side, *dice, count=force.re_rolls)
    return state.with_force(side, replace(force, to_roll=())).done(side)
