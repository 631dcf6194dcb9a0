"""The units, or the leader, that a player has tapped. It is held by the page, and never stored."""

from dataclasses import dataclass, field

from django.http import HttpRequest, QueryDict

from battles.companion.rules.state import Board, Command, Unit

# The moves after which a player is still busy with the same units.
KEEPS_SELECTION = {"casualties", "mark", "catch-up", "settle"}


@dataclass(frozen=True)
class Selection:
    board: Board
    units: tuple[Unit, ...] = ()  # In the order tapped.
    command: Command | None = None
    # The chips that go with it.
    options: QueryDict = field(default_factory=QueryDict)

    @property
    def ids(self) -> tuple[int, ...]:
        return (self.command.id,) if self.command else tuple(unit.id for unit in self.units)

    @property
    def unit(self) -> Unit | None:
        return self.units[0] if len(self.units) == 1 else None

    @property
    def side(self) -> int | None:
        """The side of whoever was tapped first."""
        if self.command:
            return self.command.side
        return self.side_of(self.units[0]) if self.units else None

    @property
    def opposed(self) -> bool:
        return any(self.side_of(unit) != self.side for unit in self.units)

    def on(self, side: int) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if self.side_of(unit) == side)

    def side_of(self, unit: Unit) -> int:
        return self.board.command(unit.command).side

    def tapped(self, id: str) -> "Selection":
        """A friend replaces a lone unit, and joins a fight. A leader, or a unit out of play, stands alone."""
        new = _of(self.board, [id], QueryDict())
        if not new.ids:
            return self
        if new.ids[0] in self.ids:
            left = [str(each) for each in self.ids if each not in new.ids]
            kept = _of(self.board, left, self.options)
            return kept if kept.opposed else _of(self.board, left[:1], QueryDict())
        units = (*self.units, *new.units)
        joined = Selection(self.board, units, options=self.options if self.opposed else QueryDict())
        fights = self.board.terms.companion and new.units and joined.opposed and all(map(_can_fight, units))
        return joined if fights else new


def selection_of(board: Board, request: HttpRequest, refused: bool = False) -> Selection:
    """Reads `selected`, which the page held, and `pick` or `select`, which a tap added to it."""
    query = request.GET
    if request.method == "POST" and not refused and request.POST.get("move") not in KEEPS_SELECTION:
        return Selection(board)
    if "select" in query:
        # Words such as "range=close" set its chips.
        words = query["select"].split()
        return _of(board, words, QueryDict("&".join(word for word in words if "=" in word)))
    held = _of(board, query.get("selected", "").split(), query)
    return held.tapped(query["pick"]) if "pick" in query else held


def after_a_mark(board: Board, request: HttpRequest) -> str:
    """The end of the address that a plain post leads to: the same selection, at the line that was marked."""
    ids = "+".join(map(str, selection_of(board, request).ids))
    marked = request.POST.get("tap", "").partition(" ")[0]
    known = any(str(unit.id) == marked for unit in board.units)
    return (f"?selected={ids}" if ids else "") + (f"#unit-{marked}" if known else "")


def _of(board: Board, ids: list[str], options: QueryDict) -> Selection:
    if not ids:
        return Selection(board, options=options)
    by_id = {str(unit.id): unit for unit in board.units}
    units = tuple(by_id[id] for id in dict.fromkeys(ids) if id in by_id)
    if len(units) > 1:
        # The opponent may have destroyed one since it was tapped.
        units = tuple(filter(_can_fight, units))
    command = None if units else next((each for each in board.commands if str(each.id) == ids[0]), None)
    return Selection(board, units, command, options)


def _can_fight(unit: Unit) -> bool:
    return not (unit.destroyed or unit.absent)
