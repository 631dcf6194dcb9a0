"""Step 4: choosing three of the areas won, and rolling their tables."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.text.words import counted, listed
from pregame.rules.allocation import winner_of
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.state import SEATS, Board, State


@dataclass(frozen=True)
class ChooseTables:
    areas: tuple[str, ...]


@dataclass(frozen=True)
class RollTables:
    pass


def tables_won(board: Board, seat: int) -> tuple[str, ...]:
    """R21a: where the terrain bid needs no roll, it is not one of the three."""
    unrolled = "terrain" if "bid-goes-first" in board.terms.house_rules else None
    return tuple(area for area in AREAS if winner_of(board, area) == seat and area != unrolled)


def begin_choice(state: State, context: ActionContext) -> State:
    for seat in SEATS:
        won = [AREAS[area].name for area in AREAS if winner_of(state.board, area) == seat]
        context.note("areas-won", seat, f"wins {listed(won) if won else 'no area'}.")
        state = state.with_side(seat, replace(state.board.sides[seat], to_roll=tables_won(state.board, seat)))
    return state.awaiting(
        *(seat for seat in SEATS if len(state.board.sides[seat].to_roll) > FIGURES.most_tables)
    )


def choose_tables(state: State, seat: int, action: ChooseTables, context: ActionContext) -> State:
    side = state.board.sides[seat]
    chosen = tuple(area for area in side.to_roll if area in action.areas)
    if set(action.areas) != set(chosen):
        raise Refused("Choose among the areas that you won.", "areas")
    if len(chosen) != FIGURES.most_tables:
        raise Refused(f"Choose exactly {FIGURES.most_tables} areas. You chose {len(chosen)}.", "areas", "R13")
    lapsed = listed(AREAS[area].name for area in side.to_roll if area not in chosen)
    context.note(
        "choice", seat, f"keeps {listed(AREAS[area].name for area in chosen)}, and lets {lapsed} lapse."
    )
    return state.with_side(seat, replace(side, to_roll=chosen)).done(seat)


def begin_tables(state: State, context: ActionContext) -> State:
    return state.awaiting(*(seat for seat in SEATS if state.board.sides[seat].to_roll))


def roll_tables(state: State, seat: int, action: RollTables, context: ActionContext) -> State:
    side = state.board.sides[seat]
    for area in side.to_roll:
        die = context.roll(seat, f"the {AREAS[area].name} table")
        row = AREAS[area].row(die.face)
        context.note("table", seat, f"rolls {AREAS[area].name}: {row.text}.", die)
        side = replace(side, tables={**side.tables, area: die.face})
        if row.effect == "re-rolls":
            dice = context.handful(seat, "your number of re-rolls", row.count)
            side = replace(side, re_rolls=sum(die.face for die in dice))
            context.note("re-rolls", seat, f"has {counted(side.re_rolls, 're-roll')} for the battle.", *dice)
    return state.with_side(seat, replace(side, to_roll=())).done(seat)
