"""Each side's commands and units, with the reminders that apply to them now."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.companion.presenters.honour import hero_of
from battles.companion.rules import duels, maku, marks, orders, subversion
from battles.companion.rules.result import units_lost
from battles.companion.rules.state import Board, Command, Side, Stratagem, Unit, enemy
from battles.companion.rules.stratagems import describe_plan
from core.text.messages import Message

# Beyond this many, casualties are stepped and not ticked.
MOST_BOXES = 5
MOST_BANDS = 4
MARKS = {
    "disordered": gettext_lazy("Disordered"),
    "shaken": gettext_lazy("Shaken"),
    "destroyed": gettext_lazy("Destroyed"),
    "death-bound": gettext_lazy("Death-bound"),
}


@dataclass(frozen=True)
class UnitPresenter:
    """All that a unit's row shows."""

    unit: Unit
    nagae_yari: bool
    can_mark: bool
    companion: bool
    hero: str

    @property
    def boxes(self) -> list[tuple[int, int]]:
        """Each box's number, and the casualties that a tap on it leaves."""
        count = self.unit.stamina if self.unit.stamina <= MOST_BOXES else 0
        return [(box, box - (box == self.unit.casualties)) for box in range(1, count + 1)]

    @property
    def marks(self) -> list[tuple[str, str, bool]]:
        """Each mark that applies, its label, and whether it is set."""
        unit = self.unit
        found = {"disordered": unit.disordered, "shaken": unit.shaken, "destroyed": False}
        if self.companion:
            found["death-bound"] = unit.death_bound != "no"
        return [
            (id, str(MARKS[id]), on) for id, on in ({"destroyed": True} if unit.destroyed else found).items()
        ]


@dataclass(frozen=True)
class CommandPresenter:
    board: Board
    command: Command
    can_mark: bool

    @cached_property
    def rows(self) -> list[UnitPresenter]:
        board = self.board
        return [
            UnitPresenter(
                unit,
                board.terms.companion and marks.has_nagae_yari(board, unit),
                self.can_mark,
                board.terms.companion,
                hero_of(board, unit),
            )
            for unit in board.units_of(self.command)
        ]

    @property
    def looks_broken(self) -> bool:
        return self.board.terms.companion and marks.looks_broken(self.board, self.command)

    @property
    def can_order(self) -> bool:
        command = self.command
        gone = not command.in_play or (command.general and command.dead)
        return command.side == self.board.active and not (gone or command.has_challenged)

    @property
    def roll(self) -> Message | str:
        roll = self.command.roll
        return "" if roll is None else _("A blunder") if roll.blunder else orders.describe_roll(roll)

    @property
    def dice(self) -> list[tuple[int, bool]]:
        """The faces of the leader's latest roll, and whether each may be re-rolled."""
        faces = self.command.roll.dice if self.command.roll else ()
        return [(face, not orders.why_no_re_roll(self.command, die)) for die, face in enumerate(faces)]

    @property
    def bands(self) -> list[tuple[int, int, bool]]:
        """Each distance that the maku can afford, its cost, and whether the leader was last there."""
        if self.command not in maku.recipients(self.board):
            return []
        last = self.command.distance
        costs = range(1, min(MOST_BANDS, self.board.sides[self.command.side].maku_dice) + 1)
        return [
            (cost * maku.BAND, cost, last is not None and maku.cost_of_a_die(last) == cost) for cost in costs
        ]

    @property
    def rivals(self) -> list[Command]:
        if not (self.can_order and duels.can_duel(self.command)):
            return []
        return [clan for clan in self.board.clans(enemy(self.command.side)) if duels.can_duel(clan)]

    @property
    def may_be_bribed(self) -> bool:
        return subversion.may_be_bribed(self.board, self.command)

    @property
    def reminders(self) -> list[str]:
        return list(self._reminders()) if self.board.terms.companion else []

    def _reminders(self) -> Iterator[str]:
        command = self.command
        if command.general:
            yield from self._of_the_hatamoto()
        elif command.entering:
            yield _("Enters at the start of its side's next turn, %(where)s.") % {"where": command.entering}
        elif command.absent and command.delayed:
            yield _("Delayed: its general rolls for it each turn.")
        elif command.absent:
            yield _("Held back from the table.")
        if command.idle_until is not None:
            yield _(
                "Holds back to the end of turn %(turn)s: pull the clan out of engagement range. "
                "It does nothing, and may not be attacked."
            ) % {"turn": command.idle_until}
        if command.death_bound != "no":
            now = command.death_bound == "now"
            yield _("He is death-bound.") if now else _("He is death-bound from his next turn.")

    def _of_the_hatamoto(self) -> Iterator[str]:
        side, units = self.board.sides[self.command.side], self.board.units_of(self.command)
        unlisted = not self.board.units_on(self.command.side) and side.faction != "ikko-ikki"
        if not (unlisted or any(unit.troops == "hatamoto" and not unit.destroyed for unit in units)):
            return
        if self.command.dead:
            yield _("His hatamoto are death-bound: they attack the nearest enemy until destroyed.")
        elif side.in_maku:
            yield _(
                "His hatamoto do nothing, but fall at once on an enemy "
                "that comes within 2″ of the maku or attacks him."
            )
        else:
            yield _("His hatamoto stay within one move of him, and take orders from him alone.")


@dataclass(frozen=True)
class ArmyPresenter:
    board: Board
    number: int
    player: str
    kept: bool
    can_mark: bool

    @property
    def side(self) -> Side:
        return self.board.sides[self.number]

    @cached_property
    def commands(self) -> list[CommandPresenter]:
        commands = [self.board.general(self.number), *self.board.clans(self.number)]
        return [CommandPresenter(self.board, command, self.can_mark) for command in commands]

    @property
    def general(self) -> Command:
        return self.board.general(self.number)

    @property
    def units(self) -> int:
        return len(self.board.units_on(self.number))

    @property
    def lost(self) -> int:
        return (
            self.board.result.units_lost[self.number]
            if self.board.result
            else units_lost(self.board, self.number)
        )

    @property
    def played(self) -> list[tuple[Stratagem, Message]]:
        return [(each, describe_plan(self.board, each)) for each in self.side.played]
