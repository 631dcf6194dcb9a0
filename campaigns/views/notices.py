"""The notices page, the page that a mail links to, and the calendar feed."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.calendar import feed
from campaigns.notices import posts, subscribing
from campaigns.notices.forms import MailForm, WebhookForm
from campaigns.notices.models import Subscription, Webhook
from campaigns.views.framing import routes, show
from campaigns.views.seating import Visit, as_spectator
from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.accounts.once import once
from core.engine.forms import show_refusal
from core.engine.game import Refused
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
        except Refused as refused:
            if refused.part:
                show_refusal(mail if mail.is_bound else hook, refused)
            else:
                refusal = refused.reason
    for field in (*mail, *hook):
        # On a phone the fault would otherwise be far below the top of the page.
        field.field.widget.attrs["autofocus"] = bool(field.errors)
    subscriptions = Subscription.objects.filter(player=player, campaign=game.pk)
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
        "webhook": Webhook.objects.filter(campaign=game.pk).values("trouble").first(),
        "link": calendar,
        "webcal": f"webcal:{calendar.url.partition(':')[2]}",
    }
    return show(request, visit, "campaigns/notices.html", context, refused=request.method == "POST")


def _change(request: HttpRequest, visit: Visit, mail: MailForm, hook: WebhookForm) -> str | None:
    """What was done, or None if a form has errors."""
    game, player, origin = visit.game, current_player(request), link_to(request, "/").url.removesuffix("/")
    match request.POST.get("do"):
        case "mail" if not settings.SENDS_MAIL:
            raise Refused("This site's host has not set up email.")
        case "mail" if mail.is_valid():
            subscribing.subscribe(game, player, mail.cleaned_data["address"], origin)
            return "Your address is saved."
        case "stop-mail":
            subscribing.stop(game, player)
            return "Your address is forgotten, and no more mail will come."
        case "webhook" if hook.is_valid():
            posts.set_webhook(game, player, hook.cleaned_data["url"], origin)
            return "The webhook is saved. Look for a first post in the channel."
        case "clear-webhook":
            posts.set_webhook(game, player, None, origin)
            return "Nothing more will be posted to Discord."
        case "mail" | "webhook":
            return None
    raise Refused("That form was not understood, so nothing was changed.")


# The key in the path is the proof, and a mail program's one-click unsubscribe has no token to send.
@open_to_all
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def mail(request: HttpRequest, key: str) -> HttpResponse:
    """Reading it changes nothing, since mail scanners open every link."""
    found = Subscription.objects.filter(key=key)
    subscription = found.first()
    if subscription and request.POST.get("do") == "confirm":
        subscribing.confirm(subscription)
    elif subscription and (request.POST.get("do") == "stop" or "List-Unsubscribe" in request.POST):
        subscribing.stop(subscription.campaign.game, subscription.player)
    context = {"subscription": found.first()}
    return render(request, "campaigns/notices_mail.html", context, status=200 if subscription else 404)


@open_to_all
@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    visit = as_spectator(key)
    content = feed(visit.game, visit.board, link_to(request, visit.url).url)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")


urlpatterns: list[URLPattern] = [
    *routes("notices/", notices, "notices", spectators=False),
    path("mail/<slug:key>/", mail, name="mail"),
    path("watch/campaigns/<slug:key>/calendar.ics", calendar, name="calendar"),
]
