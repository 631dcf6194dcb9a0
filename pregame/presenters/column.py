"""The cards and the log beside a game, and how much of them an answer must draw.

Most moves lay out the table, which changes no card and only adds to the log. So the page says what it shows,
in a header, and the answer sends those parts empty. Their `data-keep` has the browser leave them alone.
"""

import re
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import get_language

from core.engine.game import digest
from core.engine.log import Line, line_of
from core.ui.fragments import is_fragment
from pregame.presenters.page import PregamePage

LATEST = 3  # So many lines also stand above the move.
LINE_FIELDS = "chapter", "kind", "side", "message", "dice", "text"


@dataclass(frozen=True)
class Column:
    # It names what the cards show, and is empty at the steps that can change them.
    stamp: str
    # The page already shows the cards, and this many of the log's oldest lines.
    kept: int
    # The rest of the log, newest first.
    lines: list[Line]

    @property
    def length(self) -> int:
        return self.kept + len(self.lines)


def column_for(request: HttpRequest, page: PregamePage) -> Column:
    game, stamp = page.game, _stamp(page)
    header = re.fullmatch(stamp + r" ([0-9]{1,4})", request.headers.get("Sengoku-Shown", ""))
    if stamp and header and is_fragment(request):
        kept = max(int(header[1]) - LATEST, 0)
        rows = game.log.filter(audience=None).values_list(*LINE_FIELDS, named=True)
        lines = [line_of(row, page.names) for row in rows[kept:]]
        if len(lines) >= LATEST:
            return Column(stamp, kept, lines[::-1])
    return Column(stamp, 0, page.read_log()[::-1])


def _stamp(page: PregamePage) -> str:
    """From the terrain until the battle, the cards depend on nothing else that can change."""
    board = page.board
    if not board.reached("going-first") or board.reached("battle") or page.ended:
        return ""
    reader = page.game.spectator_key, page.side, page.game.holder, page.names, get_language()
    seeds = [(bool(seat.seed), seat.seed_from_roll) for seat in page.game.seated], page.game.commitment
    stage = page.terrain_begun, page.shared and board.is_sealed, board.reached("deployment")
    return digest(reader, seeds, stage, page.seen.secrets.plans)
