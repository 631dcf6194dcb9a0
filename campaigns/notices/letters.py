"""Words the mail in the outbox, and sends it."""

import logging
import re
import smtplib
from datetime import timedelta
from email.header import Header
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.notices import smtp
from campaigns.notices.delivery import LONGEST_BACK_OFF, back_off, link, one_line
from campaigns.notices.models import Letter, Subscription
from campaigns.notices.waits import waits
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.times import local_time
from core.engine.running import view_of
from core.runtime.jobs import without_values

MOST_FAILURES = 30  # About a day of trying.
# A sender claims a row for this long and holds no lock, so no action ever waits on a slow mail server.
# If its process dies, the mail is sent again.
LEASE = timedelta(hours=1)

log = logging.getLogger(__name__)


def send_due() -> None:
    # Only a reminder is planned so far ahead. Any other was timed by a clock that has been put back since.
    ahead = Letter.objects.filter(due__gt=timezone.now() + LEASE + LONGEST_BACK_OFF)
    ahead.exclude(kind=Letter.Kind.REMINDER, failures=0).update(due=timezone.now())
    while letter := _claim():
        subscription = Subscription.objects.filter(pk=letter.subscription_id)
        itself, found = Letter.objects.filter(pk=letter.pk), subscription.first()
        try:
            if found and (message := _worded(letter, found)):
                message.send()
                subscription.update(trouble="")
        except Exception as error:
            failures = letter.failures + 1
            ending = _ending(error, failures)
            subscription.update(trouble=ending or "The last mail could not be sent, and will be tried again.")
            if found and (failures == 1 or ending):
                log.error("A mail could not be sent: %s", _reason(error, found.address))
            if not ending:
                itself.update(failures=failures, due=timezone.now() + back_off(failures))
                continue
        itself.delete()


@transaction.atomic
def _claim() -> Letter | None:
    due = Letter.objects.select_for_update(skip_locked=True).filter(due__lte=timezone.now())
    letter = due.order_by("due").first()
    if letter:
        # Those that have piled up for one reader would all say the same.
        twins = due.filter(subscription=letter.subscription_id).exclude(pk=letter.pk)
        Letter.objects.filter(pk__in=list(twins.values_list("pk", flat=True))).delete()
        Letter.objects.filter(pk=letter.pk).update(due=timezone.now() + LEASE)
    return letter


def _worded(letter: Letter, subscription: Subscription) -> EmailMessage | None:
    page = link(subscription.origin, reverse("campaigns:mail", args=[subscription.key]))
    if letter.kind == Letter.Kind.CONFIRM:
        # It may reach a stranger, so it holds no word that a player chose.
        body = (
            "Someone asked for this address to be told when a Sengoku campaign is waiting for them.\n\n"
            f"If that was you, confirm it here:\n{page}\n\nIf not, do nothing, and no notices will come.\n"
        )
        return _message(subscription, "Confirm your address for Sengoku", body, page)
    game = subscription.campaign.game
    board = view_of(CAMPAIGN, game, None).board
    lines = [
        f"{board.clan_name(seat)}. {wait.task[0].upper()}{wait.task[1:]}"
        + (f", by {local_time(wait.due, board.times)}." if wait.due else ".")
        for seat in game.seats.filter(player=subscription.player_id).values_list("number", flat=True)
        for wait in waits(board, seat)
    ]
    if not lines:
        return None
    subject = f"{'Reminder: ' * (letter.kind == Letter.Kind.REMINDER)}{board.name} is waiting for you"
    front = link(subscription.origin, reverse("campaigns:front", args=[game.pk]))
    body = "\n".join([*map(one_line, lines), "", front, "", f"To stop these mails: {page}", ""])
    return _message(subscription, subject, body, page)


def _message(subscription: Subscription, subject: str, body: str, page: str) -> EmailMessage:
    headers = {
        # Django's own would give away the name of the host's computer.
        "Message-ID": make_msgid(domain=parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]),
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{page}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(_literal(one_line(subject)), body, to=[subscription.address], headers=headers)


def _literal(subject: str) -> str:
    """A mail program decodes what looks like an encoded word, unless that is itself encoded."""
    return Header(subject, "utf-8").encode(linesep="") if "=?" in subject else subject


def _ending(error: Exception, failures: int) -> str | None:
    """What to tell the player, if the mail is not to be tried again."""
    if smtp.refuses_address(error):
        return "The mail server refused this address."
    if smtp.refuses_message(error):
        return "The mail server refused the last mail. The site's host can see why."
    if isinstance(error, smtp.Unanswered):
        return "The mail server did not say whether it took the last mail, so that may not arrive."
    return "The last mail could not be sent." if failures >= MOST_FAILURES else None


def _reason(error: Exception, address: str) -> str:
    """For the host, who needs the server's own words but not the player's address."""
    if not isinstance(error, OSError):
        return without_values(error)
    said = [*error.recipients.values()] if isinstance(error, smtplib.SMTPRecipientsRefused) else error
    reason = re.sub(re.escape(address), "the player's address", f"{type(error).__name__}: {said}", flags=re.I)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        reason += ". Check SENGOKU_SMTP_URL. Outside single quotes, a shell or Compose replaces a $."
    return reason
