"""A campaign's Discord channel: setting it, wording its posts, and sending them in order."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.notices import discord
from campaigns.notices.delivery import back_off, link
from campaigns.notices.models import Post, Webhook
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Board
from campaigns.rules.turn import awaited
from core.accounts.models import Player
from core.engine import live
from core.engine.game import Event, Refused, old_event
from core.engine.models import Game
from core.engine.running import view_of
from core.engine.storing import locked_game
from core.text.words import listed

# A sender claims a webhook for this long and holds no lock, so no action ever waits on Discord.
# If its process dies, the post is sent again.
LEASE = timedelta(minutes=5)
STALE = timedelta(days=2)
FAILURES_UNTIL_STALE = 55  # Two days of trying, which a wrong clock cannot hasten.
# Discord shuts out an address that goes on calling a webhook after one of these.
DISOWNED = (401, 404)
BAD_POST = (400, 413)


@transaction.atomic
def set_webhook(game: Game, player: Player, url: str | None, origin: str) -> None:
    """None clears it."""
    game = locked_game(game.pk)
    board, seats = view_of(CAMPAIGN, game, None).board, list(game.seats.all())
    if seats[board.organiser].player_id != player.pk:
        raise Refused("Only the organiser can change the Discord channel.")
    path, old = url and discord.path_of(url), Webhook.objects.filter(campaign=game.pk)
    if path == old.values_list("path", flat=True).first():
        return
    old.delete()
    if not path:
        Post.objects.filter(campaign=game.pk).delete()
    text = "has this log posted to a Discord channel." if path else "stops the posts to Discord."
    event = old_event("organiser", board.organiser, text, chapter=board.serial)
    game.log.create(**asdict(event))
    live.signal(game.pk, [*(seat.listener for seat in seats), None])
    if path:
        write(Webhook.objects.create(campaign_id=game.pk, path=path, origin=origin), board, [event])


def write(hook: Webhook, board: Board, events: Sequence[Event]) -> None:
    lines = [_line(board, event) for event in events]
    if not board.paused and (late := awaited(board)):
        lines.append(f"Waiting for {listed(map(board.clan_name, late))}.")
    front = link(hook.origin, reverse("campaigns:front", args=[hook.campaign_id]))
    lines = [f"**{discord.escaped(board.name)}**", *map(discord.escaped, lines), f"<{front}>"]
    Post.objects.bulk_create(
        Post(campaign_id=hook.campaign_id, content=content) for content in discord.messages(lines)
    )


def send_due() -> None:
    """One post for each channel in a round, so that a busy channel holds up no other."""
    # No wait is so long: it was timed by a clock that has been put back since.
    ahead = timezone.now() + timedelta(seconds=discord.LONGEST_WAIT) + LEASE
    Webhook.objects.filter(free_at__gt=ahead).update(free_at=timezone.now())
    free = Webhook.objects.exclude(path="").filter(free_at__lte=timezone.now())
    for hook in free.filter(campaign__in=Post.objects.values("campaign")):
        if free.filter(pk=hook.pk).update(free_at=timezone.now() + LEASE):
            # Another process may have begun its thread since this round was listed.
            fresh = Webhook.objects.filter(pk=hook.pk).first()
            post = Post.objects.filter(campaign=hook.campaign_id).first()
            if fresh and post:
                _note_answer(fresh, post, _send(fresh, post))
            else:
                Webhook.objects.filter(pk=hook.pk).update(free_at=timezone.now())


def _send(hook: Webhook, post: Post) -> discord.Answer:
    """A forum channel takes posts only in a thread, so the campaign begins one and keeps to it."""
    site = link(hook.origin, "/")
    answer = discord.execute(hook.path, post.content, site, hook.thread)
    if answer.code == discord.NEEDS_A_THREAD or (hook.thread and answer.code == discord.UNKNOWN_CHANNEL):
        name = view_of(CAMPAIGN, hook.campaign.game, None).board.name
        answer = discord.execute(hook.path, post.content, site, thread_name=name)
        Webhook.objects.filter(pk=hook.pk).update(thread=answer.channel)
    return answer


def _note_answer(hook: Webhook, post: Post, answer: discord.Answer) -> None:
    itself, now, status = Webhook.objects.filter(pk=hook.pk), timezone.now(), answer.status
    until = now + timedelta(seconds=answer.wait)
    if status in DISOWNED:
        if itself.update(path="", trouble="Discord no longer knows this webhook, so nothing is posted."):
            Post.objects.filter(campaign=hook.campaign_id).delete()
    elif status == 429:
        itself.update(free_at=until)
    elif status and (200 <= status < 300 or status in BAD_POST) and answer.code != discord.NEEDS_A_TAG:
        post.delete()
        trouble = f"Discord refused the last post (status {status})." if status >= 400 else ""
        itself.update(free_at=until, failures=0, trouble=trouble)
    else:
        failures = hook.failures + 1
        free_at = max(until, now + back_off(failures))
        trouble = f"{_fault(answer)} Posts are tried again for two days."
        if (
            itself.update(free_at=free_at, failures=failures, trouble=trouble)
            and failures >= FAILURES_UNTIL_STALE
        ):
            Post.objects.filter(campaign=hook.campaign_id, created__lt=now - STALE).delete()
    if answer.wait:
        # A club's campaigns may share one webhook, and so one limit.
        sharing = Webhook.objects.all() if answer.everywhere else Webhook.objects.filter(path=hook.path)
        sharing.filter(free_at__lt=until).update(free_at=until)


def _fault(answer: discord.Answer) -> str:
    if answer.code == discord.NEEDS_A_TAG:
        return (
            "This forum requires a tag on each new thread. Begin a thread there, "
            "and replace the webhook with its URL followed by ?thread_id= and that thread's ID."
        )
    return (
        f"Discord answered with status {answer.status}." if answer.status else "Discord could not be reached."
    )


def _line(board: Board, event: Event) -> str:
    who = "" if event.seat is None else f"{board.clan_name(event.seat)} "
    faces = ", ".join(str(die.face) for die in event.dice)
    return who + event.text + (f" Rolled {faces}." if faces else "")
