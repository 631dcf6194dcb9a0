from django import forms

from core.engine.game_type import GameType
from core.engine.models import Seat
from core.engine.presenter import Presenter
from tests.dice_game.forms import NoteForm, ThrowForm
from tests.dice_game.rules import THROWING, Table


class DiceGame(GameType):
    rules, presenter, forms = THROWING, Presenter, (ThrowForm, NoteForm)
    title = "Dice"
    namespace, prefix, templates = "throwing", "throwing/", "dice_game"

    def new_form(self, request, data):
        form = super().new_form(request, data)
        form.fields["partner"] = forms.BooleanField(label="With a partner on my side", required=False)
        return form

    def new_seats(self, form, host):
        return super().new_seats(form, host) + [Seat(side=0)] * form.cleaned_data["partner"]

    def new_state(self, request, form):
        return Table()

    def rematch_state(self, page):
        return Table()
