"""A scenario's score, as the battle's page and its report tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.companion.rules import victory
from battles.companion.rules.state import SIDES, Board, enemy
from pregame.rules.scenario import Goal, Scenario


@dataclass(frozen=True)
class Row:
    number: int
    goal: Goal
    count: int
    most_by_hand: int

    @property
    def points(self) -> int:
        return self.count * self.goal.points


class Score:
    def __init__(self, board: Board, scenario: Scenario, names: Sequence[str]) -> None:
        self.board, self.scenario, self.names = board, scenario, names

    @cached_property
    def totals(self) -> list[int]:
        return [victory.score(self.board, side) for side in SIDES]

    @cached_property
    def verdict(self) -> victory.Verdict | None:
        return victory.verdict(self.board)

    def rows(self, side: int) -> list[Row]:
        board = self.board
        return [
            Row(number, goal, victory.count(board, side, number), victory.most_by_hand(board, side, goal))
            for number, goal in victory.goals_of(board, side).items()
        ]

    @property
    def turn(self) -> str:
        return _("%(turn)s of %(turns)s") % {"turn": self.board.turn, "turns": self.scenario.turns}

    @property
    def finding(self) -> str:
        """What the victory terms say, or nothing while they leave the battle undecided."""
        if not (found := self.verdict):
            return ""
        if found.beaten:
            return finding(self.board, self.names)
        if found.winner is None:
            return _("It is a draw, at %(points)s each.") % {"points": self.totals[0]}
        values = {"player": self.names[found.winner], "more": max(self.totals), "less": min(self.totals)}
        if found.sudden:
            return _("An outright win for %(player)s. %(goal)s.") % (values | {"goal": _(found.sudden.text)})
        return _("A win for %(player)s, by %(more)s to %(less)s.") % values

    @property
    def closing(self) -> str:
        found, result = self.verdict, self.board.result
        agrees = found and result and found.winner == result.winner
        return self.finding if agrees else _("The players settled the result themselves.")

    def told(self) -> Iterator[str]:
        for side in SIDES:
            total = self.totals[side]
            sentence = ngettext(
                "%(player)s, as the %(side)s, scored %(count)s point.",
                "%(player)s, as the %(side)s, scored %(count)s points.",
                total,
            ) % {"player": self.names[side], "side": self.scenario.sides[side].name, "count": total}
            counted = (
                _("%(goal)s: %(count)s.") % {"goal": _(row.goal.text), "count": row.count}
                for row in self.rows(side)
                if row.count
            )
            yield " ".join([sentence, *counted])
        if self.board.step == "over":
            yield self.closing


def finding(board: Board, names: Sequence[str]) -> str:
    """The result that the rules point to, with a scenario or without."""
    found = victory.verdict(board)
    if not (found and found.beaten):
        return score.finding if (score := score_of(board, names)) else ""
    if found.winner is None:
        return _("Both armies are beaten: it is a draw.")
    return _("%(loser)s's army is beaten: a win for %(player)s.") % {
        "loser": names[enemy(found.winner)],
        "player": names[found.winner],
    }


def score_of(board: Board, names: Sequence[str]) -> Score | None:
    return Score(board, board.terms.scenario, names) if board.terms.scenario else None
