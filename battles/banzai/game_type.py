"""What the engine needs to know of Banzai's set-ups."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from battles.banzai.forms.clash import ClashForm
from battles.banzai.forms.moves import AIDS, CountForm, RollForm
from battles.banzai.presenters import drawing
from battles.banzai.presenters.page import SetUpPage
from battles.banzai.rules.game import BANZAI, Roll, State
from core.accounts.identity import find_player
from core.accounts.models import Player
from core.engine import services
from core.engine.game_type import GameType
from core.ui.links import link_to

RECENT, MOST_LISTED = 4, 200


class BanzaiType(GameType[SetUpPage]):
    rules, presenter, title = BANZAI, SetUpPage, _("Banzai set-up")
    forms = (RollForm, *AIDS)
    namespace, prefix, templates = "banzai", "banzai/", "battles/banzai"
    paths = {"watch": "{}shared/<slug:key>/", "new": None, "invitation": None, "rematch": None}
    urlconf = "battles.banzai.urls"
    order = 50

    def home_pages(self, player: Player | None) -> list[SetUpPage]:
        return []

    def index_context(self, request: HttpRequest) -> dict[str, Any]:
        most = MOST_LISTED if "all" in request.GET else RECENT
        pages = self.pages_of(find_player(request), most + 1)
        return {"pages": pages[:most], "more": most == RECENT and len(pages) > most}

    def index_form(self, request: HttpRequest, data: QueryDict | None) -> ClashForm:
        return ClashForm(data)

    def new_state(self, request: HttpRequest, form: ClashForm) -> State | None:
        return None if form.stays else State(form.clash())

    def create(self, request: HttpRequest, form: ClashForm, state: State, host: Player) -> HttpResponse:
        game = services.start(BANZAI, state, [host])
        services.run_action(BANZAI, game, 0, Roll())
        return redirect("banzai:game", game.pk)

    def page_context(self, request: HttpRequest, page: SetUpPage) -> dict[str, Any]:
        return {
            "state": page.seen,
            "maker": page.side is not None,
            "count": CountForm(),
            "link": link_to(request, page.watch_url),
            "drawing": drawing,
        }

    def anchor(self, request: HttpRequest, page: SetUpPage) -> str:
        return {"solo": "#solo", "aftermath": "#aftermath"}.get(request.POST.get("move", ""), "")


BANZAI_TYPE = BanzaiType()
