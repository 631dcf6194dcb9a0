from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from core.notices import discord

# Narrower than the standard, which allows quotes, control characters and routes in an address.
PLAIN_ADDRESS = r"\A(?!.*=\?)[A-Za-z0-9._+'=-]+@[^\s@\[\]]+\.[^\s@\[\]]+\Z"
NOT_AN_ADDRESS = _("Enter one address, such as aiko@example.org.")


class MailForm(forms.Form):
    address = forms.EmailField(
        label=_("Your email address"),
        max_length=254,
        help_text=_("No other player sees it."),
        widget=forms.EmailInput({"autocomplete": "email"}),
        error_messages={"required": NOT_AN_ADDRESS, "invalid": NOT_AN_ADDRESS},
    )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        RegexValidator(PLAIN_ADDRESS, NOT_AN_ADDRESS)(address)
        return address


class WriteOnlyInput(forms.TextInput):
    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("Webhook URL"),
        help_text=_(
            "In the channel's settings, open Integrations, then Webhooks, and copy the URL. "
            "It is never shown again."
        ),
        widget=WriteOnlyInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
        error_messages={"required": _("Paste the webhook's URL.")},
    )

    def clean_url(self) -> str:
        """Return the webhook's path."""
        if path := discord.path_of(self.cleaned_data["url"]):
            return path
        raise forms.ValidationError(
            _("That is not a Discord webhook. Its address begins https://discord.com/api/webhooks/.")
        )


class PingForm(forms.Form):
    discord_id = forms.CharField(
        label=_("Your Discord user ID"),
        help_text=_(
            "In Discord, switch on Developer Mode under Advanced. Then open your profile and copy the ID."
        ),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "numeric"}),
        validators=[
            RegexValidator(discord.USER_ID, _("A user ID is a number of about 18 digits, and not your name."))
        ],
        error_messages={"required": _("Paste your user ID.")},
    )
