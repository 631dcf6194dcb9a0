"""How a pregame is started, joined, ended and played again."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.accounts.identity import find_player
from core.accounts.models import Player
from core.engine import endings, services
from core.engine.forms import MoveForm
from core.engine.game import Refused
from core.engine.game_type import GameType
from core.engine.models import Game, Seat
from core.engine.passing import hand_to
from core.engine.seats import locked_game, seats_without
from core.text.messages import Message
from pregame.forms import FORMS
from pregame.forms.entry import EntryForm, HostForm
from pregame.personal import RecordedParticipation
from pregame.presenters.column import column_for
from pregame.presenters.grounds import grounds
from pregame.presenters.page import WRONG_PERSON, PregamePage
from pregame.presenters.teams import FOR_THE_CLAN, is_helper
from pregame.rules.figures import FIGURES
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, Unseat, new_pregame
from pregame.rules.partners import as_before
from pregame.rules.result import ConfirmResult
from pregame.rules.state import HOST, State, enemy
from pregame.rules.teams import undecided
from pregame.rules.terms import HOUSE_RULES


class Pregame(GameType[PregamePage]):
    rules, forms, presenter, title = PREGAME, FORMS, PregamePage, gettext_lazy("Pregame")
    namespace, prefix, templates = "pregame", "games/", "pregame"
    paths = {"abandon": "{}<slug:id>/abandon/"}
    urlconf = "pregame.urls"
    order = 40
    participation = RecordedParticipation
    most_seats = 3

    def home_pages(self, player: Player | None) -> list[PregamePage]:
        """A pregame that has gone on to a battle is listed once, as that battle."""
        pages = super().home_pages(player)
        battles = Game.objects.filter(sequel_of__pregame__in=[page.game for page in pages], abandoned_by=None)
        fought = set(battles.values_list("sequel_of__pregame", flat=True))
        return [page for page in pages if page.game.pk not in fought]

    def rules_context(self) -> dict[str, Any]:
        return {"figures": FIGURES, "house_rules": HOUSE_RULES.values(), "grounds": grounds()}

    def new_form(self, request: HttpRequest, data: QueryDict | None) -> HostForm:
        return HostForm(data, find_player(request), request.GET.get("list", ""))

    def new_context(self, request: HttpRequest, form: HostForm) -> dict[str, Any]:
        """Whoever comes from a list may have meant it for a game that has begun."""
        pages = self.pages_of(find_player(request), most=10) if "list" in request.GET else []
        return {"mustering": [page for page in pages if page.board.step == "muster" and page.your_move]}

    def new_state(self, request: HttpRequest, form: HostForm) -> State:
        return form.first_state()

    def join_form(
        self, request: HttpRequest, data: QueryDict | None, page: PregamePage, seat: Seat
    ) -> EntryForm:
        return EntryForm(data, find_player(request), page.board, seat.side)

    def seat_player(self, request: HttpRequest, form: EntryForm, seat: Seat) -> None:
        super().seat_player(request, form, seat)
        if brought := form.army_field.brought(form.cleaned_data):
            moment = None if seat.side == HOST else request.POST.get("moment", "")
            try:
                services.act(PREGAME, seat.game_id, seat.side, brought, moment=moment)
            except services.MovedOn:
                raise Refused("pregame.terms-changed") from None
        elif seat.game.one_device:
            hand_to(seat.game, HOST)

    def own_invitation(self, request: HttpRequest, seat: Seat) -> HttpResponse:
        if "restart" in request.POST:
            return self._restart(request, seat.game_id)
        return super().own_invitation(request, seat)

    def unseat(self, seat: Seat) -> None:
        services.act(PREGAME, seat.game_id, HOST, Unseat())

    def forms_for(self, page: PregamePage) -> list[type[MoveForm[Any, Any]]]:
        helps = is_helper(page.seen, page.game, page.player)
        return [form for form in self.forms if not (helps and PREGAME.names[form.makes] in FOR_THE_CLAN)]

    def page_context(self, request: HttpRequest, page: PregamePage) -> dict[str, Any]:
        return {"column": column_for(request, page)}

    def after_move(self, page: PregamePage) -> None:
        """A player keeps a shared device only to make another sealed move at once."""
        game = page.game
        if not game.one_device:
            return
        board = page.view_for(None).board
        if not (game.holder in board.awaited and board.is_sealed and services.is_running(game)):
            hand_to(game, None)
        if board.step == "battle" and board.result and game.abandoned_by is None:
            # Both players were there to see the result typed.
            services.run_action(PREGAME, game, board.awaited[0], ConfirmResult(board.result))

    def abandon(self, request: HttpRequest, page: PregamePage, answer: str) -> None:
        if page.in_companion:
            messages.error(
                request, _("The battle has begun in the companion, so it is abandoned or conceded there.")
            )
        super().abandon(request, page, answer)

    def rematch_state(self, page: PregamePage) -> State:
        state = new_pregame(page.board.terms, page.board.catalogue)
        return state.with_board(replace(state.board, temperament=page.board.temperament))

    def start_rematch(self, request: HttpRequest, page: PregamePage) -> Game:
        game = super().start_rematch(request, page)
        if page.computer_side is not None:
            _bring_again(page, game, page.computer_side)
        return game

    def join_rematch(self, page: PregamePage, game: Game) -> None:
        """Each player's tap brings their own list again, so no die is rolled until both have agreed."""
        # A partner may have changed sides in the rematch.
        for side in sorted({*page.held} & {*self.present(game, page.player).held}):
            seen = services.view_of(PREGAME, locked_game(game.pk), side)
            if seen.board.step == "muster" and seen.secrets.army is None:
                _bring_again(page, game, side)
            if page.seat and page.seat.number in undecided(seen.board, side):
                with suppress(Refused):
                    services.act(PREGAME, game.pk, side, as_before(page.seen.secrets, page.seat.number))

    @transaction.atomic
    def _restart(self, request: HttpRequest, game_id: str) -> HttpResponse:
        """Frees the seat in a new game, since the dice that have fallen rest on the wrong player's seed."""
        page = self.as_player(request, game_id, lock=True)
        if not page.restart_url:
            messages.error(request, _("Only the host can free the seat, and only before sealing their bids."))
            return redirect(page.url)
        earlier, seats = page.game, seats_without(page.game, enemy(HOST))
        state, seed = self.rematch_state(page), (HOST, request.POST)
        game = services.start(PREGAME, state, seats, real_dice=earlier.real_dice, seed=seed)
        _bring_again(page, game, HOST)
        earlier.closed_because = WRONG_PERSON
        endings.stop(earlier, HOST, Message("pregame.abandoned.called-off"), HOST)
        messages.success(request, _("The seat is free, and has a new link. The old one is dead."))
        return redirect("pregame:game", game.pk)


def _bring_again(earlier: PregamePage, game: Game, side: int) -> None:
    secrets = earlier.view_for(side).secrets
    if army := secrets.own_army:
        again = BringArmy(army, earlier.board.catalogue, secrets.list_id, on_paper=not army.units)
        # If the host has changed the terms since, the muster offers the player's other lists.
        with suppress(Refused):
            services.act(PREGAME, game.pk, side, again)


PREGAME_TYPE = Pregame()
