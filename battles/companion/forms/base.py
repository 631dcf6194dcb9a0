from typing import Any

from django import forms

from battles.companion.rules.game import Action
from battles.companion.rules.moves import keeps
from battles.companion.rules.state import SIDES, Board, View
from sengoku.play.forms import MoveForm
from sengoku.play.game import Refused

GONE = "That is no longer possible, so nothing was changed."


class BattleForm(MoveForm[View, Action]):
    """`about` is the seats' names."""

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def kept(self) -> list[int]:
        """The sides that the viewer acts for."""
        return [side for side in SIDES if keeps(self.board, self.seen.viewer, side)]


class Tap(BattleForm):
    """One of many buttons, anywhere on the page: <button form="tap-NAME" name="tap" value="...">.

    The value is the action's parts, with spaces between. The page draws the form itself, once.
    """

    only_buttons = True
    tapped = True

    def add_fields(self) -> None:
        self.fields["tap"] = forms.CharField(required=False, max_length=200)

    def action(self) -> Action:
        """Whole numbers are read as such. By default they are the action's parts, in order."""
        words = self.cleaned_data["tap"].split()
        try:
            return self.read(*(int(word) if word.lstrip("-").isdecimal() else word for word in words))
        except (TypeError, ValueError, LookupError):
            raise Refused(GONE) from None

    def read(self, *parts: Any) -> Action:
        if not all(isinstance(part, int) for part in parts):
            raise ValueError(parts)
        return self.makes(*parts)
