"""The bids side by side once both are sealed, with each table's dice and what came of them."""

from dataclasses import dataclass
from typing import Literal

from armies.rules.army import Unit, the_clan
from core.text.messages import Message
from pregame.rules.allocation import winner_of
from pregame.rules.dirty_tricks import victim_of
from pregame.rules.figures import AREAS, NOTHING, Area, Row
from pregame.rules.odds import needs_roll
from pregame.rules.state import Board, View, enemy


@dataclass(frozen=True)
class Contest:
    area: Area
    bids: tuple[int, ...]  # By side.
    winner: int | None
    face: int | None
    outcome: Message
    # The dice that say how many re-rolls.
    more_dice: tuple[int, ...]
    gains: bool


@dataclass(frozen=True)
class Reveal:
    seen: View

    @property
    def place(self) -> Literal["above", "below", ""]:
        """Where the card stands beside the step.

        It leads until the viewer has selected terrain. The computer does that at once, so it comes back.
        """
        board = self.seen.board
        if board.reached("choice") and not board.reached("replacement"):
            return "above" if board.sides[self.seen.viewer or 0].selection is None else ""
        return "below" if board.step == "plans" else ""

    @property
    def contests(self) -> list[Contest]:
        """Each area that anyone bid on."""
        board = self.seen.board
        return [
            _contest(board, id) for id in AREAS if any(force.bids and force.bids[id] for force in board.sides)
        ]


def _contest(board: Board, id: str) -> Contest:
    bids, winner = tuple((force.bids or {})[id] for force in board.sides), winner_of(board, id)
    if winner is None:
        return Contest(AREAS[id], bids, None, None, Message("pregame.came.tie"), (), False)
    force = board.sides[winner]
    if face := force.tables.get(id):
        row = force.result(id)
        more = force.re_roll_dice if row.effect == "re-rolls" else ()
        return Contest(AREAS[id], bids, winner, face, _outcome(board, winner, row), more, bool(row.effect))
    certain = not needs_roll(id, board.terms.house_rules)
    code = "go-first" if certain else "to-roll" if id in force.to_roll else "lapsed"
    return Contest(AREAS[id], bids, winner, None, Message(f"pregame.came.{code}"), (), certain)


def _outcome(board: Board, side: int, row: Row) -> Message:
    """Names the troops, once they are picked."""
    own, other = board.sides[side], board.sides[enemy(side)]

    def called(unit: Unit) -> str:
        return unit.name or board.catalogue.unit[unit.type].name

    match row.effect:
        case None:
            return NOTHING
        case "re-rolls":
            return Message("pregame.came.re-rolls", count=own.re_rolls)
        case "free-units" if own.free_units:
            # One of them may since have gone to garrison.
            units = [unit for unit in (*own.army.units, own.garrison) if unit and unit.id in own.free_units]
            names = [called(unit) for unit in units]
            counted = (name if names.count(name) == 1 else f"{names.count(name)} × {name}" for name in names)
            return Message("pregame.came.free-units.taken", units=tuple(dict.fromkeys(counted)))
        case "free-units" if board.reached("garrison") and not own.on_paper:
            return Message("pregame.came.free-units.declined")
        case "victims" if other.ninja_victims:
            leaders = tuple(clan.leader for clan in other.army.clans if clan.id in other.ninja_victims)
            return Message("pregame.came.victims.picked", leaders=leaders)
        case "garrison" | "delay" if other.garrison:
            return Message("pregame.came.garrison.picked", unit=called(other.garrison))
        case "garrison" | "delay" if victim_of(board, "garrison") is not None:
            spared = board.reached("delay") and not other.on_paper
            return Message("pregame.came.garrison.spared" if spared else "pregame.came.garrison")
        case "delay" if other.delayed_clan is not None:
            leader = next(clan.leader for clan in other.army.clans if clan.id == other.delayed_clan)
            return Message("pregame.came.delay.picked", clan=the_clan(leader))
    return Message(f"pregame.came.{row.effect}", count=row.count)
