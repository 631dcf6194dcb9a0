"""Makes a battle's report into a player's story of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.presenters.report import report_of
from battles.companion.presenters.report_formats import write_story
from battles.companion.starting import last_sequel
from campaigns.models import Fight
from campaigns.presenters import stories
from campaigns.views.stories import battle_to_tell
from clubs.stories import services
from clubs.stories.forms import StoryForm
from clubs.stories.models import LONGEST_TEXT, stamp_of


@require_POST
def write(request: HttpRequest, id: str, serial: int, number: int) -> HttpResponse:
    """A story that has words already is never changed here: the report is offered after them, unsaved."""
    page, club, battle, byline = battle_to_tell(request, id, serial, number)
    back = stories.battle_url(page, serial, number)
    fight = Fight.objects.filter(campaign=id, serial=serial, number=number).first()
    if not (fought := fight and last_sequel(fight.pregame)):
        messages.error(request, _("This battle was not fought in the companion, so it has no report."))
        return redirect(back)
    text = write_story(report_of(BATTLE_TYPE.present(fought, None)), LONGEST_TEXT)
    try:
        services.write(byline, text, shown=stamp_of(""))
    except services.ChangedElsewhere:
        form = StoryForm(byline.story())
        if text not in (own := form.initial["text"]):
            form.initial["text"] = f"{own}\n\n{text}"
            form.fields["text"].widget.attrs["rows"] = 6
            context = {
                "title": stories.title_of(battle),
                "back": back,
                "writing": stories.writing(byline, form, club),
            }
            notice = _("The report is added below your own story. Nothing changes until you save.")
            return render(request, "stories/write.html", context | {"notice": notice})
    return redirect(f"{back}#stories")
