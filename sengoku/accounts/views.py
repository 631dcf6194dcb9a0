from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sengoku.accounts.access import open_to_all
from sengoku.accounts.forms import NameForm
from sengoku.accounts.identity import current_player, find_player, sign_in_guest, sign_out_guest
from sengoku.accounts.models import Player, new_token
from sengoku.ui.links import link_to


@open_to_all
@require_safe
def you(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    return _you_page(request, player, NameForm(initial={"name": player.name if player else ""}))


@require_POST
def rename(request: HttpRequest) -> HttpResponse:
    player, form = current_player(request), NameForm(request.POST)
    if not form.is_valid():
        return _you_page(request, player, form, status=422)
    player.rename(form.cleaned_data["name"])
    messages.success(request, "Your name is saved.")
    return redirect("you")


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player.is_guest:
        player.guest_key = new_token()
        player.save(update_fields=["guest_key"])
        sign_in_guest(request, player)
        messages.success(request, "The old link is dead, and every other browser is signed out.")
    return redirect("you")


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    sign_out_guest(request)
    return redirect("home")


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
def carry_on(request: HttpRequest, key: str) -> HttpResponse:
    """Opening the link changes nothing, since chat apps open links to preview them."""
    guest = get_object_or_404(Player, guest_key=key, user=None)
    here = find_player(request)
    if here == guest:
        return redirect("home")
    if request.method != "POST":
        return render(request, "accounts/carry_on.html", {"here": here})
    if here:
        # The player here is the one who stays: a link sent by a rival must not hand them your secrets.
        here.take_over(guest)
        messages.success(request, "That guest's lists and games are now yours here.")
    else:
        with transaction.atomic():
            # Stored while the guest is locked, so that the clearing of idle guests cannot miss this session.
            sign_in_guest(request, get_object_or_404(Player.objects.select_for_update(), pk=guest.pk))
            request.session.save()
    return redirect("home")


def _you_page(request: HttpRequest, player: Player | None, form: NameForm, status: int = 200) -> HttpResponse:
    link = (
        link_to(request, reverse("carry_on", args=[player.guest_key])) if player and player.is_guest else None
    )
    return render(request, "accounts/you.html", {"player": player, "form": form, "link": link}, status=status)
