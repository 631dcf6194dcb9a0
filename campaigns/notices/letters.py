"""Mail about unread letters. It says how many and from which clans, and quotes nothing."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from campaigns.notices.topic import topic_of
from campaigns.services import board_of
from clubs.letters.models import Copy
from core.engine.models import Game
from core.notices.models import Notice, Subscription
from core.text.messages import Message

# While a reader has not read what one mail told of, the next waits this long.
BETWEEN_MAILS = timedelta(hours=12)


def queue_due() -> None:
    due = Copy.objects.filter(mail_due__lte=timezone.now())
    for game_id, player_id in list(due.values_list("game", "player").distinct()):
        _queue(game_id, player_id)


@transaction.atomic
def _queue(game_id: str, player_id: int) -> None:
    # The game's row, as sending and reading lock it, so that two processes queue one mail.
    game = Game.objects.select_for_update(skip_locked=True, no_key=True).filter(pk=game_id).first()
    unread, now = Copy.objects.filter(game=game_id, player=player_id, unread=True), timezone.now()
    if game is None or not unread.filter(mail_due__lte=now):
        return
    waiting = unread.exclude(mail_due=None)
    last = unread.aggregate(last=Max("mailed"))["last"]
    if last and last <= now < last + BETWEEN_MAILS:
        waiting.update(mail_due=last + BETWEEN_MAILS)
        return
    readers = Subscription.objects.filter(topic=topic_of(game_id), player=player_id, confirmed=True)
    waiting.update(mail_due=None, mailed=now if readers else None)
    for subscription in readers:
        board, letters = board_of(game), dict(unread.values_list("letter", "letter__side"))
        clans = tuple(map(board.clan_name, sorted(set(letters.values()))))
        subject = Message("campaign.notice.letters-subject", campaign=board.name)
        line = Message("campaign.notice.letters", count=len(letters), clans=clans)
        subscription.mails.create(
            notice=Notice(subject, (line,), reverse("campaigns:letters", args=[game_id]))
        )
