"""Reads a game's log for one viewer, and adds what happens outside its rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Q
from django.utils.functional import cached_property
from markupsafe import Markup, escape

from core.engine.context import Event
from core.engine.dice import Die
from core.engine.game import Viewer
from core.engine.models import Game, LogEntry
from core.text.messages import Message

NO_END = 2**31 - 1
# No stored text can hold it.
NAME_MARK = "\0"


@dataclass(frozen=True)
class Line:
    """A line of the log, worded when it is shown."""

    chapter: int
    kind: str
    side: int | None
    who: str
    message: Message
    dice: tuple[Die, ...] = ()
    # The English of a line from the first release, which follows its side's name.
    stored_text: str = ""

    def __str__(self) -> str:
        return self._worded(self.who)

    @cached_property
    def html(self) -> Markup:
        """The sentence, with the side's name in bold."""
        return escape(self._worded(NAME_MARK)).replace(
            NAME_MARK, Markup("<b>%s</b>") % self.who if self.who else ""
        )

    @property
    def text(self) -> str:
        """The sentence without the side's name, as exports give it."""
        return self._worded("")

    def _worded(self, who: str) -> str:
        return (f"{who} {self.stored_text}" if self.stored_text else self.message.worded(who=who)).lstrip()


def read_log(
    game: Game,
    names: Sequence[str],
    viewer: Viewer = None,
    since: int = 0,
    until: int = NO_END,
    kinds: Sequence[str] = (),
    last: int = 0,
) -> list[Line]:
    """What the viewer may read, from one chapter to another, and of those kinds if any are named.

    `last` keeps only so many of the latest.
    """
    entries = LogEntry.objects.filter(Q(audience=None) | Q(audience=viewer), game=game.pk)
    if since or until != NO_END:
        entries = entries.filter(chapter__range=(since, until))
    if kinds:
        entries = entries.filter(kind__in=kinds)
    rows = entries.values_list("chapter", "kind", "side", "message", "dice", "text", named=True)
    return [line_of(row, names) for row in (list(rows.reverse()[:last])[::-1] if last else rows)]


def line_of(entry: Any, names: Sequence[str]) -> Line:
    """The line for a LogEntry, or for a row that has its fields."""
    return Line(
        entry.chapter,
        entry.kind,
        entry.side,
        "" if entry.side is None else names[entry.side],
        entry.message or Message("engine.verbatim", text=entry.text),
        tuple(Die(**die) for die in entry.dice),
        entry.text,
    )


def entry_for(game: Game, event: Event, rolls: Sequence[int | None] = ()) -> LogEntry:
    """The event as an unsaved row. `rolls` gives the number of each die's Roll."""
    return LogEntry(
        game=game,
        chapter=event.chapter,
        kind=event.kind,
        side=event.side,
        audience=event.audience,
        message=event.message,
        dice=[vars(die) for die in event.dice],
        rolls=list(rolls),
    )


def add_line(game: Game, message: Message, side: int | None = None) -> Event:
    """Logs a public event in the latest chapter. The caller tells the open pages."""
    event = Event(message, side, chapter=game.log.aggregate(latest=Max("chapter", default=0))["latest"])
    entry_for(game, event).save()
    return event


def dice_so_far(game: Game) -> Message:
    return Message("engine.dice", count=game.rolls.count())
