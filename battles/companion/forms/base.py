from battles.companion.rules.game import Action
from battles.companion.rules.moves import keeps
from battles.companion.rules.state import SIDES, Board, View
from core.engine.forms import MoveForm


class BattleForm(MoveForm[View, Action]):
    """The base of a battle's forms. Its `about` holds the sides' names."""

    outlasts_a_moment = True

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def kept(self) -> list[int]:
        """The sides that the viewer acts for."""
        return [side for side in SIDES if keeps(self.board, self.seen.viewer, side)]
