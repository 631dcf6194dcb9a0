"""An army from my figures: one tap on a faction gives a legal list of what the player owns."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armies.catalogues.services import newest_catalogues
from armies.collection import holdings_of
from armies.forms import faction_field, limit_field
from armies.models import ArmyList
from armies.rules.catalogue import Catalogue
from armies.rules.holdings import Holdings
from armies.rules.owning import suggested_limit
from armies.rules.ready import ready_army
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player
from core.accounts.once import once
from core.engine.game import Refused


class MusterForm(forms.Form):
    def __init__(self, data: QueryDict | None, catalogue: Catalogue, holdings: Holdings) -> None:
        super().__init__(data)
        self.fields["faction"] = faction_field(catalogue)
        limit = limit_field(label=_("Points limit"), initial=suggested_limit(holdings, catalogue))
        limit.required, limit.error_messages["invalid"] = True, _("Enter a whole number.")
        self.fields["limit"] = limit


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
def muster(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    holdings, offered = holdings_of(player.pk) if player else Holdings(), newest_catalogues(player)
    asked = request.POST.get("catalogue", request.GET.get("catalogue"))
    chosen = next((each for each in offered if each.key == asked), offered[0])
    catalogue = chosen.catalogue
    form = MusterForm(request.POST if request.method == "POST" else None, catalogue, holdings)
    if form.is_valid() and holdings:
        faction, limit = form.cleaned_data["faction"], form.cleaned_data["limit"]
        try:
            if asked not in (None, chosen.key):
                raise Refused("army.collection.catalogue-changed")
            army = ready_army(faction, limit, catalogue, owned=holdings.stock(catalogue))
        except Refused as refusal:
            form.add_error(None, str(refusal.message))
        else:
            return redirect(ArmyList.create(current_player(request), army, catalogue))
    context = {"form": form, "holdings": holdings, "chosen": chosen, "offered": offered}
    return render(request, "armies/collection/muster.html", context, status=422 if form.is_bound else 200)
