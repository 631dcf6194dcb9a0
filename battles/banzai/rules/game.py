"""A set-up as a game of one seat. It has no secrets, so its view is its state."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from battles.banzai.rules import aftermath, setup, solo
from battles.banzai.rules.aftermath import Aftermath
from battles.banzai.rules.clash import MOST_COUNTERS, SIDES, Clash, why_it_stays
from battles.banzai.rules.rolling import Event, Roller
from battles.banzai.rules.setup import SetUp
from battles.banzai.rules.solo import Solo
from battles.banzai.rules.troops import Entry
from core.engine.dice import Dice
from core.engine.game import Refused, Rules
from core.engine.shape import check_shape

SOLO_ROLLS_KEPT = 6


@dataclass(frozen=True)
class Roll:
    part: str = "everything"


@dataclass(frozen=True)
class EnterCards:
    entries: tuple[Entry, ...]


Action = Roll | EnterCards | Solo | Aftermath


@dataclass(frozen=True)
class State:
    """With no clash, only the solo rolls and the aftermath are open."""

    clash: Clash | None = None
    setup: SetUp | None = None
    rolled_again: int = 0  # Of every part, the aftermath too.
    # What was last done to the set-up: a part, "aftermath" or "entered".
    last_change: str = ""
    # The latest first.
    solo: tuple[Event, ...] = ()
    aftermath: tuple[Event, ...] = ()
    aftermath_again: int = 0
    # Cards that were entered before new troops were dealt, so that nobody enters them twice.
    set_aside: tuple[Entry, ...] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The cards last entered."""
        return (self.setup.troops.entered if self.setup else ()) or self.set_aside


def moves(state: State) -> list[type]:
    return [Solo, Aftermath, *([Roll] if state.clash else []), *([EnterCards] if state.setup else [])]


def apply(state: State, seat: int, action: Action, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    if type(action) not in moves(state):
        raise Refused("You cannot do that now.")
    check_shape(action)
    if isinstance(action, Solo):
        if action.question not in solo.QUESTIONS:
            raise Refused("There is no such solo roll.")
        solo.answer(action, roller := Roller(dice, "solo"))
        return replace(state, solo=(roller.lines + state.solo)[:SOLO_ROLLS_KEPT]), roller.lines
    if isinstance(action, Aftermath):
        if action.victor not in SIDES:
            raise Refused("Say who won.", "victor")
        if not all(1 <= counters <= MOST_COUNTERS for counters in action.counters):
            raise Refused(f"A side has 1 to {MOST_COUNTERS} soldier counters.")
        aftermath.roll(action, roller := Roller(dice, "aftermath"))
        if state.aftermath:
            state = replace(_counted(state, "aftermath"), aftermath_again=state.aftermath_again + 1)
        return replace(state, aftermath=roller.lines), roller.lines
    return _set_up(state, action, dice)


def _counted(state: State, change: str) -> State:
    return replace(state, last_change=change, rolled_again=state.rolled_again + 1)


def _set_up(state: State, action: Roll | EnterCards, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    clash = state.clash
    assert clash
    if why := why_it_stays(clash):
        raise Refused(why)
    steps: tuple[str, ...]
    if isinstance(action, EnterCards):
        steps, entries = setup.WITH_TROOPS, action.entries
        # Each correction rolls the figures and leaders afresh.
        state = _counted(state, "entered") if state.entries else replace(state, last_change="entered")
    elif action.part not in setup.PARTS:
        raise Refused("A set-up has no such part.")
    elif state.setup:
        steps, entries = setup.PARTS[action.part], None
        state = replace(_counted(state, action.part), set_aside=state.entries)
    else:
        steps, entries = setup.STEPS, None
    made = setup.roll(clash, dice, state.setup, steps, entries)
    return replace(state, setup=made), tuple(line for line in made.log if line.kind in steps)


# A form means the same whenever it is sent, so there is only one moment.
BANZAI: Rules[State, Action, State] = Rules(
    "banzai", TypeAdapter(State), apply, lambda state, viewer: state, moves, lambda state: "any"
)
