"""The latest events, which stand beside a game. The whole log is read only for the open menu."""

from django.db.models import Q
from django.http import HttpRequest

from core.engine.log import Line, line_of
from core.engine.models import LogEntry
from pregame.presenters.page import PregamePage

LATEST = 3


def column_for(request: HttpRequest, page: PregamePage) -> list[Line]:
    """Newest first. At the bids it is all of a short log, since the chests' dice are drawn from it."""
    viewer = None if page.is_hidden else page.side
    entries = LogEntry.objects.filter(Q(audience=None) | Q(audience=viewer), game=page.game.pk).reverse()
    rows = entries.values_list("chapter", "kind", "side", "message", "dice", "text", named=True)
    count = None if page.board.step == "allocation" else LATEST
    return [line_of(row, page.names) for row in rows[:count]]
