from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth import forms as auth
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.accounts.models import NAME_LENGTH, Player, User


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=NAME_LENGTH,
        required=False,
        help_text=_("Optional. Shown to the people you play."),
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


class PlainLabelsMixin:
    """allauth writes some labels in title case, and repeats each inside its box."""

    labels: dict[str, Any] = {}
    fields: dict[str, forms.Field]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = str(field.help_text)  # Jinja2 would escape the lazy list of password rules.
            field.widget.attrs.pop("placeholder", None)


class LoginForm(PlainLabelsMixin, allauth.LoginForm):  # type: ignore[misc]
    pass


class SignupForm(PlainLabelsMixin, allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *arguments: Any, guest: Player | None = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.guest = guest
        if guest:
            label = (
                _("I am not %(name)s: start afresh") if guest.name else _("I am somebody else: start afresh")
            )
            self.fields["apart"] = forms.BooleanField(label=label % {"name": guest.name}, required=False)
            self.order_fields(["apart"])

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        """The guest stays the same player, so their open pages and offline copies stay theirs."""
        if self.guest and not self.cleaned_data["apart"]:
            Player.objects.filter(pk=self.guest.pk, user=None).update(user=user)


class ChangePasswordForm(PlainLabelsMixin, allauth.ChangePasswordForm):  # type: ignore[misc]
    labels = {
        "oldpassword": _("Current password"),
        "password1": _("New password"),
        "password2": _("New password (again)"),
    }


class NewPasswordForm(PlainLabelsMixin, auth.SetPasswordForm):  # type: ignore[type-arg]
    labels = {"new_password2": _("New password (again)")}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["new_password2"].help_text = ""


class DeleteGuestForm(forms.Form):
    sure = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick this box if you mean it.")},
    )


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        error_messages={"required": _("Enter your password.")},
    )

    def __init__(self, user: User, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.user = user

    def clean_password(self) -> None:
        # Through allauth, so that a wrong guess counts as it does at sign-in.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password. Nothing was deleted."))
