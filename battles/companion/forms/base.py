from battles.companion.rules.game import Action
from battles.companion.rules.moves import kept_sides
from battles.companion.rules.state import Board, View
from core.engine.forms import MoveForm


class BattleForm(MoveForm[View, Action]):
    """The base of a battle's forms. Its `about` holds the sides' names."""

    outlasts_a_moment = True

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def kept(self) -> list[int]:
        return kept_sides(self.seen)
