"""Sends, finds and removes letters. Whatever changes them takes a game that is locked."""

from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.letters.models import ALL, ALLIES, Copy, Letter
from core.engine import live
from core.engine.models import Game, Seat
from core.engine.seats import tell_everyone

MOST_EACH = 1000  # From one player in one game.
# Time to read a letter, and for more to follow it, before a mail goes.
MAIL_AFTER = timedelta(minutes=10)


def send(author: Seat, thread: int, readers: Sequence[Seat], text: str, key: str) -> None:
    """`readers` are the seats that get it, the author's among them. A key that comes again does nothing."""
    game = author.game
    assert author.player_id
    if game.letters.filter(key=key).exists():
        return
    if game.letters.filter(author=author.player_id).count() >= MOST_EACH:
        full = _("You may have %(limit)s letters in a campaign. Remove some of yours to write more.")
        raise ValidationError(full % {"limit": MOST_EACH})
    to = [] if thread == ALL else sorted({seat.side for seat in readers} - {author.side})
    letter = game.letters.create(
        key=key,
        author_id=author.player_id,
        name=author.given_name,
        side=author.side,
        thread=thread,
        to=to,
        text=text,
    )
    copies = []
    for seat in readers:
        is_news = seat.player_id != author.player_id
        if is_news or thread != ALL:
            theirs = thread if thread in (ALL, ALLIES) or seat.side == author.side else author.side
            whose = {"player_id": seat.player_id, "game": game, "side": seat.side, "thread": theirs}
            due = timezone.now() + MAIL_AFTER if is_news else None
            copies.append(Copy(letter=letter, unread=is_news, mail_due=due, **whose))
    Copy.objects.bulk_create(copies)
    _tell_readers(game, letter)


def remove(game: Game, letter: Letter) -> None:
    _tell_readers(game, letter)
    letter.delete()


def in_thread(game: Game, reader: Seat | None, thread: int) -> QuerySet[Letter]:
    """Newest first. Without a seat, there are only the letters to all."""
    if thread == ALL:
        return game.letters.filter(thread=ALL)
    return (
        game.letters.filter(copies__in=copies_of(reader).filter(thread=thread))
        if reader
        else game.letters.none()
    )


def copies_of(reader: Seat) -> QuerySet[Copy]:
    return Copy.objects.filter(player=reader.player_id, game=reader.game_id, side=reader.side)


def count_unread(reader: Seat, most: int) -> int:
    """It stops at `most`, so that it costs the same however many there are."""
    return len(copies_of(reader).filter(unread=True).values_list("thread")[:most])


def unread_by_thread(reader: Seat) -> dict[int, int]:
    return dict(copies_of(reader).filter(unread=True).values_list("thread").annotate(Count("pk")))


def mark_read(reader: Seat, thread: int, newest: Letter) -> None:
    """Up to the newest letter that was shown. Nobody else is told, the author included."""
    copies = copies_of(reader).filter(thread=thread, unread=True, letter__lte=newest.pk)
    if thread == ALL:
        copies.delete()
    else:
        copies.update(unread=False, mail_due=None)


def forget_reader(seat: Seat, take_letters: bool) -> None:
    """For a seat that is about to be given up. `take_letters` also removes what its player wrote."""
    copies_of(seat).delete()
    if take_letters:
        # They may have written for an earlier clan, and may still have another seat.
        kept = seat.game.seats.filter(player=seat.player_id).exclude(pk=seat.pk).values("side")
        seat.game.letters.filter(author=seat.player_id).exclude(side__in=kept).delete()


def move_readers(game: Game, old: int, new: int) -> None:
    """Players who change sides keep their letters."""
    Copy.objects.filter(game=game, side=old).update(side=new)


def _tell_readers(game: Game, letter: Letter) -> None:
    """A signal to anybody else would betray a private letter."""
    if letter.thread == ALL:
        tell_everyone(game)
    else:
        readers = set(letter.copies.values_list("player", flat=True))
        live.signal(game.pk, [seat.listener for seat in game.seated if seat.player_id in readers])
