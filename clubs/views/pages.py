"""The club's page, and its settings."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from clubs import meetings, members
from clubs.forms import MeetingForm, SettingsForm
from clubs.models import Club
from clubs.presenters import ClubPage
from clubs.views.access import membership, note_used
from core.accounts.access import open_to_all
from core.accounts.identity import find_player
from core.accounts.once import once
from core.ui.forms import focus_on_fault
from core.ui.links import link_to


@open_to_all
@require_safe
def club(request: HttpRequest, id: str) -> HttpResponse:
    found = get_object_or_404(Club, pk=id)
    page = ClubPage(found, found.member(find_player(request)))
    if not (page.reader or found.is_open):
        raise Http404
    context: dict[str, object] = {"page": page}
    if page.leads:
        context["invitation"] = link_to(request, reverse("clubs:invitation", args=[found.invitation_key]))
        context["form"] = None if page.nights else MeetingForm(found)
    return render(request, "clubs/club.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def settings(request: HttpRequest, id: str) -> HttpResponse:
    organiser = membership(request, id, organiser=True)
    club = organiser.club
    if request.POST.get("do") == "renew":
        members.renew_invitation(club)
        messages.success(request, _("The club has a new invitation, and the old one no longer works."))
        return redirect(club)
    form = SettingsForm(club, organiser, request.POST if request.method == "POST" else None)
    if form.is_valid():
        _save(club, form)
        messages.success(request, _("The club's settings are saved."))
        return redirect(club)
    focus_on_fault(form)
    context = {
        "page": ClubPage(club, organiser),
        "form": form,
        "link": link_to(request, club.get_absolute_url()),
    }
    return render(request, "clubs/settings.html", context, status=422 if form.is_bound else 200)


def _save(club: Club, form: SettingsForm) -> None:
    """Only what was changed on the form, so that a stale page does not undo another organiser's work."""
    given, changed = form.cleaned_data, form.changed_data
    values: dict[str, object] = {name: given[name] for name in ("name", "is_open") if name in changed}
    if "catalogue" in changed:
        values["catalogue_key"] = form.share_catalogue()
    Club.objects.filter(pk=club.pk).update(**values)
    if "zone" in changed:
        meetings.move_to_zone(club, given["zone"])
    note_used(club)
