"""Each side's commands and units, as the page shows them."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from battles.companion.presenters.honour import CommanderPresenter
from battles.companion.rules import duels, maku, orders, subversion
from battles.companion.rules.honour.layer import leader_of
from battles.companion.rules.result import units_lost
from battles.companion.rules.state import Board, Command, Side, enemy
from core.engine.commanders import Commanders
from core.engine.models import Seat
from core.text.messages import Message

MOST_BANDS = 4


@dataclass(frozen=True)
class CommandPresenter:
    board: Board
    command: Command
    can_mark: bool

    @property
    def can_order(self) -> bool:
        command = self.command
        gone = not command.in_play or (command.general and command.dead)
        return command.side == self.board.active and not (gone or command.has_challenged)

    @property
    def roll(self) -> Message | None:
        return orders.describe_roll(self.command.roll) if self.command.roll else None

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
    def has_hatamoto(self) -> bool:
        """An army on paper is taken to have hatamoto, unless it is Ikko-Ikki."""
        side, units = self.command.side, self.board.units_of(self.command)
        unlisted = not self.board.units_on(side) and self.board.sides[side].faction != "ikko-ikki"
        return unlisted or any(unit.troops == "hatamoto" and not unit.destroyed for unit in units)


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
    def commands(self) -> list[CommandPresenter]:
        """The reader's own come before their partners'."""
        commands = [self.board.general(self.number), *self.board.clans(self.number)]
        if self.team.partners:
            commands.sort(key=lambda command: self.team.is_partners(command.id))
        return [CommandPresenter(self.board, command, self.can_mark) for command in commands]

    def command(self, id: int) -> CommandPresenter:
        return CommandPresenter(self.board, self.board.command(id), self.can_mark)

    def commands_of(self, seat: Seat) -> list[CommandPresenter]:
        return [each for each in self.commands if self.team.of(each.command.id) == seat]

    @cached_property
    def commanders(self) -> list[CommanderPresenter]:
        """Each command with its orders, pips and heroes."""
        board, turn = self.board, self.is_own and self.number == self.board.active
        commands = (each.command for each in self.commands)
        return [CommanderPresenter(board, c, leader_of(board, c), turn and c.in_play) for c in commands]

    @property
    def units(self) -> int:
        return len(self.board.units_on(self.number))

    @property
    def lost(self) -> int:
        result = self.board.result
        return result.units_lost[self.number] if result else units_lost(self.board, self.number)
