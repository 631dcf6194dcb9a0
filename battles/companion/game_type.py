"""What the engine needs to know to host a battle."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from battles.companion.forms import fighting, muster, stratagems, taps
from battles.companion.forms.honour import heroes, orders
from battles.companion.forms.honour.terms import HonourTermsForm
from battles.companion.personal import BattleParticipation
from battles.companion.presenters.page import BattlePage
from battles.companion.presenters.story import last_event
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.muster import HOST, Unseat, new_battle
from battles.companion.rules.result import Concede
from battles.companion.rules.state import NEUTRAL, State, Terms
from battles.companion.starting import with_neutral_seat
from core.accounts.identity import find_player
from core.accounts.models import Player
from core.engine import services, waiting
from core.engine.game import Refused
from core.engine.game_type import GameType, game_types, name_form
from core.engine.models import Seat
from core.engine.play_mode import PlayMode, play_mode_fields
from core.engine.seats import seats_like
from core.text.messages import Message
from pregame.game_type import PREGAME_TYPE

HONOUR_FORMS = (HonourTermsForm, *orders.FORMS, *heroes.FORMS)


class BattleType(GameType[BattlePage]):
    rules, presenter, title = BATTLE, BattlePage, _("Battle")
    forms = (*muster.FORMS, *fighting.FORMS, *stratagems.FORMS, *HONOUR_FORMS, *taps.FORMS)
    namespace, prefix, templates = "battles", "battles/", "battles"
    urlconf = "battles.companion.urls"
    participation = BattleParticipation
    order = 10
    home_button = _("Fight a battle"), "battles:index"

    def index_context(self, request: HttpRequest) -> dict[str, Any]:
        player = find_player(request)
        pregames = PREGAME_TYPE.home_pages(player)
        deployed = [each for each in pregames if each.seen.board.step == "battle" and not each.ended]
        cards = sorted((each for each in game_types() if not each.home_button), key=lambda each: each.order)
        return {"pages": self.pages_of(player), "deployed": deployed, "cards": cards}

    def new_form(self, request: HttpRequest, data: QueryDict | None) -> Form:
        """Only a pregame's battle can be fought against the computer."""
        form = name_form(request, data)
        form.fields.update(play_mode_fields(computer=False))
        return form

    def new_context(self, request: HttpRequest, form: Any) -> dict[str, Any]:
        return {"honour": "honour" in request.GET}

    def new_state(self, request: HttpRequest, form: Any) -> State:
        terms = Terms(companion=False, honour=HonourTerms()) if "honour" in request.GET else Terms()
        return new_battle(terms, PlayMode(form).one_device)

    def new_seats(self, form: Any, host: Player) -> list[Seat]:
        mode = PlayMode(form)
        return with_neutral_seat(mode.seats(host), mode.one_device)

    def why_closed(self, page: BattlePage, seat: Seat) -> Message | None:
        if seat.is_free and page.ended:
            return Message("battle.over")
        if seat.is_free and seat.side == NEUTRAL and not page.refereed:
            return Message("honour.no-referee")
        return super().why_closed(page, seat)

    def own_invitation(self, request: HttpRequest, seat: Seat) -> HttpResponse:
        response = super().own_invitation(request, seat)
        if seat.side == NEUTRAL and seat.is_free:
            messages.info(request, _("A player cannot be the referee. Send that link to somebody else."))
        return response

    def unseat(self, seat: Seat) -> None:
        if seat.side != NEUTRAL:
            services.act(BATTLE, seat.game_id, HOST, Unseat())

    def page_context(self, request: HttpRequest, page: BattlePage) -> dict[str, Any]:
        log, whole = page.recent_log(request, page.board.turn)
        log.reverse()
        return {"board": page.board, "log": log, "whole_log": whole, "last_lines": last_event(log)}

    def anchor(self, request: HttpRequest, page: BattlePage) -> str:
        """Once the plans are sealed, the stratagems are far down the page."""
        return "#hands" if "hand" in request.POST and not page.is_secret_step else ""

    def abandon(self, request: HttpRequest, page: BattlePage, answer: str) -> None:
        """A concession is an action of the rules, and gives the battle a result."""
        if answer != "concede":
            super().abandon(request, page, answer)
        elif page.may_abandon:
            try:
                with transaction.atomic():
                    waiting.end(page.game)
                    services.act(BATTLE, page.game.pk, page.acting_side, Concede())
            except Refused as refusal:
                messages.error(request, str(refusal.message))

    def rematch_state(self, page: BattlePage) -> State:
        return new_battle(page.board.terms, page.game.one_device)

    def rematch_seats(self, request: HttpRequest, page: BattlePage) -> list[Seat]:
        """A referee is invited afresh, since a seat that is held cannot be given up."""
        players = [seat for seat in seats_like(page.game) if seat.side != NEUTRAL]
        return with_neutral_seat(players, page.game.one_device)


BATTLE_TYPE = BattleType()
