"""What the engine needs to know to host a battle."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import F, QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from battles.companion.forms import attacks, commands, fighting, muster, queued, solo, stratagems, taps, tray
from battles.companion.forms.honour import heroes, orders
from battles.companion.forms.honour.terms import HonourTermsForm
from battles.companion.personal import BattleParticipation
from battles.companion.presenters.page import BattlePage
from battles.companion.presenters.selection import KEEPS_SELECTION, after_a_mark
from battles.companion.presenters.story import last_event
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.muster import HOST, Unseat, new_battle
from battles.companion.rules.result import Concede
from battles.companion.rules.state import NEUTRAL, State, Terms
from battles.companion.rules.tray import begun_with
from battles.companion.starting import sequel_to, with_neutral_seat
from battles.models import Sequel
from core.accounts.identity import find_player
from core.accounts.models import Player
from core.engine import services, waiting
from core.engine.forms import MoveForm
from core.engine.game import Refused
from core.engine.game_type import EARLIER, GameType, in_order, name_form
from core.engine.log import Line, line_of
from core.engine.models import Game, Seat
from core.engine.partners import team_size_field
from core.engine.passing import hand_to
from core.engine.play_mode import PlayMode, play_mode_fields
from core.engine.presenter import Presenter
from core.engine.seats import seats_like
from core.text.messages import Message
from core.ui.fragments import shown_game
from pregame.game_type import PREGAME_TYPE
from pregame.presenters.page import PregamePage

HONOUR_FORMS = (HonourTermsForm, *orders.FORMS, *heroes.FORMS)
# The menu reads the rest of the log, when it is opened.
LATEST_LINES = 6


class BattleType(GameType[BattlePage]):
    rules, presenter, title = BATTLE, BattlePage, _("Battle")
    forms = (
        *muster.FORMS,
        *fighting.FORMS,
        *stratagems.FORMS,
        *HONOUR_FORMS,
        *taps.FORMS,
        *commands.FORMS,
        *queued.FORMS,
        *tray.FORMS,
        *attacks.FORMS,
    )
    namespace, prefix, templates = "battles", "games/", "battles"
    paths = {"new": "{}new/battle/"}
    urlconf = "battles.companion.urls"
    participation = BattleParticipation
    order = 10
    most_seats = 3

    def at_address(self, request: HttpRequest, field: str, value: str) -> str | None:
        """A battle is found at its pregame's address too, unless it was abandoned."""
        shown = shown_game(request)
        # An open page names its game, which spares each tap a query. The view checks that it is still here.
        if shown and shown[0] != self.kind:
            return None
        if shown and field == "pk" and EARLIER not in request.GET:
            return shown[1]
        found = Game.objects.filter(**{field: value})
        for kind, sequel, left_by in found.values_list(
            "kind", f"sequel__battle__{field}", "sequel__battle__abandoned_by"
        ):
            if kind == self.kind:
                return value
            if sequel and EARLIER not in request.GET and (left_by is None or _referees(request, sequel)):
                return str(sequel)
        return None

    def games(self) -> QuerySet[Game]:
        return super().games().annotate(pregame_id=F("sequel_of__pregame"))

    def has_taken_over(self, request: HttpRequest, page: Presenter[Any]) -> bool:
        is_deployed = isinstance(page, PregamePage) and page.board.reached("battle")
        return is_deployed and EARLIER not in request.GET and sequel_to(page.game) is not None

    def pages_of(self, player: Player | None, most: int | None = None) -> list[BattlePage]:
        """An abandoned battle is listed as the pregame that it fell back to, but for its referee."""
        pages = super().pages_of(player, most)
        ties = Sequel.objects.filter(battle__in=[page.game for page in pages]).select_related("pregame")
        pregames = {tie.battle_id: tie.pregame for tie in ties.defer("pregame__state")}
        for page in pages:
            page.pregame = pregames.get(page.game.pk)
        return [
            each for each in pages if each.game.abandoned_by is None or not (each.pregame and each.playing)
        ]

    def index_context(self, request: HttpRequest) -> dict[str, Any]:
        """The Games tab. A side game has its older games in an index of its own."""
        player, kinds = find_player(request), [each for each in in_order() if each.tab == self.tab]
        rows = [
            (kind, page)
            for kind in kinds
            for page in (kind.home_pages if kind.is_side_game else kind.pages_of)(player)
        ]
        # A pregame that has gone on to a battle is listed once, as that battle.
        fought = {page.address.pk for kind, page in rows if page.address is not page.game}
        rows = [row for row in rows if row[1].game.pk not in fought]
        rows.sort(key=lambda row: row[1].game.created, reverse=True)
        return {"rows": rows, "cards": [each for each in kinds if each.is_side_game]}

    def new_form(self, request: HttpRequest, data: QueryDict | None) -> Form:
        """The computer does not play honour and heroes alone."""
        form = name_form(request, data)
        offered = "honour" not in request.GET
        form.fields.update(play_mode_fields(computer=offered), team_size=team_size_field())
        form.fields.update(solo.solo_fields() if offered else {})
        return form

    def new_context(self, request: HttpRequest, form: Any) -> dict[str, Any]:
        return {"honour": "honour" in request.GET}

    def new_state(self, request: HttpRequest, form: Any) -> State:
        terms = Terms(companion=False, honour=HonourTerms()) if "honour" in request.GET else Terms()
        mode = PlayMode(form)
        state = solo.solo_from(form) if mode.opponent == "computer" else new_battle(terms, mode.one_device)
        return begun_with(state, mode.real_dice)

    def new_seats(self, form: Any, host: Player) -> list[Seat]:
        mode = PlayMode(form)
        return with_neutral_seat(mode.seats(host), mode.one_device)

    def why_closed(self, page: BattlePage, seat: Seat) -> Message | None:
        return Message("honour.no-referee") if seat.side == NEUTRAL and not page.refereed else None

    def own_invitation(self, request: HttpRequest, seat: Seat) -> HttpResponse:
        response = super().own_invitation(request, seat)
        if seat.side == NEUTRAL and seat.is_free:
            messages.info(request, _("A player cannot be the referee. Send that link to somebody else."))
        return response

    def unseat(self, seat: Seat) -> None:
        if seat.side != NEUTRAL:
            services.act(BATTLE, seat.game_id, HOST, Unseat())

    def forms_for(self, page: BattlePage) -> list[type[MoveForm[Any, Any]]]:
        return [form for form in self.forms if page.may_make(form.makes)]

    def page_context(self, request: HttpRequest, page: BattlePage) -> dict[str, Any]:
        log = _latest_lines(page)
        context: dict[str, Any] = {
            "board": page.board,
            "log": log,
            "last_lines": last_event(log),
        }
        # By its own id, so that a second tap cannot abandon whatever has the address next.
        context["abandon_url"] = reverse("battles:game", args=[page.game.pk])
        if page.pregame:
            # A referee has no seat in the pregame, and watches it.
            context["earlier"] = PREGAME_TYPE.present(page.pregame, page.player if page.playing else None)
        return context

    def anchor(self, request: HttpRequest, page: BattlePage) -> str:
        """Once the plans are sealed, the stratagems are far down the page."""
        if request.POST.get("move") in KEEPS_SELECTION:
            return after_a_mark(page.board, request)
        return "#hands" if "hand" in request.POST and not page.is_secret_step else ""

    def after_move(self, page: BattlePage) -> None:
        super().after_move(page)
        if page.game.one_device and page.pregame:
            hand_to(page.pregame, None)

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
        terms = page.board.terms
        state = solo.solo_again(terms) if page.board.computer else new_battle(terms, page.game.one_device)
        return begun_with(state, page.board.own_dice)

    def rematch_seats(self, request: HttpRequest, page: BattlePage) -> list[Seat]:
        """A referee is invited afresh, since a seat that is held cannot be given up."""
        players = [seat for seat in seats_like(page.game) if seat.side != NEUTRAL]
        return with_neutral_seat(players, page.game.one_device)


def _latest_lines(page: BattlePage) -> list[Line]:
    """Newest first. After a casualty the dock shows that line alone, which the move has just written."""
    written = page.game.just_logged
    is_plain_fight = page.board.step == "battle" and not (page.board.honour or page.ended or page.is_copy)
    if is_plain_fight and written and written[-1].kind == "casualties":
        return [line_of(written[-1], page.names)]
    return page.read_log(last=LATEST_LINES)[::-1]


def _referees(request: HttpRequest, battle_id: str) -> bool:
    """A referee has no pregame to fall back to."""
    player = find_player(request)
    return player is not None and list(player.seats.filter(game=battle_id).values_list("side")) == [
        (NEUTRAL,)
    ]


BATTLE_TYPE = BattleType()
