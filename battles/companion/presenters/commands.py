"""The command phase, as the dock offers it: an order, a re-roll from the maku, a duel and an owed roll."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.companion.presenters.outcomes import Outcome, by_face, by_total, outcome, span
from battles.companion.rules import duels, maku, obeying, orders, owed_rolls, rallies, subversion, throws
from battles.companion.rules.state import Board, Command, CommandRoll, Due, Unit, View, enemy
from core.text.messages import Message
from pregame.rules.odds import BRIBE_TAKES


@dataclass(frozen=True)
class Change:
    """What the players have made of a roll's dice and score."""

    is_open: bool
    modifier: int
    dice: int

    modifiers = throws.MODIFIERS
    counts = throws.DICE


def change_of(options: QueryDict, dice: int = 2) -> Change:
    if "change" not in options:
        return Change(False, 0, dice)
    return Change(
        True, _picked(options, "score", throws.MODIFIERS, 0), _picked(options, "count", throws.DICE, dice)
    )


def unchanged_roll() -> Change:
    """For menus that are sent with the roll's own button."""
    return Change(True, 0, 2)


def _picked(options: QueryDict, name: str, choices: range, default: int) -> int:
    return next((each for each in choices if str(each) == options.get(name)), default)


def _run(options: QueryDict, name: str, most: int) -> int:
    """How many of a row of chips are on. Each is offered only once the one before it is."""
    return next((count for count in range(most) if str(count + 1) not in options.getlist(name)), most)


def _label(board: Board, command: Command, unit: int | None, rally: bool, roll: CommandRoll) -> str:
    order = obeying.outcome(board, command, unit, rally, roll)
    if order.failed:
        return _("Fails")
    if rally:
        return _("Rallies")
    moves = ngettext("%(count)s move", "%(count)s moves", order.moves) % {"count": order.moves}
    is_close = roll.margin < board.figures.militia_margin
    stay = is_close and any(obeying.fighter(u).has("Militia") for u in obeying.ordered(board, command, unit))
    return _("Not militia") if stay else moves


class OrderPresenter:
    """The order that a leader could give to one unit, or to his whole command."""

    def __init__(self, board: Board, command: Command, unit: Unit | None, options: QueryDict) -> None:
        self.board, self.command, self.unit, self.options = board, command, unit, options
        self.change = change_of(options)
        self.unit_id = unit.id if unit else None

    @cached_property
    def units(self) -> list[Unit]:
        return obeying.ordered(self.board, self.command, self.unit_id)

    @cached_property
    def why_not(self) -> Message | None:
        board, command = self.board, self.command
        if board.honour and board.honour.leader(command.id).stunned:
            return Message("honour.stunned", leader=command.leader)
        if reason := orders.why_no_order(board, command, self.unit):
            return reason
        if self.units:
            return None
        present = (unit for unit in board.units_of(command) if not (unit.destroyed or unit.absent))
        return next((obeying.why_not(board, unit) for unit in present), None)

    @property
    def may_rally(self) -> bool:
        return bool(self.unit and not obeying.why_no_rally(self.board, self.unit))

    @property
    def may_desert(self) -> bool:
        return bool(self.unit and self.unit.shaken and obeying.fighter(self.unit).has("Mercenary"))

    @property
    def is_brave(self) -> bool:
        return bool(self.unit and self.command.in_play and not rallies.why_not_brave(self.board, self.unit))

    @property
    def brave_outcomes(self) -> list[Outcome]:
        change = self.brave_change
        return by_face(self.board.figures.brave_on - change.modifier, change.dice, _("Rallies"))

    @property
    def brave_change(self) -> Change:
        return change_of(self.options, dice=1)

    @property
    def skirmishing(self) -> bool:
        return obeying.all_skirmish(self.units)

    @cached_property
    def action(self) -> orders.RollCommand:
        options = self.options
        return orders.RollCommand(
            self.command.id,
            self.change.modifier,
            self.unit_id,
            self.may_rally and "rally" in options,
            _run(options, "far", orders.MOST_BANDS),
            "near" in options,
            _run(options, "column", 2),
            self.change.dice,
        )

    @property
    def distances(self) -> range:
        return range(1, min(self.action.twelves + 1, orders.MOST_BANDS) + 1)

    def value(self, rally: bool) -> str:
        a = replace(self.action, rally=rally)
        parts = a.command, a.modifier, a.unit or 0, a.rally, a.twelves, a.enemy_near, a.column, a.dice
        return " ".join(str(int(each)) for each in parts)

    @cached_property
    def rating(self) -> int:
        return self.command.rating + self.change.modifier + orders.modifier_of(self.board, self.action)

    @cached_property
    def need(self) -> int:
        """The highest total that passes."""
        return self.rating - obeying.least_margin(self.board, self.units)

    @property
    def chance(self) -> int:
        """Of passing, in hundredths."""
        rolls = [CommandRoll(faces, self.need) for faces in product(range(1, 7), repeat=self.change.dice)]
        return round(100 * sum(roll.passed for roll in rolls) / len(rolls))

    @property
    def outcomes(self) -> list[Outcome]:
        about = self.board, self.command, self.unit_id, self.action.rally
        return by_total(self.rating, self.change.dice, lambda roll: _label(*about, roll), blunders=True)

    @property
    def rivals(self) -> list[Command]:
        board, command = self.board, self.command
        if command.side != board.active or command.has_challenged or not duels.can_duel(command):
            return []
        return [clan for clan in board.clans(enemy(command.side)) if duels.can_duel(clan)]

    @property
    def rival(self) -> Command:
        rivals = self.rivals
        return next((each for each in rivals if str(each.id) == self.options.get("rival")), rivals[0])

    @property
    def duel_change(self) -> Change:
        return change_of(QueryDict() if self.board.own_dice else self.options, dice=1)

    @property
    def duel_odds(self) -> tuple[Fraction, Fraction]:
        return duels.odds(self.board.terms.doubles, self.duel_change.modifier, self.duel_change.dice)

    @property
    def duel_outcomes(self) -> list[Outcome]:
        found = [
            outcome(_("Odd"), _("Both live"), (1, 2)),
            outcome(_("Even"), _("His foe dies"), (3, 1)),
            outcome(_("Even"), _("He dies"), (1, 3)),
        ]
        if self.board.terms.doubles == "both-die":
            found.append(outcome(_("Double"), _("Both die"), (1, 1)))
        return found

    @property
    def bands(self) -> list[tuple[int, int]]:
        return bands(self.board, self.command)

    @property
    def may_be_bribed(self) -> bool:
        return subversion.may_be_bribed(self.board, self.command)


def bands(board: Board, command: Command) -> list[tuple[int, int]]:
    """Each distance to a leader that the maku can afford, and its cost."""
    held = board.sides[command.side].maku_dice if command in maku.recipients(board) else 0
    return [(cost * maku.BAND, cost) for cost in range(1, held + 1)]


@dataclass(frozen=True)
class ReRoll:
    """A leader's latest order, which a die from the maku could better."""

    board: Board
    command: Command
    roll: CommandRoll
    die: int

    @property
    def value(self) -> str:
        return " ".join(map(str, (self.command.id, self.die, *self.roll.dice)))

    @property
    def bands(self) -> list[tuple[int, int]]:
        """None are needed if he holds a die."""
        return [] if self.command.maku_dice else bands(self.board, self.command)

    def distance(self, options: QueryDict) -> int:
        """The band that was picked, or else where he last was."""
        offered = [distance for distance, _cost in self.bands]
        last = maku.BAND * maku.cost_of_a_die(self.command.distance or 0)
        picked = (each for each in offered if str(each) == options.get("band"))
        return next(picked, min(last, max(offered, default=0)))

    @property
    def outcomes(self) -> list[Outcome]:
        order = self.command.order
        about = self.board, self.command, order.unit if order else None, bool(order and order.rally)
        return by_total(self.roll.rating, len(self.roll.dice), lambda roll: _label(*about, roll), True)


def re_roll_of(board: Board, command: Command | None = None) -> ReRoll | None:
    """For this leader, or else for whoever has just given an order."""
    if command is None:
        if board.phase != "command" or board.last_ordered is None:
            return None
        command = board.command(board.last_ordered)
    roll, order, die = command.roll, command.order, orders.best_re_roll(command)
    if roll is None or die is None or command.side != board.active or not command.in_play:
        return None
    is_best = order and not order.failed and order.moves == 3
    if (
        is_best
        or orders.has_blundered(board.general(command.side))
        or (roll.dice[die] == 1 and not roll.told)
    ):
        return None
    return ReRoll(board, command, roll, die) if command.maku_dice or bands(board, command) else None


class DuePresenter:
    """An owed roll that is not a break test."""

    def __init__(self, board: Board, due: Due, options: QueryDict) -> None:
        self.board, self.due = board, due
        self.change = change_of(options, dice=1 if due.kind in ("elite", "subversion") else 2)
        self.leader = board.command(due.command).leader

    def others(self, seen: View) -> int:
        """How many more of the viewer's rolls one tap would make."""
        return len(owed_rolls.routine(seen)) - 1

    @property
    def need(self) -> int:
        board, due, by = self.board, self.due, self.change.modifier
        if due.unit is not None:
            return (obeying.fighter(board.unit(due.unit)).elite or 0) - by
        if due.kind == "subversion":
            return min(BRIBE_TAKES) - by
        return (board.general(due.side) if due.kind == "delayed" else board.command(due.command)).rating + by

    @property
    def value(self) -> str:
        due = self.due
        return (
            f"{due.kind} {due.side} {due.command} {due.unit or 0} {self.change.modifier} {self.change.dice}"
        )

    @property
    def outcomes(self) -> list[Outcome]:
        kind, dice = self.due.kind, self.change.dice
        if kind == "elite":
            return by_face(self.need, dice, _("Re-forms"))
        if kind == "subversion":
            return self._bribe()
        reacts = kind in ("ambush", "feigned-flight")
        blunders = reacts and subversion.may_be_bribed(self.board, self.board.command(self.due.command))
        return by_total(self.need, dice, self._label, blunders)

    def _label(self, roll: CommandRoll) -> str:
        if self.due.kind == "maku" and (won := maku.dice_won(roll)):
            return ngettext("%(count)s die", "%(count)s dice", won) % {"count": won}
        return _("Passes") if roll.passed else _("Fails")

    def _bribe(self) -> list[Outcome]:
        found = by_face(self.need, 1, _("Defects"))
        if self.board.sides[self.due.side].bribe == "defect" or self.need > 6:
            return found
        idle = (
            outcome(
                span(max(self.need, 1), 6),
                ngettext("%(count)s turn", "%(count)s turns", turns) % {"count": turns},
                (6, turns),
            )
            for turns in range(1, 7)
        )
        return [*found[1:], *idle]
