"""All that a page knows of a battle, worked out only if the page asks."""

from dataclasses import dataclass
from functools import cached_property

from battles.companion.presenters.armies import Army
from battles.companion.presenters.words import DOUBLES, due_in_words
from battles.companion.rules import duels, result, stratagems
from battles.companion.rules.moves import in_battle, is_playing, keeps
from battles.companion.rules.state import SIDES, Board, Due, Slip, Stratagem, View, enemy
from battles.honour.rules import game as honour
from core.engine.models import Game
from core.text.words import listed


@dataclass(frozen=True)
class Secret:
    index: int
    stratagem: Stratagem
    plan: str
    why_not_now: str | None


@dataclass(frozen=True)
class Shown:
    seen: View
    names: list[str]
    game: Game

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def ended(self) -> bool:
        return self.board.step == "over" or self.game.abandoned_by is not None

    @cached_property
    def armies(self) -> list[Army]:
        """The viewer's own first."""
        board, viewer, can_mark = self.board, self.seen.viewer, in_battle(self.seen) and not self.ended
        order = (1, 0) if viewer == 1 and not board.alone else SIDES
        return [Army(board, side, self.names[side], keeps(board, viewer, side), can_mark) for side in order]

    @property
    def active(self) -> Army:
        return next(army for army in self.armies if army.number == self.board.active)

    @property
    def dues(self) -> list[tuple[Due, str, str, bool]]:
        """Each with its words, its button's, and whether it is the viewer's to roll. Their own come first."""
        board, viewer = self.board, self.seen.viewer
        found = [(due, *due_in_words(board, due), keeps(board, viewer, due.side)) for due in board.dues]
        return sorted(found, key=lambda each: not each[3])

    @cached_property
    def secrets(self) -> list[Secret]:
        board, side = self.board, self.seen.viewer or 0
        return [
            Secret(index, each, stratagems.in_full(board, each), stratagems.why_not_now(board, side, each))
            for index, each in enumerate(self.seen.secrets.stratagems)
            if each.fate != "played"
        ]

    @property
    def may_flank(self) -> bool:
        return any(each.stratagem.id == "flank-march" and not each.why_not_now for each in self.secrets)

    @property
    def slip(self) -> Slip | None:
        return self.seen.slips.kept[-1] if self.seen.slips.kept else None

    @property
    def slip_in_words(self) -> str:
        slip = self.slip
        return (
            "" if slip is None else slip.text if slip.side is None else f"{self.names[slip.side]} {slip.text}"
        )

    @property
    def why_not_over(self) -> str | None:
        return result.why_not_over(self.board)

    @property
    def lapsed_report(self) -> str:
        lapsed = self.board.lapsed
        return f"{self.names[lapsed.reported_by]}'s report has lapsed." if lapsed else ""

    @property
    def doubles(self) -> str:
        return DOUBLES[self.board.terms.doubles].lower()

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        board, asked_by = self.board, self.seen.slips.asked_by
        if self.ended:
            return ()
        if self.game.roll_awaited_from is not None:
            return (self.game.roll_awaited_from,)
        if board.step != "battle":
            return SIDES if board.step == "ready" else board.awaited
        if asked_by is not None:
            return (enemy(asked_by),)
        if board.result and not self.why_not_over:
            return (enemy(board.result.reported_by),)
        owing = {due.side for due in board.dues} | set(honour.waiting_for(board) if board.honour else ())
        return tuple(sorted(owing)) or (board.active,)

    @property
    def yours(self) -> bool:
        alone = self.board.alone and is_playing(self.seen)
        return bool(self.awaited) and (alone or self.seen.viewer in self.awaited)

    @property
    def status(self) -> str:
        board, names = self.board, self.names
        if self.game.abandoned_by is not None:
            return self.game.ending or f"{names[self.game.abandoned_by]} abandoned this battle."
        if board.step == "over":
            return self.outcome
        waiting = f"Waiting for {listed(names[seat] for seat in self.awaited)}"
        if board.step != "battle" and self.game.roll_awaited_from is not None:
            return (
                "Your move: enter or confirm a roll."
                if self.yours
                else f"{waiting} to enter or confirm a roll."
            )
        if board.step == "muster":
            return "Your move: bring an army." if self.yours else f"{waiting} to bring an army."
        if board.step == "plans":
            return "Your move: plan stratagems." if self.yours else f"{waiting} to plan."
        if board.step == "ready":
            return "Once deployed, say who moves first." if self.yours else "The armies are deploying."
        held_up = self.game.roll_awaited_from is not None or self.seen.slips.asked_by is not None
        if board.result and not (held_up or self.why_not_over):
            return "Your move: confirm the result." if self.yours else f"{waiting} to confirm the result."
        own = self.seen.viewer == board.active and not board.alone
        turn = f"Turn {board.turn}: {'your move' if own else f'{names[board.active]} to move'}."
        if board.alone or self.awaited == (board.active,):
            return turn
        return f"{turn} {'Waiting for you.' if self.yours else f'{waiting}.'}"

    @property
    def outcome(self) -> str:
        winner = self.board.result.winner if self.board.result else None
        return "The battle is drawn." if winner is None else f"{self.names[winner]} wins the field."

    @property
    def moral_victories(self) -> list[str]:
        won = (duels.more_heads(self.board), "heads"), (result.more_honour(self.board), "honour")
        return [
            f"{self.names[side]} has the moral victory, with more {what}."
            for side, what in won
            if side is not None
        ]
