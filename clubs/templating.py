"""What lets other pages lead to a club."""

from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.crests import CREST_FILE
from clubs.models import MEETING_LENGTH, Club, Meeting, Member
from core.accounts.identity import find_player
from core.ui.jinja import template_global


@template_global
def own_clubs(request: HttpRequest) -> list[tuple[Member, str]]:
    """The player's memberships, each with the club's next meeting. A lone campaign's club is left out."""
    if not (player := find_player(request)):
        return []
    ahead = Meeting.objects.filter(cancelled=False, starts__gt=timezone.now() - MEETING_LENGTH)
    memberships = player.memberships.select_related("club").annotate(
        size=Count("club__members"), meets=Subquery(ahead.filter(club=OuterRef("club")).values("starts")[:1])
    )
    return [
        (each, defaultfilters.date(each.meets and each.club.local(each.meets), _("l j F, H:i")))
        for each in memberships.filter(Q(size__gt=1) | Q(club__is_silent=False)).order_by("id")
    ]


@template_global
def may_see_club(request: HttpRequest, club: Club) -> bool:
    return club.is_open or bool(club.member(find_player(request)))


@template_global
def crest_href(crest: str) -> str:
    return f"{static(CREST_FILE)}#{crest}"
