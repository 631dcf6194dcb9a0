"""The form for a set-up's cards, its deletion, and the aids that need no set-up."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from battles.banzai.forms.cards import CardsForm
from battles.banzai.forms.moves import AIDS, CountForm
from battles.banzai.game_type import BANZAI_TYPE
from battles.banzai.presenters.page import SetUpPage
from battles.banzai.rules.game import BANZAI, State
from core.accounts.access import open_to_all
from core.accounts.models import Player
from core.accounts.once import once
from core.engine import services
from core.engine.forms import MoveForms, show_refusal
from core.engine.game import Refused
from core.engine.models import Game
from core.engine.seats import tell_everyone
from core.engine.taps import tap_context
from core.engine.views.game import GameView
from core.ui.forms import focus_on_fault
from core.ui.fragments import is_fragment


class CardsView(GameView[SetUpPage]):
    """The page on which the cards are entered. It leads back to the set-up."""

    def form_types(self, page: SetUpPage) -> list[type[CardsForm]]:
        return [CardsForm]

    def post(self, request: HttpRequest, id: str, **parts: Any) -> HttpResponse:
        response = super().post(request, id)
        return redirect("banzai:game", id) if isinstance(response, HttpResponseRedirect) else response

    def show(self, page: SetUpPage, moves: MoveForms | None) -> HttpResponse:
        assert moves
        focus_on_fault(form := moves.forms[CardsForm.name])
        context = {"game_type": BANZAI_TYPE, "page": page, "form": form, "refusal": moves.refusal}
        return render(
            self.request, "battles/banzai/cards.html", context, status=422 if moves.was_refused else 200
        )


@require_POST
@once
@transaction.atomic
def delete(request: HttpRequest, id: str) -> HttpResponse:
    # Under the lock, so that a roll made in another tab cannot add rows meanwhile.
    game = BANZAI_TYPE.as_player(request, id, lock=True).game
    tell_everyone(game)
    game.delete()
    messages.success(request, _("The set-up is deleted."))
    return redirect("banzai:index")


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
def aids(request: HttpRequest) -> HttpResponse:
    """Rolls without a set-up. Each result is shown once, and nothing is stored."""
    moves = MoveForms(BANZAI, AIDS, Game(), 0, Player(), State())
    if request.method == "POST":
        _roll_unsaved(moves, request.POST)
    count = CountForm(request.GET if "against" in request.GET else None)
    context = tap_context(moves) | {"state": moves.seen, "count": count, "maker": True, "alone": True}
    context["game_type"] = BANZAI_TYPE
    if is_fragment(request):
        part = "aids.html" if request.method == "POST" else "answer.html"
        return render(request, f"battles/banzai/{part}", context | {"fragment": True})
    faulty = moves.refusal or count.errors or (moves.refused_form and moves.refused_form.errors)
    return render(request, "battles/banzai/aids.html", context, status=422 if faulty else 200)


def _roll_unsaved(moves: MoveForms, data: QueryDict) -> None:
    try:
        # The form is shown again even if it stands, so that the counters typed in stay.
        moves.refused_form = form = moves.bind(data)
        if form.is_valid():
            moves.seen = BANZAI.apply(moves.seen, 0, form.action(), services.server_dice())[0]
    except Refused as refusal:
        if moves.refused_form:
            show_refusal(moves.refused_form, refusal)
        else:
            moves.refusal = refusal.message
