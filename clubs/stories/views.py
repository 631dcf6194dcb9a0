"""Serves photos, and removes stories. They are written from a battle's page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import get_conditional_response
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from clubs.models import Club
from clubs.stories import services
from clubs.stories.models import Photo, Story
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player
from core.ui.fragments import is_fragment

PHOTO_HEADERS = {
    # A browser may keep it, but asks each time, so that a removal or a closed club takes effect at once.
    "Cache-Control": "private, no-cache",
    "Content-Disposition": "inline",
    "Cross-Origin-Resource-Policy": "same-origin",
    "ETag": '"1"',  # A photo never changes.
}


@open_to_all
@require_safe
def photo(request: HttpRequest, id: str, size: str) -> HttpResponse:
    club = get_object_or_404(Club, members__stories__photos=id)
    if not club.is_open and not club.member(find_player(request)):
        raise Http404
    response = HttpResponse(content_type="image/webp", headers=PHOTO_HEADERS)
    answer = get_conditional_response(request, PHOTO_HEADERS["ETag"], response=response)
    if answer is response:
        response.content = get_object_or_404(Photo.objects.values_list(size, flat=True), pk=id)
    return answer or response


@require_POST
def remove(request: HttpRequest, id: str) -> HttpResponse:
    """The story, or the one photo that is named. For the author, and the club's organisers."""
    story = Story.objects.select_related("author__club").filter(pk=id).first()
    back = request.POST.get("back", "")
    if not (back.startswith("/") and back.isprintable() and url_has_allowed_host_and_scheme(back, None)):
        back = ""
    if story and services.may_remove(story.author.club.member(current_player(request)), story):
        services.remove(story, request.POST.get("photo", "").replace("\0", "?") or None)
    # A second tap finds the story gone, which is what was asked for.
    elif story or not back:
        raise Http404
    return HttpResponse(status=204) if is_fragment(request) else redirect(f"{back or '/'}#stories")
