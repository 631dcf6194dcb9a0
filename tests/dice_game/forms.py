from django import forms

from core.engine.forms import MoveForm
from tests.dice_game.rules import Note, Throw


class ThrowForm(MoveForm):
    name, makes = "throw", Throw
    last = forms.BooleanField(label="This is the last throw", required=False)


class NoteForm(MoveForm):
    name, makes = "note", Note
    text = forms.CharField(label="A secret note", max_length=100)
