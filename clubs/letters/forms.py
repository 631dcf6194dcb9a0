from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.fields import Paragraphs
from clubs.letters.models import LONGEST


class LetterForm(forms.Form):
    text = Paragraphs(
        max_length=LONGEST,
        error_messages={
            "required": _("Write something first."),
            "max_length": _("A letter may have %(limit_value)s characters, and this has %(show_value)s."),
        },
    )
    # Who the page said would read it.
    readers = forms.CharField(required=False)
    nonce = forms.CharField(required=False)
