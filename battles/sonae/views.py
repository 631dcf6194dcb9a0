"""The preview of a move, which the table's script asks for."""

from django.http import JsonResponse

from battles.sonae.forms.moves import PointForm
from battles.sonae.presenters.page import SonaePage
from core.engine.forms import MoveForms
from core.engine.game import Refused
from core.engine.taps import GONE
from core.engine.views.game import GameView


class PreviewView(GameView[SonaePage]):
    """Says where the move in the query would put something, in the form's own axes. It changes nothing."""

    http_method_names = ["get", "head"]

    def show(self, page: SonaePage, moves: MoveForms | None) -> JsonResponse:
        assert moves
        try:
            form = moves.bind(self.request.GET)
            if not isinstance(form, PointForm):
                raise Refused(GONE)
            if not form.is_valid():
                return JsonResponse({"note": next(iter(form.errors.values()))[0]})
            found = form.preview()
        except Refused as refusal:
            return JsonResponse({"note": str(refusal.message)})
        axes, spot = page.axes, found.spot
        answer = {"at": axes.own(spot.centre), "bearing": axes.turned(spot.facing), "note": found.note}
        if found.shape:
            answer["outline"] = axes.outline(found.shape)
        return JsonResponse(answer)
