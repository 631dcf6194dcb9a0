"""A player's mail: asking for it, confirming the address, and stopping it."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from campaigns.notices.models import Asking, Letter, Subscription
from campaigns.notices.outbox import plan_reminders
from campaigns.notices.waits import waits
from campaigns.rules.game import CAMPAIGN
from core.accounts.models import Player
from core.engine.game import Refused, digest
from core.engine.models import Game
from core.engine.running import view_of
from core.engine.storing import locked_game

# Confirmations in a day. Anybody can become a new guest, so the whole site has a limit too.
FOR_A_MAILBOX, FROM_A_PLAYER, FROM_THE_SITE = 3, 5, 200
COUNTING_LOCK = 0x5E9060C1


@transaction.atomic
def subscribe(game: Game, player: Player, address: str, origin: str) -> None:
    game = locked_game(game.pk)
    known = Subscription.objects.filter(player=player, address__iexact=address, confirmed=True).exists()
    if not known:
        _count_asking(player, address)
    stop(game, player)
    subscription = Subscription.objects.create(
        player=player, campaign_id=game.pk, address=address, origin=origin
    )
    if known:
        confirm(subscription)
    else:
        subscription.letters.create(kind=Letter.Kind.CONFIRM)


@transaction.atomic
def confirm(subscription: Subscription) -> None:
    game = locked_game(subscription.campaign_id)
    if Subscription.objects.filter(pk=subscription.pk, confirmed=False).update(confirmed=True):
        subscription.letters.all().delete()
        board = view_of(CAMPAIGN, game, None).board
        seats = game.seats.filter(player=subscription.player_id).values_list("number", flat=True)
        plan_reminders(subscription, [wait for seat in seats for wait in waits(board, seat)])


@transaction.atomic
def stop(game: Game, player: Player) -> None:
    Subscription.objects.filter(player=player, campaign=locked_game(game.pk).pk).delete()


def _count_asking(player: Player, address: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [COUNTING_LOCK])
    # One from the future was timed by a clock that has been put back since.
    now, day = timezone.now(), timedelta(days=1)
    Asking.objects.exclude(at__range=(now - day, now + day)).delete()
    # Many providers deliver a.b+c@ to the mailbox of ab@.
    name, _, domain = address.lower().rpartition("@")
    mailbox = digest(name.partition("+")[0].replace(".", ""), domain)
    if Asking.objects.filter(player=player).count() >= FROM_A_PLAYER:
        raise Refused(f"You have asked for {FROM_A_PLAYER} confirmations in a day. Try tomorrow.", "address")
    if Asking.objects.filter(mailbox=mailbox).count() >= FOR_A_MAILBOX:
        raise Refused(
            f"That address has had {FOR_A_MAILBOX} confirmations in a day. Try tomorrow.", "address"
        )
    if Asking.objects.count() >= FROM_THE_SITE:
        raise Refused("This site has sent all the confirmations that it may in a day. Try tomorrow.")
    Asking.objects.create(mailbox=mailbox, player=player)
