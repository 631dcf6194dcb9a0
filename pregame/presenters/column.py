"""The cards and the log beside a game, and how much of them an answer must draw.

Most moves change no card and only add to the log. So the page says in a header what it shows, and the answer
sends those parts empty. Their `data-keep` has the browser leave them alone.
"""

import re
from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.utils.translation import get_language

from core.engine.game import digest
from core.engine.log import Line
from core.ui.fragments import is_fragment
from pregame.presenters.page import PregamePage

LATEST = 3  # So many lines also stand above the move.


@dataclass(frozen=True)
class Column:
    # For each part, a digest of all that it shows.
    stamps: dict[str, str]
    # The parts that the page lacks.
    stale: set[str]
    # The page already shows this many of the log's oldest lines.
    kept: int
    # The rest of the log, newest first.
    lines: list[Line]

    @property
    def length(self) -> int:
        return self.kept + len(self.lines)

    @property
    def header(self) -> str:
        return " ".join([str(self.length), *self.stamps.values()])


def column_for(request: HttpRequest, page: PregamePage) -> Column:
    stamps = _stamps(page)
    length, *shown = request.headers.get("Sengoku-Shown", "").split(" ") if is_fragment(request) else [""]
    stale = {part for part, stamp in stamps.items() if not stamp or stamp not in shown}
    if "log" not in stale and re.fullmatch("[0-9]{1,4}", length):
        kept = max(int(length) - LATEST, 0)
        if len(lines := page.read_log(skip=kept)) >= LATEST:
            return Column(stamps, stale, kept, lines[::-1])
    return Column(stamps, stale, 0, page.read_log()[::-1])


def _stamps(page: PregamePage) -> dict[str, str]:
    game, board = page.game, page.board
    reader = digest(game.spectator_key, page.side, game.holder, page.names, get_language())
    # An army's card shows neither its bids nor its terrain.
    armies = [
        replace(force, bids=None, to_roll=(), selection=None, replacements=0, to_place=(), maku=None)
        for force in board.sides
    ]
    stamps = {"log": reader, "armies": digest(reader, armies), "cards": ""}
    # From the terrain until the battle, the other cards depend on nothing else that can change.
    if board.reached("going-first") and not board.reached("battle") and not page.ended:
        seeds = [(bool(seat.seed), seat.seed_from_roll) for seat in game.seated], game.commitment
        stage = page.terrain_begun, page.shared and board.is_sealed, board.reached("deployment")
        stamps["cards"] = digest(stamps["armies"], seeds, stage, page.seen.secrets.plans)
    return stamps
