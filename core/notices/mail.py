"""Queues mail, words it and sends it."""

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
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from core.notices import smtp
from core.notices.delivery import LONGEST_BACK_OFF, back_off, link, one_line
from core.notices.models import Mail, Notice, Subscription
from core.notices.topics import kind_of
from core.runtime.jobs import describe_safely
from core.text.messages import Message

MOST_FAILURES = 30  # About a day of trying.
# A sender claims a row for this long and holds no lock, so no action ever waits on a slow mail server.
# If its process dies, the mail is sent again.
LEASE = timedelta(hours=1)

log = logging.getLogger(__name__)


def queue(topic: str, notice: Notice) -> None:
    """Queue a mail to each of the topic's confirmed subscribers."""
    subscriptions = Subscription.objects.filter(topic=topic, confirmed=True)
    Mail.objects.bulk_create(Mail(subscription=each, notice=notice) for each in subscriptions)


def send_due() -> None:
    # Only a reminder is planned so far ahead. Any other was timed by a clock that has been put back since.
    ahead = Mail.objects.filter(due__gt=timezone.now() + LEASE + LONGEST_BACK_OFF)
    ahead.exclude(kind=Mail.Kind.REMINDER, failures=0).update(due=timezone.now())
    while mail := _claim():
        subscription = Subscription.objects.filter(pk=mail.subscription_id)
        itself, found = Mail.objects.filter(pk=mail.pk), subscription.first()
        try:
            with translation.override(found.language if found else None):
                message = found and _compose(mail, found)
            if message:
                message.send()
                subscription.update(error=None)
        except Exception as error:
            failures = mail.failures + 1
            final = _final_error(error, failures)
            subscription.update(error=final or Message("notices.mail-retrying"))
            if found and (failures == 1 or final):
                log.error("A mail could not be sent: %s", _reason(error, found.address))
            if not final:
                itself.update(failures=failures, due=timezone.now() + back_off(failures))
                continue
        itself.delete()


@transaction.atomic
def _claim() -> Mail | None:
    due = Mail.objects.select_for_update(skip_locked=True).filter(due__lte=timezone.now())
    mail = due.order_by("due").first()
    if mail:
        if mail.notice is None:
            # Others without a notice that have piled up for this reader would all say the same.
            twins = due.filter(subscription=mail.subscription_id, notice__isnull=True).exclude(pk=mail.pk)
            Mail.objects.filter(pk__in=list(twins.values_list("pk", flat=True))).delete()
        Mail.objects.filter(pk=mail.pk).update(due=timezone.now() + LEASE)
    return mail


def _compose(mail: Mail, subscription: Subscription) -> EmailMessage | None:
    kind = kind_of(subscription.topic)
    page = link(subscription.origin, reverse("notices:subscription", args=[subscription.key]))
    if mail.kind == Mail.Kind.CONFIRM:
        # It may reach a stranger, so it holds no word that a player chose.
        how = _("If that was you, confirm it here:\n%(url)s\n\nIf not, do nothing, and no notices will come.")
        body = f"{kind.confirmation_mail}\n\n{how % {'url': page}}\n"
        return _message(subscription, _("Confirm your address for Sengoku"), body, page)
    notice = mail.notice or kind.current_notice(subscription, mail.kind == Mail.Kind.REMINDER)
    if notice is None:
        return None
    lines = [one_line(str(line)) for line in notice.lines]
    stop = _("To stop these mails: %(url)s") % {"url": page}
    body = "\n".join([*lines, "", link(subscription.origin, notice.path), "", stop, ""])
    return _message(subscription, str(notice.subject), body, page)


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


def _final_error(error: Exception, failures: int) -> Message | None:
    """Return what to tell the player, or None if the mail is to be tried again."""
    if smtp.refuses_address(error):
        return Message("notices.mail-address-refused")
    if smtp.refuses_message(error):
        return Message("notices.mail-refused")
    if isinstance(error, smtp.Unanswered):
        return Message("notices.mail-unanswered")
    return Message("notices.mail-failed") if failures >= MOST_FAILURES else None


def _reason(error: Exception, address: str) -> str:
    """Describe a failure for the host, with the server's own words but not the player's address."""
    if not isinstance(error, OSError):
        return describe_safely(error)
    said = [*error.recipients.values()] if isinstance(error, smtplib.SMTPRecipientsRefused) else error
    reason = re.sub(re.escape(address), "the player's address", f"{type(error).__name__}: {said}", flags=re.I)
    if isinstance(error, smtplib.SMTPAuthenticationError):
        reason += ". Check SENGOKU_SMTP_URL. Outside single quotes, a shell or Compose replaces a $."
    return reason
