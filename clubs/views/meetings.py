"""The list of meetings, replies to them, and the calendar feed."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from clubs import meetings as services
from clubs.calendar import feed
from clubs.forms import MeetingForm
from clubs.models import MEETING_LENGTH, Club, Member
from clubs.presenters import ClubPage
from clubs.views.access import membership, note_used, posted_number
from core.accounts.access import open_to_all
from core.accounts.once import once
from core.ui.forms import focus_on_fault
from core.ui.links import link_to

DATES_SHOWN = 8


@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def meetings(request: HttpRequest, id: str) -> HttpResponse:
    member = membership(request, id, organiser=request.method == "POST")
    club, asked = member.club, request.POST.get("do")
    if asked in ("cancel", "restore", "stop"):
        _change(request, club, asked)
        return redirect("clubs:meetings", id)
    form = MeetingForm(club, request.POST if request.method == "POST" else None)
    if form.is_valid():
        services.add(club, **form.cleaned_data)
        note_used(club)
        messages.success(request, _("That is in the calendar."))
        return redirect("clubs:meetings", id)
    focus_on_fault(form)
    link = link_to(request, reverse("clubs:calendar", args=[member.calendar_key]))
    context = {
        "page": ClubPage(club, member),
        "form": form,
        "shown": None if "all" in request.GET else DATES_SHOWN,
        "link": link,
        "webcal": f"webcal:{link.url.partition(':')[2]}",
    }
    return render(request, "clubs/meetings.html", context, status=422 if form.is_bound else 200)


def _change(request: HttpRequest, club: Club, asked: str) -> None:
    coming = club.meetings.filter(starts__gt=timezone.now() - MEETING_LENGTH)
    if asked == "stop" and (series := club.series.filter(pk=posted_number(request, "series") or 0).first()):
        services.stop(series)
        messages.success(request, _("Those meetings are out of the calendar."))
    elif asked != "stop" and (meeting := coming.filter(pk=posted_number(request, "meeting") or 0).first()):
        services.set_cancelled(meeting, asked == "cancel")
        done = (
            _("The meeting on %(date)s is cancelled.")
            if meeting.cancelled
            else _("The meeting on %(date)s is on.")
        )
        messages.success(request, done % {"date": ClubPage(club, None).date(meeting.starts)})
    else:
        messages.error(request, _("That is no longer in the calendar."))


@require_POST
@transaction.atomic
def reply(request: HttpRequest, id: str, meeting: int) -> HttpResponse:
    member, answer = membership(request, id), request.POST.get("coming")
    coming = member.club.meetings.filter(cancelled=False, starts__gt=timezone.now() - MEETING_LENGTH)
    back = request.POST.get("back")
    url = reverse("clubs:meetings" if back else "clubs:club", args=[id]) + "?all" * (back == "all")
    if not (found := coming.filter(pk=meeting).first()):
        messages.error(request, _("That meeting is cancelled or over."))
    elif answer not in ("yes", "no"):
        messages.error(request, _("Answer yes or no."))
    else:
        services.reply(member, found, answer == "yes")
        url += f"#meeting-{meeting}" * bool(back)
    return redirect(url)


@open_to_all
@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.select_related("club"), calendar_key=key)
    content = feed(member, link_to(request, member.club.get_absolute_url()).url)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
