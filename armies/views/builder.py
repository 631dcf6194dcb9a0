"""The builder: one page, and every edit posted to it."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armies.catalogues.services import newer_version
from armies.collection import holdings_of
from armies.editing import Edit, EditResult, lists_of, save_edit
from armies.history import open_steps
from armies.presenters.builder import BuilderPage
from armies.rules.army import HOUSE_RULES, Army, highest_id
from armies.values import BadValue
from armies.views.lists import gone
from core.accounts.identity import current_player
from core.accounts.models import new_token
from core.ui.fragments import is_fragment


@require_http_methods(["GET", "HEAD", "POST"])
def builder(request: HttpRequest, id: str) -> HttpResponse:
    player = current_player(request)
    if request.method != "POST":
        saved = lists_of(player).filter(id=id).first()
        return _respond(request, EditResult(saved, saved)) if saved else gone(request, id)
    edit = _posted_edit(request)
    result = save_edit(player, id, edit)
    if is_fragment(request):
        return _respond(request, result, edit.do, fragment=True)
    if result.refusal:
        return _respond(request, result, status=422)
    return redirect(result.after.get_absolute_url() + _anchor(edit, result.after.army))


def _posted_edit(request: HttpRequest) -> Edit:
    do, value, was, shown = (request.POST.get(name, "") for name in ("do", "value", "was", "shown"))
    # With no script to make a key, each button counts once for each showing of the page.
    return Edit(do, value, was, request.POST.get("key") or (shown and f"{shown} {do}"))


def _respond(
    request: HttpRequest, result: EditResult, did: str = "", fragment: bool = False, status: int = 200
) -> HttpResponse:
    newer, refusal = newer_version(result.after), result.refusal
    page = BuilderPage(result.after, holdings_of(result.after.owner_id), newer.catalogue if newer else None)
    context = {
        "list": result.after,
        "page": page,
        "house_rules": HOUSE_RULES,
        "refusal": refusal,
        "mistake": refusal if isinstance(refusal, BadValue) else None,
        # A change that was just made is the only step that can be taken back.
        "steps": {"undo": result.change} if result.change else open_steps(result.after),
        "did": "" if refusal else did,
        "showing": "" if fragment else new_token(),
        "fragment": fragment,
    }
    # An edit that changed nothing gets the whole builder too: the page may have shown it as made.
    changed, before = result.after.revision != result.before.revision, replace(page, army_list=result.before)
    page_was_current = fragment and changed and request.POST.get("version") == before.version
    if page_was_current and (parts := page.changes_since(before)) is not None:
        return render(request, "armies/builder/changes.html", context | {"changes": parts})
    return render(request, "armies/builder.html", context, status=status)


def _anchor(edit: Edit, army: Army) -> str:
    """Without scripts each edit loads the page anew, and it should open where the edit was made."""
    match edit.do.split(" "):
        case ["add-clan"]:
            return f"#part-{highest_id(army)}"
        case ["add-unit" | "copy-unit" | "move-unit" | "move-clan", id, *_]:
            return f"#part-{id}"
        case ["count" | "option" | "change-unit", id, *_]:
            return f"?open=unit-{id}#part-{id}"
        case ["remove-unit" | "remove-clan", *_]:
            return "#clans"
        case ["set", id]:
            return f"?open={id}#set-{id}"
        case ["stratagem", *_]:
            return "?open=stratagems#stratagems"
    return ""
