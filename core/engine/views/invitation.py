"""An invitation: to the other side, to a partner's seat, or to a seat that is no longer there to take."""

from typing import Any

from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from core.accounts.access import open_to_all
from core.accounts.identity import find_player, player_or_new_guest
from core.accounts.once import once
from core.engine import partners, team_panel, teams
from core.engine.fair import ROLLERS
from core.engine.forms import show_refusal
from core.engine.game import Refused
from core.engine.game_type import GameType, name_form, sharing, type_of
from core.engine.models import Game, OldInvitation, Seat
from core.engine.presenter import Presenter
from core.engine.seats import locked_game, sits_at, take_seat
from core.engine.seeds import take_seed
from core.engine.views.entry import posted, reads_and_posts, render_entry
from core.text.messages import Message

TAKEN, STALE = Message("engine.seat-taken"), Message("engine.invitation-stale")


@open_to_all
@reads_and_posts
@once
def invitation(request: HttpRequest, game_type: GameType[Any], key: str) -> HttpResponse:
    """Only a post takes the seat: chat apps open links to preview them."""
    game, seat = _named_by(key, game_type)
    game_type = type_of(game)
    if sits_at(find_player(request), game):
        if team_panel.TEAM in request.POST:
            return team_panel.answer(request, game_type, game.pk)
        return game_type.own_invitation(request, seat) if seat else _to_game(game)
    page = game_type.present(game, None)
    if reason := _why_closed(game_type, page, seat):
        return _closed(request, page, reason)
    assert seat is not None
    data, is_partner = posted(request), bool(game.team(seat.side))
    form = name_form(request, data) if is_partner else game_type.join_form(request, data, page, seat)
    try:
        if form.is_valid():
            (_join_as_partner if is_partner else _join)(request, form, seat)
            return _to_game(game)
    except Refused as refusal:
        if refusal.code == TAKEN.code:  # While this request waited for the game's lock.
            game, seat = _named_by(key, game_type)
            return _closed(request, game_type.present(game, None), TAKEN if seat else STALE)
        show_refusal(form, refusal)
    context = {"page": page, "game": game, "seat": seat}
    return render_entry(request, game_type, "partner" if is_partner else "invitation", context, form)


def _named_by(key: str, game_type: GameType[Any]) -> tuple[Game, Seat | None]:
    """The game that a key is or was for, and the seat that has it now."""
    ours = {"game__kind__in": [each.kind for each in sharing(game_type.prefix)]}
    if seat := Seat.objects.filter(invitation_key=key, **ours).select_related("game").first():
        game = seat.game
    else:
        game = get_object_or_404(OldInvitation, key=key, **ours).game
    if game.abandoned_by is None or (first := partners.halves_of(game.pk)[-1]) == game.pk:
        return game, seat
    # An abandoned battle falls back to its pregame, and so do its codes.
    game = get_object_or_404(Game, pk=first)
    return game, seat and game.seats.filter(number=seat.number, side=seat.side).first()


def _why_closed(game_type: GameType[Any], page: Presenter[Any], seat: Seat | None) -> Message | None:
    if page.ended:
        return Message("engine.game-over")
    if seat is None:
        return STALE
    if not seat.is_free:
        return TAKEN
    # A side is begun from its first seat, whose player brings what it needs.
    is_wanted = page.picks_partners if page.game.team(seat.side) else seat == page.game.sides[seat.side][0]
    return game_type.why_closed(page, seat) if is_wanted and seat.is_spare else STALE


def _closed(request: HttpRequest, page: Presenter[Any], reason: Message) -> HttpResponse:
    game, game_type = page.game, type_of(page.game)
    sides = [first.side for first, *_ in game.sides[: len(ROLLERS)] if not first.computer]
    most = game_type.most_seats if team_panel.takes_partners(game_type, page) else 1
    context = {
        "page": page,
        "game": game,
        "reason": reason,
        "is_full": all(len(game.team(side)) >= most and not game.spare_seats(side) for side in sides),
        "lacks_a_side": not all(map(game.team, sides)),
        "with_room": [page.full_names[side] for side in sides if len(game.team(side)) < most],
    }
    return render_entry(request, game_type, "closed", context, status=410)


def _join(request: HttpRequest, form: Form, seat: Seat) -> None:
    player = player_or_new_guest(request)
    with transaction.atomic():
        # Under the lock, so that one player cannot take two seats at once.
        if not sits_at(player, game := locked_game(seat.game_id)):
            take_seat(seat, player)
            take_seed(seat.game, seat.side, request.POST)
            game.forget_seats()
            teams.seats_changed(game)
            type_of(game).seat_player(request, form, seat)


def _join_as_partner(request: HttpRequest, form: Form, seat: Seat) -> None:
    player, name = player_or_new_guest(request), form.cleaned_data["name"]
    partners.seat_partner(seat.game, seat.side, player, name, seat.invitation_key)


def _to_game(game: Game) -> HttpResponse:
    return redirect(f"{type_of(game).namespace}:game", game.pk)
