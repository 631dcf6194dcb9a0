"""The builder: one page, and every edit posted to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armies.editing import Edit, save_edit
from armies.history import open_steps
from armies.models import ArmyList
from armies.roster import Roster
from armies.rules.army import HOUSE_RULES, Army, faction_name, highest_id
from armies.rules.perks import perks_of
from armies.values import BadValue, Conflict, Mistake
from armies.views.deleting import gone
from core.accounts.identity import current_player
from core.accounts.models import new_token
from core.engine.game import Refused
from core.ui.fragments import is_fragment


@require_http_methods(["GET", "HEAD", "POST"])
def builder(request: HttpRequest, id: str) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST":
        shown = player.lists.filter(id=id).select_related("built_on").defer("built_on__content").first()
        return render(request, "armies/builder.html", _context(shown)) if shown else gone(request, id)
    edit = _posted_edit(request)
    army_list, refusal = save_edit(player, id, edit)
    if is_fragment(request):
        context = _context(army_list, refusal, edit, in_place=True)
        return render(request, "armies/builder.html", context | {"fragment": True})
    if refusal:
        return render(request, "armies/builder.html", _context(army_list, refusal, edit), status=422)
    return redirect(army_list.get_absolute_url() + _anchor(edit, army_list.army))


def _posted_edit(request: HttpRequest) -> Edit:
    do, value, was, key, shown = (
        request.POST.get(name, "") for name in ("do", "value", "was", "key", "shown")
    )
    # With no script to make a key, each button counts once for each showing of the page.
    return Edit(do, value, was, key or (shown and f"{shown} {do}"))


def _context(
    army_list: ArmyList, refusal: Refused | None = None, edit: Edit | None = None, in_place: bool = False
) -> dict[str, object]:
    army, catalogue = army_list.army, army_list.catalogue
    mistake = None
    if edit and isinstance(refusal, BadValue):
        mistake = Mistake(
            str(refusal.part), edit.value, refusal.reason, isinstance(refusal, Conflict), not in_place
        )
    roster = Roster(army, catalogue, mistake)
    changes, steps = army_list.price_changes, open_steps(army_list)
    # A unit's name is typed in a sheet, which may be shut by now.
    beside_its_field = mistake and not mistake.id.startswith("unit-")
    return {
        "list": army_list,
        "army": army,
        "catalogue": catalogue,
        "roster": roster,
        "faction_name": faction_name(army, catalogue),
        "perks": str(perks_of(roster.banner.faction, catalogue)),
        "house_rules": HOUSE_RULES,
        "price_changes": changes,
        "points_before": roster.verdict.points - sum(change.difference for change in changes),
        "refusal": None if beside_its_field else refusal,
        "mistake": mistake,
        "steps": steps,
        "showing": "" if in_place else new_token(),
        "stepped": "" if refusal or not edit else _stepped(edit, steps),
    }


def _stepped(edit: Edit, steps: dict[str, str]) -> str:
    """What an undo or a redo did. It may be far off the screen, or another tab's work."""
    said, back = {"undo": ("Undone", "redo"), "redo": ("Redone", "undo")}.get(edit.do, ("", ""))
    return f"{said}: {steps[back]}" if back in steps else ""


def _anchor(edit: Edit, army: Army) -> str:
    """Without scripts each edit loads the page anew, and it should open where the edit was made."""
    match edit.do.split(" "):
        case ["add-clan"]:
            return f"#part-{highest_id(army)}"
        case ["add-unit" | "copy-unit" | "move-unit" | "count" | "option", id, *_]:
            return f"#part-{id}"
        case ["remove-unit" | "remove-clan", *_]:
            return "#clans"
        case ["set", id] if id.startswith("unit-"):
            return f"#part-{id.removeprefix('unit-')}"
        case ["set", id]:
            return f"#set-{id}"
        case ["stratagem" | "house-rule" as part, *_]:
            return f"#{part}s"
        case _:
            return ""
