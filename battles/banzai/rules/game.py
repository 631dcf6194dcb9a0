"""A set-up as a game of one side. It has no secrets, so its view is its state."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from battles.banzai.rules import aids, setup
from battles.banzai.rules.aids import Aftermath, Solo
from battles.banzai.rules.clash import MOST_COUNTERS, SIDES, Clash, why_it_stays
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.setup import SetUp
from battles.banzai.rules.troops import Entry
from core.engine.context import Event
from core.engine.game import ActionType, Refused, Rules
from core.text.messages import Message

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
    rolled_again: int = 0  # Counts every part, and the aftermath.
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


def _solo(state: State, side: int, action: Solo, context: TableContext) -> State:
    if action.question not in aids.QUESTIONS:
        raise Refused("banzai.no-such-question")
    aids.answer(action, context)
    return replace(state, solo=(*context.events, *state.solo)[:SOLO_ROLLS_KEPT])


def _aftermath(state: State, side: int, action: Aftermath, context: TableContext) -> State:
    if action.victor not in SIDES:
        raise Refused("banzai.no-victor", "victor")
    if not all(1 <= counters <= MOST_COUNTERS for counters in action.counters):
        raise Refused("banzai.wrong-counters", most=MOST_COUNTERS)
    aids.roll_aftermath(action, context)
    if state.aftermath:
        state = replace(_rolled_again(state, "aftermath"), aftermath_again=state.aftermath_again + 1)
    return replace(state, aftermath=tuple(context.events))


def _roll(state: State, side: int, action: Roll, context: TableContext) -> State:
    assert state.clash
    if why := why_it_stays(state.clash):
        raise Refused(why)
    if action.part not in setup.PARTS:
        raise Refused("banzai.no-such-part")
    if not state.setup:
        return replace(state, setup=setup.roll(state.clash, context))
    made = setup.roll(state.clash, context, state.setup, setup.PARTS[action.part])
    return replace(_rolled_again(state, action.part), setup=made, set_aside=state.entries)


def _enter_cards(state: State, side: int, action: EnterCards, context: TableContext) -> State:
    assert state.clash
    made = setup.roll(state.clash, context, state.setup, setup.WITH_TROOPS, action.entries)
    # Each correction rolls the figures and leaders afresh.
    state = _rolled_again(state, "entered") if state.entries else replace(state, last_change="entered")
    return replace(state, setup=made)


def _rolled_again(state: State, change: str) -> State:
    return replace(state, last_change=change, rolled_again=state.rolled_again + 1)


def _upgrade_lines_to_events(stored: Any) -> Any:
    """Format 1 held English sentences, which stay as they were."""

    def events(lines: Any) -> list[Any]:
        return [{"message": Message("engine.verbatim", text=e["text"]), "dice": e["dice"]} for e in lines]

    if made := stored["setup"]:
        left_out = [Message("engine.verbatim", text=text) for text in made["troops"]["left_out"]]
        log = {step: events(line for line in made["log"] if line["kind"] == step) for step in setup.STEPS}
        made = made | {"log": log, "troops": made["troops"] | {"left_out": left_out}}
    return stored | {"setup": made, "solo": events(stored["solo"]), "aftermath": events(stored["aftermath"])}


BANZAI: Rules[State, Action, State] = Rules(
    kind="banzai",
    state_type=TypeAdapter(State),
    actions={
        "solo": ActionType(Solo, _solo),
        "aftermath": ActionType(Aftermath, _aftermath),
        "roll": ActionType(Roll, _roll, lambda state: bool(state.clash)),
        "enter-cards": ActionType(EnterCards, _enter_cards, lambda state: bool(state.setup)),
    },
    view=lambda state, viewer: state,
    # A form means the same whenever it is sent.
    moment=lambda state: "any",
    context=lambda state, dice, now: TableContext(dice),
    format=2,
    upgrades={1: _upgrade_lines_to_events},
)
