"""Sets a new password by a link that the host makes."""

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.auth.tokens import default_token_generator as tokens
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from core.accounts.access import open_to_all
from core.accounts.forms import NewPasswordForm
from core.accounts.models import User
from core.ui.forms import focus_on_fault


def reset_path(user: User) -> str:
    """Nothing is stored: the token is signed over the password's hash and the last sign-in."""
    return reverse("reset_password", args=[user.pk, tokens.make_token(user)])


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def reset_password(request: HttpRequest, id: int, token: str) -> HttpResponse:
    """Opening the link changes nothing, since chat apps open links to preview them."""
    posted, users = request.method == "POST", User.objects.filter(pk=id, is_active=True)
    # Locked, so that of two posts at once the second finds the link spent.
    user = (users.select_for_update(no_key=True) if posted else users).first()
    if user is None or not tokens.check_token(user, token):
        return render(request, "accounts/reset_spent.html", status=410)
    form = NewPasswordForm(user, request.POST if posted else None)
    if form.is_valid():
        get_adapter(request).login(request, form.save())
        messages.success(request, _("Your new password is saved, and every other browser is signed out."))
        return redirect("you")
    focus_on_fault(form)
    context = {"form": form, "username": user.username}
    return render(request, "accounts/reset.html", context, status=422 if posted else 200)
