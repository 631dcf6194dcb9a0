from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from clubs import hook, members
from clubs.forms import JoinForm
from clubs.locking import lock
from clubs.models import Club, Member
from clubs.presenters import ClubPage
from clubs.views.access import note_used
from core.accounts.access import open_to_all
from core.accounts.identity import find_player, player_or_new_guest
from core.accounts.once import once
from core.accounts.views import keep_your_place
from core.ui.forms import focus_on_fault


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
@once
@transaction.atomic
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Only a post makes a member: chat apps open links to preview them."""
    club, player = get_object_or_404(Club, invitation_key=key), find_player(request)
    if member := club.member(player):
        return redirect(_free_clan(member) or club)
    posted = request.POST if request.method == "POST" else None
    form = JoinForm(posted, initial={"name": player.name if player else ""})
    if form.is_valid():
        locked = lock(club.pk)
        if not locked or locked.invitation_key != key:
            raise Http404
        if club.members.count() < members.MOST_MEMBERS:
            return _join(request, club, form)
        form.add_error(None, _("This club is full, with %(most)s members.") % {"most": members.MOST_MEMBERS})
    focus_on_fault(form)
    context = {"page": ClubPage(club, None), "form": form}
    return render(request, "clubs/invitation.html", context, status=422 if form.is_bound else 200)


def _join(request: HttpRequest, club: Club, form: JoinForm) -> HttpResponse:
    player, given = player_or_new_guest(request), form.cleaned_data
    if not player.name:
        player.rename(given["name"])
    member = members.join(club, player, given["name"], given["comes"])
    note_used(club)
    # Taking a clan ends with the same advice to keep one's place.
    url = _free_clan(member)
    return redirect(url) if url else keep_your_place(request, club.get_absolute_url())


def _free_clan(member: Member) -> str:
    return next((each.join_url for each in hook.campaigns.listings(member.club, member) if each.join_url), "")
