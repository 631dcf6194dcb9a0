from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from clubs.locking import lock
from clubs.models import Club, Member
from core.accounts.identity import current_player


def membership(request: HttpRequest, club_id: str, organiser: bool = False) -> Member:
    """To anybody else the club does not exist. A post, which must be in a transaction, gets it locked."""
    own = Member.objects.filter(club=club_id, player=current_player(request)).select_related("club")
    own = own.filter(is_organiser=True) if organiser else own
    member = get_object_or_404(own)
    if request.method != "POST":
        return member
    if not lock(club_id):
        raise Http404
    return get_object_or_404(own.all())


def note_used(club: Club) -> None:
    Club.objects.filter(pk=club.pk, is_silent=True).update(is_silent=False)


def posted_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else None
