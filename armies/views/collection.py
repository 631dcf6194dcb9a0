"""My collection: one form, with a number for each type of unit."""

from collections.abc import Iterable, Mapping

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from armies.collection import MOST_OWNED, owned_by, set_owned
from armies.models import ArmyList, StoredCatalogue
from armies.rules.catalogue import UnitType, standard_catalogue
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.models import Player
from core.ui.forms import WholeNumber, focus_on_fault


class CollectionForm(forms.Form):
    def __init__(self, data: QueryDict | None, entries: Iterable[UnitType], owned: Mapping[str, int]) -> None:
        super().__init__(data, prefix="owned")
        self.entries, self.owned = list(entries), owned
        # The numbers that were changed on the page, each with the one that it showed at first.
        self.edited: dict[str, str | None] = {}
        for entry in self.entries:
            field = WholeNumber(label=entry.name, required=False, min_value=0, max_value=MOST_OWNED)
            field.initial = owned.get(entry.id)
            field.widget.attrs |= {"placeholder": "0", "enterkeyhint": "next"}
            self.fields[entry.id] = field
        if data is not None:
            self.data = {self.add_prefix(id): self._newest(id, data) for id in self.fields}

    def _newest(self, id: str, data: QueryDict) -> object:
        """A box that was left alone follows the collection, which another device may have changed."""
        typed, was = data.get(self.add_prefix(id)), data.get(f"was-{id}")
        if typed is None or (typed.strip() or "0") == was:
            return self.owned.get(id)
        self.edited[id] = was
        return typed

    def clean(self) -> None:
        for id, count in self.counts().items():
            now = self.owned.get(id, 0)
            if count != now and self.edited[id] not in (None, str(now)):
                clash = _("This was changed to %(count)s on another page. Save again to use yours.")
                self.add_error(id, clash % {"count": now})

    def counts(self) -> dict[str, int]:
        """Returns the counts that were changed. An empty box means none."""
        return {id: count or 0 for id, count in self.cleaned_data.items() if id in self.edited}


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
def collection(request: HttpRequest) -> HttpResponse:
    player, army_list = find_player(request), None
    if id := request.GET.get("list"):
        army_list = get_object_or_404(current_player(request).lists, id=id.replace("\0", " "))
    owned = owned_by(player.pk) if player else {}
    entries = _open_to(army_list) if army_list and "all" not in request.GET else _all_known_to(player)
    form = CollectionForm(request.POST if request.method == "POST" else None, entries, owned)
    filling = army_list is not None and request.GET.get("then") != "list"
    onward = _onward(army_list, filling)
    if form.is_valid():
        set_owned(player_or_new_guest(request), form.counts())
        messages.success(request, _("Your collection is saved."))
        if "all" in request.POST:
            return redirect(reverse("armies:collection", query={**request.GET.dict(), "all": 1}))
        return redirect(onward)
    focus_on_fault(form)
    context = {"form": form, "list": army_list, "most": MOST_OWNED, "filling": filling, "onward": onward}
    return render(request, "armies/collection.html", context, status=422 if form.errors else 200)


def _onward(army_list: ArmyList | None, filling: bool) -> str:
    """Returns the page that the player came from."""
    if army_list is None:
        return reverse("armies:index")
    return reverse("armies:fill", args=[army_list.id]) if filling else army_list.get_absolute_url()


def _open_to(army_list: ArmyList) -> list[UnitType]:
    army, catalogue = army_list.army, army_list.catalogue
    fielded = {unit.type for unit in army.units}
    faction = catalogue.faction[army.faction]
    return [entry for entry in catalogue.units if entry.open_to(faction) or entry.id in fielded]


def _all_known_to(player: Player | None) -> list[UnitType]:
    """Returns the standard units, and those of every club catalogue that one of the player's lists uses."""
    entries = dict(standard_catalogue().unit)
    if player:
        used = StoredCatalogue.objects.filter(standard=False, id__in=player.lists.values("built_on"))
        for stored in used.order_by("id"):
            for entry in stored.catalogue.units:
                entries.setdefault(entry.id, entry)
    return list(entries.values())
