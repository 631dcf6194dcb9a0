"""Asking for a topic's mail, confirming the address, and stopping the mail."""

import hashlib
from datetime import timedelta

from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from core.accounts.models import Player
from core.notices.models import ConfirmationRequest, Mail, Subscription
from core.notices.topics import kind_of

# Confirmations in a day. Anybody can become a new guest, so the whole site has a limit too.
FOR_A_MAILBOX, FROM_A_PLAYER, FROM_THE_SITE = 3, 5, 200


@transaction.atomic
def subscribe(topic: str, player: Player, address: str, origin: str) -> None:
    """Replace the player's subscription. Raise `ValidationError` if too many confirmations were asked for."""
    known = Subscription.objects.filter(player=player, address__iexact=address, confirmed=True).exists()
    if not known:
        _count_request(player, address)
    unsubscribe(topic, player)
    subscription = Subscription.objects.create(topic=topic, player=player, address=address, origin=origin)
    if known:
        confirm(subscription)
    else:
        subscription.mails.create(kind=Mail.Kind.CONFIRM)


@transaction.atomic
def confirm(subscription: Subscription) -> None:
    if not subscription.confirmed:
        kind_of(subscription.topic).on_confirmed(subscription)
        Subscription.objects.filter(pk=subscription.pk).update(confirmed=True)
        subscription.mails.filter(kind=Mail.Kind.CONFIRM).delete()


def unsubscribe(topic: str, player: Player) -> None:
    Subscription.objects.filter(topic=topic, player=player).delete()


def _count_request(player: Player, address: str) -> None:
    # Requests take turns to be counted, by locking the one row that stands for their table.
    ContentType.objects.select_for_update(no_key=True).get_or_create(
        app_label="notices", model="confirmationrequest"
    )
    requests, now, day = ConfirmationRequest.objects, timezone.now(), timedelta(days=1)
    # One from the future was timed by a clock that has been put back since.
    requests.exclude(at__range=(now - day, now + day)).delete()
    mailbox = _mailbox_digest(address)
    if requests.filter(player=player).count() >= FROM_A_PLAYER:
        error = _("You have asked for %(limit)s confirmations in a day. Try tomorrow.")
        raise ValidationError({"address": error % {"limit": FROM_A_PLAYER}})
    if requests.filter(mailbox=mailbox).count() >= FOR_A_MAILBOX:
        error = _("That address has had %(limit)s confirmations in a day. Try tomorrow.")
        raise ValidationError({"address": error % {"limit": FOR_A_MAILBOX}})
    if requests.count() >= FROM_THE_SITE:
        raise ValidationError(
            _("This site has sent all the confirmations that it may in a day. Try tomorrow.")
        )
    requests.create(mailbox=mailbox, player=player)


def _mailbox_digest(address: str) -> str:
    """Many providers deliver a.b+c@ to the mailbox of ab@, so the two have one digest."""
    name, domain = address.lower().rsplit("@", 1)
    mailbox = (name.partition("+")[0].replace(".", ""), domain)
    return hashlib.sha256(repr(mailbox).encode()).hexdigest()[:20]
