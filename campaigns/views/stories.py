"""Takes a battle's story and photos from one who fought it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.game_type import CAMPAIGN_TYPE
from campaigns.lookup import find_battle
from campaigns.presenters import stories
from campaigns.presenters.page import CampaignPage
from campaigns.rules.state import Battle
from clubs.models import Club
from clubs.stories.forms import StoryForm
from clubs.stories.services import Byline
from core.ui.forms import focus_on_fault
from core.ui.fragments import is_fragment


def battle_to_tell(
    request: HttpRequest, id: str, serial: int, number: int
) -> tuple[CampaignPage, Club, Battle, Byline]:
    """To anyone who may not write its story, the battle does not exist."""
    page = CAMPAIGN_TYPE.as_player(request, id)
    club, member = stories.reader(request, page)
    battle = find_battle(id, page.board, serial, number)
    if not battle or not (byline := stories.byline_of(page, member, serial, battle)):
        raise Http404
    return page, club, battle, byline


@require_POST
def write(request: HttpRequest, id: str, serial: int, number: int) -> HttpResponse:
    """Not in one transaction: no lock is held while a photo is read, and what is saved stays saved."""
    page, club, battle, byline = battle_to_tell(request, id, serial, number)
    form = StoryForm(byline.story(), request.POST, request.FILES)
    problems = form.save(byline)
    if is_fragment(request):
        faults = [str(fault) for faults in form.errors.values() for fault in faults]
        return JsonResponse({"text": faults, "photos": problems, "shown": form["shown"].value() or ""})
    for problem in problems:
        messages.error(request, problem)
    back = stories.battle_url(page, serial, number)
    if not form.errors:
        return redirect(back if problems else f"{back}#stories")
    focus_on_fault(form)
    context = {
        "title": stories.title_of(battle),
        "back": back,
        "writing": stories.writing(byline, form, club),
    }
    return render(request, "stories/write.html", context, status=422)
