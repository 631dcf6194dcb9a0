"""Each side's commands and units, as the page shows them."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from battles.companion.presenters.honour import CommanderPresenter
from battles.companion.rules.honour.layer import leader_of
from battles.companion.rules.result import units_lost
from battles.companion.rules.state import Board, Command, Side
from core.engine.commanders import Commanders
from core.engine.models import Seat


@dataclass(frozen=True)
class ArmyPresenter:
    board: Board
    number: int
    player: str
    is_own: bool  # The viewer acts for it.
    can_mark: bool
    team: Commanders

    @property
    def side(self) -> Side:
        return self.board.sides[self.number]

    @cached_property
    def in_order(self) -> list[Command]:
        """The reader's own commands come before their partners'."""
        commands = [self.board.general(self.number), *self.board.clans(self.number)]
        if self.team.partners:
            commands.sort(key=lambda command: self.team.is_partners(command.id))
        return commands

    def commands_of(self, seat: Seat) -> list[Command]:
        return [command for command in self.in_order if self.team.of(command.id) == seat]

    @property
    def has_hatamoto(self) -> bool:
        """An army on paper is taken to have hatamoto, unless it follows no daimyo."""
        if not self.units:
            return self.side.faction != "ikko-ikki" if self.side.daimyo is None else self.side.daimyo
        guard = self.board.units_of(self.board.general(self.number))
        return any(unit.troops == "hatamoto" and not unit.destroyed for unit in guard)

    @cached_property
    def commanders(self) -> list[CommanderPresenter]:
        """Each command with its orders, pips and heroes."""
        board, turn = self.board, self.is_own and self.number == self.board.active
        return [CommanderPresenter(board, c, leader_of(board, c), turn and c.in_play) for c in self.in_order]

    @cached_property
    def units(self) -> int:
        return len(self.board.units_on(self.number))

    @property
    def lost(self) -> int:
        result = self.board.result
        return result.units_lost[self.number] if result else units_lost(self.board, self.number)
