"""What the computer has been handed, and an account of what it did."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.engine.dice import Die
from core.engine.log import Line
from core.text.messages import Message, Value
from pregame.rules.delegation import duties_left, named
from pregame.rules.placement import REACH, REMOVES
from pregame.rules.shapes import River, Shape
from pregame.rules.state import Board, Duty, Piece, Step, View, enemy
from pregame.rules.zones import rolled_zone


@dataclass(frozen=True)
class Entry:
    title: Message | str
    kind: str  # Of terrain, or empty.
    lines: list[Line]


class Delegation:
    def __init__(self, seen: View, names: Sequence[str], shared: bool) -> None:
        self.seen, self.board, self.names = seen, seen.board, names
        # On a shared device nobody is "you".
        self.reader = None if shared else seen.viewer
        self.left = () if seen.viewer is None else duties_left(self.board, seen.viewer)
        self.handed = () if seen.viewer is None else _handed(self.board, seen.viewer)

    @property
    def leads(self) -> bool:
        """Whether handing over is the page's main task. It is until the side has selected by hand."""
        if self.seen.viewer is None or self.handed or self.board.reached("plans"):
            return False
        return self.board.sides[self.seen.viewer].selection is None

    def note(self, side: int) -> Message | None:
        """What the computer has yet to do for the side, if anything."""
        if not (duties := _handed(self.board, side)):
            return None
        whose = "yours" if side == self.reader else "named"
        return Message(f"pregame.in-hand-of-computer.{whose}", name=self.names[side], duties=named(duties))

    @property
    def has_worked(self) -> bool:
        return any(force.stood_in for force in self.board.sides)

    @property
    def account(self) -> Iterator[Entry]:
        """Each piece in which the computer had a hand is told whole, with what a player did to it."""
        board = self.board
        if first := self._sides_at("going-first"):
            yield Entry(_("Terrain"), "", [self._line("went-first", side) for side in first])
        for piece in board.pieces:
            if any(self._sides_at(step, piece) for step in ("piece", "placement", "discard", "reply")):
                yield Entry(piece.label, piece.kind, [*self._placing(piece), *self._reply(piece)])
        if makus := self._sides_at("maku"):
            yield Entry(_("Maku"), "", [self._maku(side) for side in makus])

    def _sides_at(self, step: Step, piece: Piece | None = None) -> list[int]:
        """The sides for which the computer made this move."""
        return [
            side
            for side, force in enumerate(self.board.sides)
            if any(at == step and (piece is None or number == piece.number) for at, number in force.stood_in)
        ]

    def _placing(self, piece: Piece) -> Iterator[Line]:
        zone, rival = rolled_zone(piece), enemy(piece.owner)
        where = zone.described("your" if zone.side == self.reader else "named", self.names[zone.side])
        found_no_room, answered = self._sides_at("piece", piece), self._sides_at("discard", piece)
        if found_no_room or answered or piece.fate == "discarded":
            yield self._line(_by(found_no_room) + "no-room", piece.owner, piece.roll, where=where)
            if piece.fate != "in-hand":
                answer = "discarded" if piece.fate == "discarded" else "placed"
                yield self._line(_by(answered) + answer, rival, where=where)
            return
        code = _by(self._sides_at("placement", piece)) + "placed"
        to_set_down = code == "placed" and self.board.terms.real_table and piece.fate == "standing"
        yield self._line("rolled" if to_set_down else code, piece.owner, piece.roll, where=where)

    def _reply(self, piece: Piece) -> Iterator[Line]:
        side, face = enemy(piece.owner), piece.reply
        if face is None or (self.board.step == "reply" and piece is self.board.pieces[-1]):
            return
        by = _by(self._sides_at("reply", piece))
        if face not in (*REACH, REMOVES):
            yield self._line("stays", side, face)
        elif piece.fate == "removed":
            yield self._line(f"{by}removed", side, face)
        elif piece.placed and piece.final and piece.placed != piece.final:
            yield self._line(f"{by}moved", side, face, inches=_distance(piece.placed, piece.final))
        elif by and self.board.terms.real_table and face in REACH:
            yield self._line("by-hand.real", side, face, reach=REACH[face])
        else:
            yield self._line(f"{by}left", side, face)

    def _maku(self, side: int) -> Line:
        if (spot := self.board.sides[side].maku) is None:
            return self._line("maku.real", side)
        x, y = self.board.terms.table.turned_point(spot, side)
        return self._line("maku", side, x=round(x, 1), y=round(y, 1))

    def _line(self, code: str, side: int, face: int = 0, /, **params: Value) -> Line:
        message = Message(f"pregame.account.{code}", **params)
        return Line(0, "", side, self.names[side], message, (Die(face, 6),) if face else ())


def _by(computer: list[int]) -> str:
    """How a sentence's code begins, given the sides for which the computer made the move."""
    return "" if computer else "by-hand."


def _handed(board: Board, side: int) -> tuple[Duty, ...]:
    delegated = board.sides[side].delegated
    return delegated and tuple(duty for duty in duties_left(board, side) if duty in delegated)


def _distance(placed: Shape, final: Shape) -> float:
    """As the rules measure a move: a river's by the point that went furthest."""
    starts, ends = (each.points if isinstance(each, River) else [each.centre] for each in (placed, final))
    return round(max(map(math.dist, starts, ends)), 1)
