"""Queues posts for a topic's Discord channel, words them and sends them in order."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from core.notices import discord
from core.notices.delivery import back_off, link
from core.notices.models import Notice, Post, Webhook
from core.notices.topics import kind_of
from core.runtime.jobs import describe_safely
from core.text.messages import Message

log = logging.getLogger(__name__)

# A sender claims a webhook for this long and holds no lock, so no action ever waits on Discord.
# If its process dies, the post is sent again.
LEASE = timedelta(minutes=5)
STALE = timedelta(days=2)
FAILURES_UNTIL_STALE = 55  # Two days of trying, which a wrong clock cannot hasten.
# Discord shuts out an address that goes on calling a webhook after one of these.
DISOWNED = (401, 404)
BAD_POST = (400, 413)


@transaction.atomic
def set_webhook(topic: str, path: str | None, origin: str) -> bool:
    """Set the topic's webhook, or clear it with None. Return whether that changed anything."""
    old = Webhook.objects.filter(topic=topic)
    if path == old.values_list("path", flat=True).first():
        return False
    old.delete()
    if path:
        Webhook.objects.create(topic=topic, path=path, origin=origin)
    else:
        Post.objects.filter(topic=topic).delete()
    return True


def is_posted(topic: str) -> bool:
    """Whether the topic has a working webhook."""
    return Webhook.objects.filter(topic=topic).exclude(path="").exists()


def plan_reminders(topic: str, times: Iterable[datetime]) -> None:
    """Replace the topic's reminders."""
    Post.objects.filter(topic=topic, due__isnull=False).delete()
    Post.objects.bulk_create(Post(topic=topic, due=due) for due in times)


def queue(topic: str, notice: Notice) -> None:
    """Queue a post, if the topic has a working webhook."""
    if is_posted(topic):
        Post.objects.create(topic=topic, notice=notice)


def send_due() -> None:
    """Send one message for each channel in a round, so that a busy channel holds up no other."""
    # No wait is so long: it was timed by a clock that has been put back since.
    ahead = timezone.now() + timedelta(seconds=discord.LONGEST_WAIT) + LEASE
    Webhook.objects.filter(free_at__gt=ahead).update(free_at=timezone.now())
    for reminder in Post.objects.filter(due__lte=timezone.now()):
        _word_reminder(reminder)
    worded = Post.objects.filter(due=None)
    free = Webhook.objects.exclude(path="").filter(free_at__lte=timezone.now())
    for hook in free.filter(topic__in=worded.values("topic")):
        if free.filter(pk=hook.pk).update(free_at=timezone.now() + LEASE):
            # Another process may have begun its thread since this round was listed.
            fresh = Webhook.objects.filter(pk=hook.pk).first()
            post = worded.filter(topic=hook.topic).first()
            if fresh and post:
                _send_next_part(fresh, post)
            else:
                Webhook.objects.filter(pk=hook.pk).update(free_at=timezone.now())


def _word_reminder(reminder: Post) -> None:
    assert reminder.due
    # Only the process that deletes it goes on, and it joins the queue at the back.
    claimed, _ = Post.objects.filter(pk=reminder.pk).delete()
    if claimed and (notice := kind_of(reminder.topic).reminder_post(reminder.topic, reminder.due)):
        queue(reminder.topic, notice)


def _picture(topic: str, name: str) -> bytes | None:
    try:
        return kind_of(topic).picture(topic, name)
    except Exception as error:
        log.error("A post went without its picture: %s", describe_safely(error))
        return None


def _send_next_part(hook: Webhook, post: Post) -> None:
    notice: Notice = post.notice
    lines = [discord.escaped(str(line)) for line in notice.lines]
    heading = [f"**{discord.escaped(str(notice.subject))}**"] if notice.subject else []
    footing = [f"<{link(hook.origin, notice.path)}>"] if notice.path else []
    pings = [" ".join(f"<@{user}>" for user in notice.mentions)] if notice.mentions else []
    parts = discord.messages([*heading, *pings, *lines, *footing])
    # A new release may word it in fewer parts.
    number = min(post.parts_sent, len(parts) - 1)
    mentions = notice.mentions if number == 0 else ()
    png = _picture(hook.topic, notice.picture) if notice.picture and number == len(parts) - 1 else None
    send = partial(
        discord.execute, hook.path, parts[number], link(hook.origin, "/"), mentions=mentions, png=png
    )
    answer = send(hook.thread)
    # A forum channel takes posts only in a thread, so the topic begins one and keeps to it.
    if answer.code == discord.NEEDS_A_THREAD or (hook.thread and answer.code == discord.UNKNOWN_CHANNEL):
        answer = send(thread_name=notice.thread_name or str(notice.subject) or "Sengoku")
        Webhook.objects.filter(pk=hook.pk).update(thread=answer.channel)
    _record_answer(hook, post, len(parts), answer)


def _record_answer(hook: Webhook, post: Post, parts: int, answer: discord.Answer) -> None:
    itself, now, status = Webhook.objects.filter(pk=hook.pk), timezone.now(), answer.status
    until = now + timedelta(seconds=answer.wait)
    if status in DISOWNED:
        if itself.update(path="", error=Message("notices.webhook-gone")):
            Post.objects.filter(topic=hook.topic).delete()
    elif status == 429:
        itself.update(free_at=until)
    elif status and (200 <= status < 300 or status in BAD_POST) and answer.code != discord.NEEDS_A_TAG:
        Post.objects.filter(pk=post.pk).update(parts_sent=post.parts_sent + 1)
        Post.objects.filter(pk=post.pk, parts_sent__gte=parts).delete()
        error = Message("notices.post-refused", status=status) if status >= 400 else None
        itself.update(free_at=until, failures=0, error=error)
    else:
        failures = hook.failures + 1
        free_at = max(until, now + back_off(failures))
        is_current = itself.update(free_at=free_at, failures=failures, error=_failure(answer))
        if is_current and failures >= FAILURES_UNTIL_STALE:
            Post.objects.filter(topic=hook.topic, due=None, created__lt=now - STALE).delete()
    if answer.wait:
        # Several topics may share one webhook, and so one limit.
        sharing = Webhook.objects.all() if answer.everywhere else Webhook.objects.filter(path=hook.path)
        sharing.filter(free_at__lt=until).update(free_at=until)


def _failure(answer: discord.Answer) -> Message:
    if answer.code == discord.NEEDS_A_TAG:
        return Message("notices.post-needs-tag")
    if answer.status:
        return Message("notices.post-failed", status=answer.status)
    return Message("notices.post-unanswered")
