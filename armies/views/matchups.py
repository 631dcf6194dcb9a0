"""A unit's odds against every kind in its catalogue: a page, or the table alone for the unit's card."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from armies.editing import lists_of
from armies.rules.army import Unit
from armies.rules.combat.matchups import matchups_of
from armies.rules.profiles import options_of
from core.accounts.identity import current_player
from core.ui.fragments import is_fragment


@require_safe
def matchups(request: HttpRequest, id: str, unit: str) -> HttpResponse:
    """The address names a type and its options, not a line, so the odds are for what the card shows."""
    army_list = get_object_or_404(lists_of(current_player(request)), id=id)
    army, catalogue = army_list.army, army_list.catalogue
    asked = Unit(0, unit, options=tuple(request.GET.get("options", "").split()))
    if asked.type not in catalogue.unit or not catalogue.option.keys() >= set(asked.options):
        raise Http404
    context = {
        "list": army_list,
        # Names the place in the builder that the table takes.
        "line": request.GET.get("line", ""),
        "options": options_of(asked, army, catalogue),
        "matchups": matchups_of(asked, army, catalogue),
        "fragment": is_fragment(request),
    }
    return render(request, "armies/matchups/page.html", context)
