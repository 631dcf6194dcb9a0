"""Which player a request comes from: the account signed in, a guest let in by link, or the browser's own."""

from contextlib import suppress

from django.contrib.auth import logout
from django.http import Http404, HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone

from core.accounts import guest_cookie
from core.accounts.models import Player, User, new_token
from core.limits.quotas import GUESTS, spend
from core.limits.responses import OverLimit

GUEST_KEY = "guest"
LAST_SEEN = "seen"
TOLD = "told"
MEANT_FOR = "meant_for"


def find_player(request: HttpRequest) -> Player | None:
    """Return the player behind a request, or None for a stranger."""
    if "_player" not in vars(request):
        if isinstance(request.user, User):
            player: Player | None = Player.objects.get_or_create(user=request.user)[0]
        else:
            player = _guest_with(request.session.get(GUEST_KEY))
        if player:
            _renew(request)
        elif player := own_guest(request):
            # Past the limit they are still let in, by the cookie alone.
            with suppress(OverLimit):
                _begin_session(request, player)
        vars(request)["_player"] = player
    found: Player | None = vars(request)["_player"]
    return found


def current_player(request: HttpRequest) -> Player:
    """Return the player behind a request to a closed view."""
    player = find_player(request)
    if player is None:
        raise Http404
    return player


def player_or_new_guest(request: HttpRequest) -> Player:
    """Return the player, and make a guest of a stranger. Call it only for a post that makes something."""
    if player := find_player(request):
        return player
    if was_signed_out(request) and request.session.get(TOLD) != request.session[GUEST_KEY]:
        # The form was drawn for a player who can sign in again. The answer says so, and keeps the form.
        note_told(request)
        raise Http404
    spend(GUESTS)
    key = guest_cookie.promised_key(request) or new_token()
    guest, is_new = Player.objects.get_or_create(guest_key=key)
    if not is_new and not guest.is_guest:
        guest = Player.objects.create()
    _store(request, guest)
    return guest


def own_guest(request: HttpRequest) -> Player | None:
    """Return the guest whose browser this is, even while somebody else is signed in on it."""
    return _guest_with(guest_cookie.key(request))


def guest_to_merge(request: HttpRequest) -> Player | None:
    """Return the browser's own guest, if they could be the same person as the player who is signed in."""
    player, guest = find_player(request), own_guest(request)
    return guest if player and guest and guest != player and not player.shares_a_game_with(guest) else None


def was_signed_out(request: HttpRequest) -> bool:
    """Return whether this browser's guest has made or joined an account, or revoked a link, elsewhere."""
    return find_player(request) is None and GUEST_KEY in request.session


def note_told(request: HttpRequest) -> None:
    """A browser that has been told that it was signed out is free to begin again as a new guest."""
    if request.session.get(TOLD) != request.session[GUEST_KEY]:
        request.session[TOLD] = request.session[GUEST_KEY]


def player_number(request: HttpRequest) -> str:
    player = find_player(request)
    return str(player.pk) if player else ""


def is_meant_for_another(request: HttpRequest) -> bool:
    """A form that ends something names its player: its second tap may find the browser's own guest here."""
    return MEANT_FOR in request.POST and request.POST[MEANT_FOR] != player_number(request)


def sign_in_guest(request: HttpRequest, guest: Player) -> None:
    """Sign a guest in, in place of whoever is here. The browser's own guest is back on signing out."""
    if find_player(request):
        remember_guest(request)
        end_session(request)
    _begin_session(request, guest)


def sign_out_guest(request: HttpRequest) -> None:
    if own_guest(request) in (None, find_player(request)):
        guest_cookie.keep(request, "")
    end_session(request)


def forget_player(request: HttpRequest) -> None:
    """Make the rest of this request find its player afresh."""
    vars(request).pop("_player", None)


def remember_guest(request: HttpRequest) -> None:
    """Bring the guest cookie up to date. A request that needs no player is spared the query."""
    has_form = request.META.get("CSRF_COOKIE_NEEDS_UPDATE")
    if not has_form and "_player" not in vars(request):
        return
    player, key = find_player(request), guest_cookie.key(request)
    if player is None:
        if has_form and not guest_cookie.promised_key(request):
            guest_cookie.keep(request, guest_cookie.PROMISED + new_token())
    elif player.is_guest and key != player.guest_key and not own_guest(request):
        guest_cookie.keep(request, player.guest_key)
    elif key and (request.session.modified or guest_cookie.promised_key(request)):
        guest_cookie.keep(request, key)


def _begin_session(request: HttpRequest, guest: Player) -> None:
    spend(GUESTS)
    _store(request, guest)


def _store(request: HttpRequest, guest: Player) -> None:
    request.session.cycle_key()
    request.session[GUEST_KEY] = guest.guest_key
    _renew(request)
    vars(request)["_player"] = guest


def end_session(request: HttpRequest) -> None:
    logout(request)
    # A form that is still open must not be sent in the next player's name.
    rotate_token(request)
    forget_player(request)


def _guest_with(key: str | None) -> Player | None:
    return Player.objects.filter(guest_key=key, user=None).first() if key else None


def _renew(request: HttpRequest) -> None:
    # A changed session is saved with a fresh expiry, so the year runs from the last visit.
    today = timezone.now().date().isoformat()
    if request.session.get(LAST_SEEN) != today:
        request.session[LAST_SEEN] = today
