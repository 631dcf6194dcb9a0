from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.account.views import SignupView
from django.db import IntegrityError, transaction
from django.forms import ValidationError

from core.accounts.forms import SignupForm
from core.accounts.identity import find_player


class SignUpView(SignupView):  # type: ignore[misc]
    """Sent twice, the form finds its own username taken. It has the password, so it signs in."""

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "guest": find_player(self.request)}

    def form_valid(self, form: SignupForm) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: SignupForm) -> Any:
        if list(form.errors) == ["username"] and (user := self._made_already(form)):
            return perform_login(self.request, user, redirect_url=self.get_success_url(), signup=True)
        return super().form_invalid(form)

    def _made_already(self, form: SignupForm) -> Any:
        if not form.has_error("username", "username_taken"):
            return None
        try:
            # Through allauth, so that a wrong guess counts as it does at sign-in.
            return get_adapter().authenticate(
                self.request, username=form.data["username"].strip(), password=form.cleaned_data["password1"]
            )
        except ValidationError:
            return None
