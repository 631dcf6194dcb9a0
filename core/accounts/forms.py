from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth import forms as auth
from django.http import HttpRequest

from core.accounts.models import NAME_LENGTH, Player, User


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Optional. Shown to the people you play.",
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


class InOurStyle:
    """allauth writes some labels in title case, and repeats each inside its box."""

    fields: dict[str, forms.Field]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for field in self.fields.values():
            field.label = str(field.label).capitalize()
            field.widget.attrs.pop("placeholder", None)


class LoginForm(InOurStyle, allauth.LoginForm):  # type: ignore[misc]
    pass


class SignupForm(InOurStyle, allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *arguments: Any, guest: Player | None = None, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.guest = guest
        if guest:
            label = (
                f"I am not {guest.name}: start afresh" if guest.name else "I am somebody else: start afresh"
            )
            self.fields["apart"] = forms.BooleanField(label=label, required=False)
            self.order_fields(["apart"])

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        """The guest stays the same player, so their open pages and offline copies stay theirs."""
        if self.guest and not self.cleaned_data["apart"]:
            Player.objects.filter(pk=self.guest.pk, user=None).update(user=user)


class ChangePasswordForm(InOurStyle, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["new_password2"].label = "New password (again)"
        self.fields["new_password2"].help_text = ""


class DeleteGuestForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick this box if you mean it."},
    )


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        error_messages={"required": "Enter your password."},
    )

    def __init__(self, user: User, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.user = user

    def clean_password(self) -> None:
        # Through allauth, so that a wrong guess counts as it does at sign-in.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password. Nothing was deleted.")
