from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from core.accounts import identity
from core.accounts.access import open_to_all
from core.accounts.adapter import Adapter
from core.accounts.forms import NameForm
from core.accounts.identity import current_player, find_player, guest_to_merge, own_guest
from core.accounts.models import Player, new_token
from core.ui.links import Link, link_to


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
    messages.success(request, _("Your name is saved."))
    return redirect("you")


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player.is_guest:
        player.guest_key = new_token()
        player.save(update_fields=["guest_key"])
        # In the same session, or a lost answer would shut out this browser too.
        request.session[identity.GUEST_KEY] = player.guest_key
        messages.success(request, _("The old link is dead, and every other browser is signed out."))
    return redirect("you")


@open_to_all
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    identity.sign_out_guest(request)
    return redirect("home")


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
def carry_on(request: HttpRequest, key: str) -> HttpResponse:
    """Opening the link changes nothing, since chat apps open links to preview them."""
    guest, here = get_object_or_404(Player, guest_key=key), find_player(request)
    if here == guest:
        return redirect("home")
    if not guest.is_guest:
        messages.info(
            request, _("That private link ended when its guest made an account. Sign in to carry on.")
        )
        return redirect("account_login")
    if request.method != "POST":
        context = {
            "guest": guest,
            "current": here,
            "comes_back": here and here.is_guest and own_guest(request) in (None, here),
            "may_merge": here and not here.shares_a_game_with(guest),
        }
        return render(request, "accounts/carry_on.html", context)
    if here and "merge" in request.POST:
        # The player here is the one who stays: a link sent by a rival must not hand them your secrets.
        _merge(request, here, guest)
        return keep_your_place(request, reverse("home"))  # The link that they had saved has just ended.
    with transaction.atomic():
        # Stored while the guest is locked, so that the clearing of idle guests cannot miss this session.
        identity.sign_in_guest(request, get_object_or_404(Player.objects.select_for_update(), pk=guest.pk))
        request.session.save()
    return redirect("home")


@require_http_methods(["GET", "HEAD", "POST"])
def merge_guest(request: HttpRequest) -> HttpResponse:
    """Ask whoever has signed in whether the browser's own guest is them."""
    player, guest = current_player(request), own_guest(request)
    if request.method == "POST" and guest and request.POST.get("merge") == str(guest.pk):
        _merge(request, player, guest)
    elif request.method != "POST" and guest_to_merge(request):
        return render(request, "accounts/merge.html", {"guest": guest, "onward": _onward(request)})
    return redirect(_onward(request))


def keep_your_place(request: HttpRequest, next_url: str) -> HttpResponse:
    """Redirect to `next_url`, first urging a guest to save their private link or make an account."""
    if not current_player(request).is_guest:
        return redirect(next_url)
    return redirect(reverse("keep_your_place", query={"next": next_url}))


@require_safe
def keep(request: HttpRequest) -> HttpResponse:
    link = _private_link(request, current_player(request))
    if link is None:
        return redirect(_onward(request))
    return render(request, "accounts/keep.html", {"link": link, "onward": _onward(request)})


def _merge(request: HttpRequest, player: Player, guest: Player) -> None:
    if player.take_over(guest):
        messages.success(request, _("That guest's lists and games are now yours here."))
    else:
        messages.error(request, _("You and that guest are in one game, so you are kept apart."))


def _onward(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    return wanted if wanted.startswith("/") and Adapter(request).is_safe_url(wanted) else reverse("home")


def _private_link(request: HttpRequest, player: Player | None) -> Link | None:
    if player is None or not player.is_guest:
        return None
    return link_to(request, reverse("carry_on", args=[player.guest_key]))


def _you_page(request: HttpRequest, player: Player | None, form: NameForm, status: int = 200) -> HttpResponse:
    guest = own_guest(request)
    context = {
        "player": player,
        "form": form,
        "link": _private_link(request, player),
        "own_guest": None if guest == player else guest,
        "may_merge": guest_to_merge(request),
    }
    return render(request, "accounts/you.html", context, status=status)
