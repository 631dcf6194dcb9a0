from contextlib import suppress
from urllib.parse import urlsplit

from django import forms
from django.urls import is_valid_path
from django.utils.translation import gettext_lazy as _


class LinkForm(forms.Form):
    link = forms.CharField(
        label=_("Your private link, or an invitation"),
        max_length=500,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
        error_messages={"required": _("Paste the link here.")},
    )

    def clean_link(self) -> str:
        """Keep only the path, so that it leads to no other site."""
        with suppress(ValueError):
            path = urlsplit(self.cleaned_data["link"]).path
            if is_valid_path(path):
                return str(path)
        raise forms.ValidationError(
            _("That is not a link to a page of this site. Copy the whole link again.")
        )
