"""A campaign's notices page, and its calendar feed."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.calendar import feed
from campaigns.notices import outbox
from campaigns.notices.topic import topic_of
from campaigns.views.framing import routes, show
from campaigns.views.seating import Visit, as_spectator
from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.accounts.once import once
from core.engine.game import Refused
from core.notices.forms import MailForm, WebhookForm
from core.notices.models import Subscription, Webhook
from core.notices.subscriptions import unsubscribe
from core.ui.links import link_to


@once
def notices(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, player, asked = visit.game, current_player(request), request.POST.get("do")
    leads = visit.seats[visit.board.organiser].player_id == player.pk
    mail = MailForm(request.POST if asked == "mail" else None)
    hook = WebhookForm(request.POST if asked == "webhook" else None)
    refusal = None
    if request.method == "POST":
        try:
            if done := _change(request, visit, mail, hook):
                messages.success(request, done)
                return redirect("campaigns:notices", game.pk)
        except ValidationError as error:
            mail.add_error(None, error)
        except Refused as refused:
            refusal = refused.message
    for field in (*mail, *hook):
        # On a phone the fault would otherwise be far below the top of the page.
        field.field.widget.attrs["autofocus"] = bool(field.errors)
    subscriptions = Subscription.objects.filter(player=player, topic=topic_of(game.pk))
    calendar = link_to(request, reverse("campaigns:calendar", args=[game.spectator_key]))
    context = {
        "tab": "club",
        "refusal": refusal,
        "leads": leads,
        "sends_mail": settings.SENDS_MAIL,
        "mail_form": mail,
        "subscription": subscriptions.order_by("confirmed").last(),
        "webhook_form": hook,
        # Not the row, so that the template cannot show its address.
        "webhook": Webhook.objects.filter(topic=topic_of(game.pk)).values("error").first(),
        "link": calendar,
        "webcal": f"webcal:{calendar.url.partition(':')[2]}",
    }
    return show(request, visit, "campaigns/notices.html", context, refused=request.method == "POST")


def _change(request: HttpRequest, visit: Visit, mail: MailForm, hook: WebhookForm) -> str | None:
    """Make the change that was posted. Return what was done, or None if a form has errors."""
    game, player, origin = visit.game, current_player(request), link_to(request, "/").url.removesuffix("/")
    match request.POST.get("do"):
        case "mail" if not settings.SENDS_MAIL:
            raise Refused("campaign.notice.no-mail")
        case "mail" if mail.is_valid():
            outbox.subscribe(game, player, mail.cleaned_data["address"], origin)
            return _("Your address is saved.")
        case "stop-mail":
            unsubscribe(topic_of(game.pk), player)
            return _("Your address is forgotten, and no more mail will come.")
        case "webhook" if hook.is_valid():
            outbox.set_webhook(game, player, hook.cleaned_data["url"], origin)
            return _("The webhook is saved. Look for a first post in the channel.")
        case "clear-webhook":
            outbox.set_webhook(game, player, None, origin)
            return _("Nothing more will be posted to Discord.")
        case "mail" | "webhook":
            return None
    raise Refused("campaign.notice.not-understood")


@open_to_all
@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    visit = as_spectator(key)
    content = feed(visit.game, visit.board, link_to(request, visit.url).url)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")


urlpatterns: list[URLPattern] = [
    *routes("notices/", notices, "notices", spectators=False),
    path("watch/campaigns/<slug:key>/calendar.ics", calendar, name="calendar"),
]
