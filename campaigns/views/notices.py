"""A campaign's notices page, and its calendar feed."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.calendar import feed
from campaigns.game_type import CAMPAIGN_TYPE
from campaigns.notices import outbox
from campaigns.notices.topic import topic_of
from campaigns.presenters.page import CampaignPage
from campaigns.views.pages import CampaignView
from clubs.models import Member
from core.accounts.access import open_to_all
from core.accounts.identity import current_player
from core.accounts.once import once
from core.engine.game import Refused
from core.notices.forms import MailForm, PingForm, WebhookForm
from core.notices.models import Subscription, Webhook
from core.notices.subscriptions import unsubscribe
from core.ui.forms import focus_on_fault
from core.ui.fragments import render_game
from core.ui.links import link_to


@method_decorator(once, name="dispatch")
class NoticesView(CampaignView):
    def get(self, request: HttpRequest, id: str = "", key: str = "", **parts: Any) -> HttpResponse:
        page, asked = self.game_type.as_player(request, id), request.POST.get("do")
        mail = MailForm(request.POST if asked == "mail" else None)
        hook = WebhookForm(request.POST if asked == "webhook" else None)
        ping = PingForm(request.POST if asked == "ping" else None)
        refusal = None
        if request.method == "POST":
            try:
                if done := _change(request, page, mail, hook, ping):
                    messages.success(request, done)
                    return redirect("campaigns:notices", id)
            except ValidationError as error:
                mail.add_error(None, error)
            except Refused as refused:
                refusal = refused.message
        for form in mail, hook, ping:
            focus_on_fault(form)
        subscriptions = Subscription.objects.filter(player=page.player, topic=topic_of(id))
        member = page.game.campaign.club.member(page.player)
        own = {"member": member.calendar_key} if member else None
        calendar = link_to(request, reverse("campaigns:calendar", args=[page.game.spectator_key], query=own))
        context = {
            "page": page,
            "refusal": refusal,
            "leads": page.board.organiser in page.held,
            "sends_mail": settings.SENDS_MAIL,
            "mail_form": mail,
            "subscription": subscriptions.order_by("confirmed").last(),
            "webhook_form": hook,
            # Not the row, so that the template cannot show its address.
            "webhook": Webhook.objects.filter(topic=topic_of(id)).values("error").first(),
            "ping_form": ping,
            "member": member,
            "link": calendar,
            "webcal": f"webcal:{calendar.url.partition(':')[2]}",
        }
        return render_game(request, "campaigns/notices.html", context, refused=request.method == "POST")

    post = get


def _change(
    request: HttpRequest, page: CampaignPage, mail: MailForm, hook: WebhookForm, ping: PingForm
) -> str | None:
    """Make the change that was posted. Return what was done, or None if a form has errors."""
    game, player, origin = page.game, current_player(request), link_to(request, "/").url.removesuffix("/")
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
        case "ping" if ping.is_valid():
            outbox.set_ping(_member(page), ping.cleaned_data["discord_id"])
            return _("You will be pinged when you are late.")
        case "stop-ping":
            outbox.set_ping(_member(page), "")
            return _("Your ID is forgotten, and no more pings will come.")
        case "mail" | "webhook" | "ping":
            return None
    raise Refused("campaign.notice.not-understood")


def _member(page: CampaignPage) -> Member:
    if not (member := page.game.campaign.club.member(page.player)):
        raise Refused("campaign.notice.members-only")
    return member


@open_to_all
@require_safe
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    page = CAMPAIGN_TYPE.as_spectator(key)
    members = Member.objects.filter(club__campaigns=page.game.pk)
    member = members.filter(calendar_key=request.GET.get("member", "").replace("\0", "?")).first()
    content = feed(page.game, page.board, link_to(request, page.url).url, member)
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
