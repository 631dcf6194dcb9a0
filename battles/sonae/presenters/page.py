"""A battle in the words of its page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.sonae.presenters.axes import Axes, Pose
from battles.sonae.presenters.picture import Picture
from battles.sonae.presenters.prospects import Prospect
from battles.sonae.rules import turns
from battles.sonae.rules.state import SIDES, Activation, Board, Side, Sonae, View
from core.engine.models import Game
from core.text.words import counted, listed

ENDINGS = {
    "commander": "{loser} has lost its commander's sonae.",
    "half": "{loser} has lost half its sonae.",
    "nightfall": "Night has fallen, and the share of bases lost decides.",
    "conceded": "{loser} has conceded.",
}


@dataclass(frozen=True)
class Army:
    seat: int
    side: Side
    player: str
    sonae: list[Sonae]
    lost: int
    breaks_at: int

    @property
    def bases_lost(self) -> int:
        return sum(len(each.lost) for each in self.sonae)


@dataclass(frozen=True)
class Shown:
    seen: View
    names: Sequence[str]
    game: Game
    near: int
    seat_is_free: bool = False

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def axes(self) -> Axes:
        return Axes(self.board.table, self.near)

    @property
    def ended(self) -> bool:
        return self.board.step == "over" or self.game.abandoned_by is not None

    @property
    def deciding(self) -> bool:
        """Whether the viewer has a move to make, other than a roll to enter."""
        viewer = self.seen.viewer
        if viewer is None or self.ended or self.game.roll_awaited_from is not None:
            return False
        return not self.board.sides[viewer].ready or self.board.awaited == viewer

    @property
    def yours(self) -> bool:
        rolling = self.game.roll_awaited_from
        if rolling is None or self.seen.viewer is None:
            return self.deciding
        return self.game.one_device or rolling == self.seen.viewer

    @cached_property
    def armies(self) -> list[Army]:
        """The near one first."""
        board = self.board
        return [
            Army(
                side,
                board.sides[side],
                self.names[side],
                [each for each in board.sonae if each.side == side],
                *turns.losses(board, side),
            )
            for side in (self.near, 1 - self.near)
        ]

    @property
    def own_side(self) -> Side | None:
        return None if self.seen.viewer is None else self.board.sides[self.seen.viewer]

    @cached_property
    def prospects(self) -> list[Prospect]:
        """Of each sonae that the viewer may now choose, or of the one that acts."""
        board = self.board
        if not self.deciding or board.step in ("deploy", "pick"):
            return []
        if board.step == "act" and board.acting:
            return [Prospect(board, board.sonae[board.acting.sonae])]
        choices = turns.may_react(board) if board.step == "react" else turns.may_activate(board)
        return [Prospect(board, each) for each in choices]

    @cached_property
    def chosen(self) -> Prospect | None:
        """Until the player chooses: whoever has the best attack, and the commander last."""

        def promise(each: Prospect) -> tuple[float, bool]:
            attacking = self.board.mapped and each.openings
            return (float(each.openings[0].attack.chance) if attacking else -1, not each.sonae.commander)

        return max(self.prospects, key=promise, default=None)

    @property
    def in_focus(self) -> Sonae | None:
        """The sonae that the game is busy with."""
        board = self.board
        busy = None if self.ended else board.choice or board.reaction or board.activation
        return board.sonae[busy.sonae] if busy else None

    @cached_property
    def usual_move(self) -> Pose | None:
        spot = self.chosen.usual_move() if self.chosen and self.board.step == "act" else None
        return self.axes.pose(spot) if spot else None

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.board, self.axes, self.prospects)

    @property
    def wavering(self) -> str:
        waiting = [each for each in self.board.sonae if each.side is None]
        if not (waiting and (rule := self.board.wavering)):
            return ""
        ways = (
            f"{listed(map(str, rule.joins[side]), 'or')} for {self.board.sides[side].name}" for side in SIDES
        )
        roll = f"From turn {rule.from_turn}, a die each turn may bring him in"
        return f"{waiting[0].lord} waits. {roll}: {', '.join(ways)}."

    @property
    def status(self) -> str:
        board = self.board
        if self.game.abandoned_by is not None:
            return f"{self.names[self.game.abandoned_by]} abandoned the battle."
        if board.result:
            return self._verdict(board.result.winner)
        if self.game.roll_awaited_from is not None:
            return "Real dice are to be entered."
        if self.deciding:
            task = self._task()
            return f"{self.names[self.seen.viewer or 0]}: {task}" if self.game.one_device else task
        if self.seat_is_free:
            return "Waiting for an opponent."
        waits = {"deploy": "deploy", "activate": "activate a sonae", "react": "react", "pick": "pick bases"}
        doing = waits.get(board.step) or f"act with {self.in_focus.lord if self.in_focus else 'a sonae'}"
        return f"Waiting for {self.names[board.awaited or 0]} to {doing}."

    @property
    def ending(self) -> str:
        result = self.board.result
        if result is None:
            return ""
        return ENDINGS[result.ending].format(loser=self.board.sides[1 - (result.winner or 0)].name)

    def _verdict(self, winner: int | None) -> str:
        if winner is None:
            return "The battle is drawn."
        if winner == self.seen.viewer and not self.game.one_device:
            return "You win the battle."
        return f"{self.names[winner]} wins the battle."

    def _task(self) -> str:
        board = self.board
        if board.step == "deploy":
            return "Deploy your army."
        if choice := board.choice:
            lord = board.sonae[choice.sonae].lord
            return {
                "meet": f"Pick the bases of {lord} that meet the attack on the {choice.fight.face}.",
                "loss": f"Pick the base that {lord} loses.",
                "gap": f"Pick the base that fills the gap in {lord}'s front row.",
            }[choice.kind]
        if board.step == "react":
            return f"The enemy falters: you may try {counted(board.offers, 'reaction')}."
        if board.acting:
            return self._spending(board.acting)
        return f"{'Choose' if self.game.one_device else 'Your move: choose'} a sonae and its dice."

    def _spending(self, acting: Activation) -> str:
        lord = self.board.sonae[acting.sonae].lord
        if acting.reaction:
            return f"{lord} reacts, with one action."
        return f"{lord} has {counted(acting.actions, 'action')}." + " Then your turn ends." * (
            acting.failures > 1
        )
