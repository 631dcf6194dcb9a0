"""A member's page: their record, and what they or an organiser may change."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from clubs import hook, members, records
from clubs.forms import ProfileForm
from clubs.models import Club, Member
from clubs.presenters import ClubPage
from clubs.signals import meetings_changed
from clubs.views.access import membership, note_used
from core.accounts.once import once
from core.ui.forms import focus_on_fault

GAMES_SHOWN = 30


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def member(request: HttpRequest, id: str, member: int) -> HttpResponse:
    reader, asked = membership(request, id), request.POST.get("do")
    if not (shown := reader.club.members.filter(pk=member).first()):
        if request.method != "POST":
            raise Http404
        messages.error(request, _("That player is no longer a member."))
        return redirect(reader.club)
    is_own = shown == reader
    if request.method == "POST" and not (is_own or reader.is_organiser):
        raise Http404
    if asked == "leave" and is_own:
        members.leave(shown)
        messages.success(request, _("You have left %(club)s.") % {"club": reader.club})
        return redirect("home")
    if asked == "remove" and not is_own:
        note_used(reader.club)
        members.remove(shown)
        messages.success(request, _("%(name)s is removed, and the invitations are new.") % {"name": shown})
        return redirect(reader.club)
    if asked in ("promote", "demote") and reader.is_organiser:
        _set_role(request, shown, asked == "promote")
        return redirect(shown)
    if asked or (request.method == "POST" and not is_own):
        messages.error(request, _("That is not yours to change."))
        return redirect(shown)
    initial = {"name": shown.name, "crest": shown.crest, "comes": shown.comes}
    form = ProfileForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        Member.objects.filter(pk=shown.pk).update(**form.cleaned_data)
        meetings_changed.send(Club, club=shown.club)
        messages.success(request, _("Saved."))
        return redirect(shown.club)
    focus_on_fault(form)
    context = {
        "page": ClubPage(reader.club, reader),
        "member": shown,
        "form": form if is_own else None,
        "games": records.finished(reader.club, reader, GAMES_SHOWN, shown),
        "costs": hook.campaigns.cost_of_leaving(shown) if is_own or reader.is_organiser else [],
        "successor": members.successor(shown),
        "is_sole_organiser": members.is_sole_organiser(shown),
    }
    return render(request, "clubs/member.html", context, status=422 if form.is_bound else 200)


def _set_role(request: HttpRequest, member: Member, is_organiser: bool) -> None:
    if not is_organiser and members.is_sole_organiser(member):
        messages.error(request, _("A club needs an organiser. Make another member one first."))
        return
    Member.objects.filter(pk=member.pk).update(is_organiser=is_organiser)
    note_used(member.club)
    done = _("%(name)s is an organiser.") if is_organiser else _("%(name)s is no longer an organiser.")
    messages.success(request, done % {"name": member})
