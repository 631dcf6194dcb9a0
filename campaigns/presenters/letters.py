"""The Letters tab: its threads, who reads each, and a page of one."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max
from django.http import Http404
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.presenters.page import CampaignPage
from campaigns.seating import people
from clubs.letters import services
from clubs.letters.models import ALL, ALLIES, Letter
from clubs.models import Member
from core.engine.game import digest
from core.engine.models import Seat
from core.text.messages import listed

PAGE_LENGTH = 30
NAMED = {"all": ALL, "allies": ALLIES}


@dataclass
class Thread:
    """The letters to all, among allies, or with one clan, as one seat sees them."""

    page: CampaignPage
    number: int

    @classmethod
    def named(cls, page: CampaignPage, name: str) -> "Thread":
        numbers = NAMED | {str(side): side for side in range(len(page.names))}
        if name not in numbers:
            raise Http404
        return cls(page, numbers[name] if page.seat else ALL)

    @property
    def name(self) -> str:
        return next((name for name, number in NAMED.items() if number == self.number), str(self.number))

    @property
    def title(self) -> str:
        return {ALL: _("All"), ALLIES: _("Allies")}.get(self.number) or self.page.names[self.number]

    @cached_property
    def sides(self) -> list[int]:
        """The other clans that a letter would go to now."""
        board, own = self.page.board, self.page.side
        others = [side for side in board.seated if side != own]
        if self.number == ALLIES and own is not None:
            return [side for side in others if board.position.allied(own, side)]
        return [side for side in others if self.number in (ALL, side)]

    @cached_property
    def readers(self) -> list[Seat]:
        sides = (self.page.side, *self.sides)
        # A seat in a finished campaign outlasts its player's membership.
        members = {each.player_id for each in Member.objects.filter(club__campaigns=self.page.game.pk)}
        return [seat for seat in self.page.game.seated if seat.player_id in members and seat.side in sides]

    @property
    def can_write(self) -> bool:
        others = any(seat.side != self.page.side for seat in self.readers)
        return self.page.seat is not None and (self.number == ALL or others)

    @property
    def stamp(self) -> str:
        """Changes with the writer or the readers, so that a page from before cannot send to somebody new."""
        readers = () if self.number == ALL else [(seat.side, seat.listener) for seat in self.readers]
        return digest(self.page.side, self.number, readers)

    @property
    def read_by(self) -> str:
        game, board, names = self.page.game, self.page.board, []
        for seat in self.readers:
            if seat.player_id != getattr(self.page.player, "pk", None):
                is_deputy = seat == people.deputy_of(game, board, seat.side)
                who = _("%(player)s (deputy for %(clan)s)") if is_deputy else _("%(player)s (%(clan)s)")
                who = "%(player)s" if seat.side == self.number and not is_deputy else who
                names.append(who % {"player": seat, "clan": self.page.names[seat.side]})
        return listed(names)

    def find(self, key: str) -> Letter | None:
        letters = services.in_thread(self.page.game, self.page.seat, self.number)
        return letters.filter(key=key).first() if key.isalnum() else None


def thread_context(thread: Thread, before: str) -> dict[str, Any]:
    """The newest letters, or those from before the one with that key."""
    page, seat = thread.page, thread.page.seat
    letters = services.in_thread(page.game, seat, thread.number)
    if start := thread.find(before):
        letters = letters.filter(pk__lt=start.pk)
    found = list(letters[: PAGE_LENGTH + 1])
    shown, unread = found[:PAGE_LENGTH], services.unread_by_thread(seat) if seat else {}
    fresh: set[int] = set()
    if seat and unread.get(thread.number):
        copies = services.copies_of(seat).filter(unread=True, letter__in=shown)
        fresh = set(copies.values_list("letter", flat=True))
    # Those in view are being read.
    to_mark = not start and unread.pop(thread.number, 0) and shown[0].key
    return {
        "thread": thread,
        "threads": [(each, unread.get(each.number, 0)) for each in _threads(thread)],
        "letters": [(letter, letter.pk in fresh) for letter in shown],
        "older": found[PAGE_LENGTH:] and shown[-1].key,
        "is_older": bool(start),
        "to_mark": to_mark,
        "unread_letters": sum(unread.values()),
    }


def _threads(current: Thread) -> list[Thread]:
    """On a phone few are in view, so the open one comes first among the clans, and then the latest."""
    page = current.page
    if page.seat is None:
        return []
    latest = dict(services.copies_of(page.seat).values_list("thread").annotate(Max("letter")))
    sides = {*page.board.seated, *latest, current.number} - {ALL, ALLIES}
    if page.side not in latest:
        sides -= {page.side}
    clans = sorted(sides, key=lambda side: (side != current.number, -latest.get(side, 0), side))
    allies = ALLIES in (*latest, current.number) or Thread(page, ALLIES).sides
    return [Thread(page, number) for number in (ALL, *([ALLIES] if allies else []), *clans)]
