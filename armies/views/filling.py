"""Fill my points: showing the proposals, and taking one."""

from dataclasses import replace

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from armies import history
from armies.collection import holdings_of
from armies.formats import check_fits
from armies.forms import limit_field
from armies.models import ArmyList
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.filling import fill
from armies.rules.filling.dropping import cut_to
from armies.rules.holdings import Holdings
from armies.rules.owning import to_do
from armies.rules.points import total_points
from armies.rules.stock import Stock
from core.accounts.identity import current_player
from core.engine.game import Refused, digest
from core.text.messages import Message

LIST_CHANGED = _("The list has changed since you looked, so nothing was done. This is how it stands now.")
PROPOSAL_CHANGED = _("Your collection or the prices have changed since you looked, so nothing was done.")


class LimitForm(forms.Form):
    limit = limit_field(label=_("Points limit"))
    limit.required = True
    limit.error_messages["invalid"] = _("Enter a whole number.")


@require_http_methods(["GET", "HEAD", "POST"])
def fill_points(request: HttpRequest, id: str) -> HttpResponse:
    lists = current_player(request).lists.all()
    if request.method != "POST":
        return _page(request, get_object_or_404(lists, id=id))
    with transaction.atomic():
        return _post(request, get_object_or_404(lists.select_for_update(), id=id))


def _post(request: HttpRequest, army_list: ArmyList) -> HttpResponse:
    sent = {name: request.POST.get(name) for name in ("revision", "take", "drop", "limit")}
    key = digest("fill", sent)
    onward = army_list.get_absolute_url() if sent["take"] else request.get_full_path()
    if key in army_list.edit_keys:
        return redirect(onward)
    if sent["revision"] != str(army_list.revision):
        typed = LimitForm(request.POST) if sent["limit"] else None
        return _page(request, army_list, LIST_CHANGED, typed, status=409)

    army, catalogue, label = army_list.army, army_list.catalogue, None
    figures = _figures_to_use(request, holdings_of(army_list.owner_id), catalogue)
    if sent["take"]:
        proposals = fill(army, catalogue, figures, army_list.last_id).proposals
        proposal = next((each for each in proposals if _token(each.army, catalogue) == sent["take"]), None)
        if proposal is None:
            return _page(request, army_list, PROPOSAL_CHANGED, status=409)
        army, label = proposal.army, Message("army.change.filled")
    elif sent["drop"]:
        cut = cut_to(army, catalogue, figures) if figures else None
        if cut is None or _token(cut.army, catalogue) != sent["drop"]:
            return _page(request, army_list, PROPOSAL_CHANGED, status=409)
        army, label = cut.army, Message("army.change.cut")
    else:
        form = LimitForm(request.POST)
        if not form.is_valid():
            return _page(request, army_list, form=form, status=422)
        army = replace(army, limit=form.cleaned_data["limit"])
    try:
        check_fits(army, catalogue, army_list.army)
    except Refused as refusal:
        return _page(request, army_list, refusal, status=422)
    if sent["take"]:
        filled = _("Filled to %(points)s points. Print it, or change what you like.")
        messages.success(request, filled % {"points": total_points(army, catalogue)})
    army_list.add_edit_key(key)
    history.change(army_list, army, label)
    return redirect(onward)


def _figures_to_use(request: HttpRequest, holdings: Holdings, catalogue: Catalogue) -> Stock | None:
    """Returns the collection, if the proposals must keep to it."""
    return holdings.stock(catalogue) if holdings and request.GET.get("figures") != "any" else None


def _token(army: Army, catalogue: Catalogue) -> str:
    return digest(army, total_points(army, catalogue))


def _page(
    request: HttpRequest,
    army_list: ArmyList,
    refusal: object = None,
    form: LimitForm | None = None,
    status: int = 200,
) -> HttpResponse:
    army, catalogue, holdings = army_list.army, army_list.catalogue, holdings_of(army_list.owner_id)
    figures = _figures_to_use(request, holdings, catalogue)
    filling = fill(army, catalogue, figures, army_list.last_id)
    cut = cut_to(army, catalogue, figures) if figures else None

    def to_buy(army: Army) -> tuple[Message, ...]:
        return to_do(army, catalogue, holdings).buy if holdings else ()

    context = {
        "list": army_list,
        "army": army,
        "points": total_points(army, catalogue),
        "proposals": [(each, _token(each.army, catalogue), to_buy(each.army)) for each in filling.proposals],
        "notes": filling.notes,
        "has_collection": bool(holdings),
        "only_owned": figures is not None,
        "lacking": to_buy(army) if figures else (),
        "cut": cut,
        "cut_token": cut and _token(cut.army, catalogue),
        "form": form or LimitForm(initial={"limit": 800 if army.limit is None else army.limit}),
        "refusal": refusal,
    }
    return render(request, "armies/filling/page.html", context, status=status)
