from typing import Any

from battles.companion.rules.game import Action
from battles.companion.rules.moves import keeps
from battles.companion.rules.state import SIDES, Board, View
from core.engine.forms import MoveForm
from core.engine.taps import TapForm


class BattleForm(MoveForm[View, Action]):
    """`about` is the seats' names."""

    outlasts_a_moment = True

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def kept(self) -> list[int]:
        """The sides that the viewer acts for."""
        return [side for side in SIDES if keeps(self.board, self.seen.viewer, side)]


class Tap(TapForm[View, Action], BattleForm):
    outlasts_a_moment = False


class YesOrNo(Tap):
    """A tap whose value is an id, and then 1 or 0."""

    def read(self, *parts: Any) -> Action:
        id, answer = parts
        return self.makes(int(id), {0: False, 1: True}[answer])
