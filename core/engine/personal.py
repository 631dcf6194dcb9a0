"""What a game adds to a player's download, and what becomes of it when the player is deleted."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model
from django.urls import reverse
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from core.accounts.models import Player
from core.engine import endings, partners, seats, services, teams
from core.engine.export import export_of
from core.engine.game import Viewer
from core.engine.log import read_log
from core.engine.models import Game, Seat
from core.engine.presenter import Presenter

Files = Iterator[tuple[str, str | bytes]]
Writers = Mapping[type[Model], Callable[[Player], Files]]
# In characters, each of up to four bytes. File systems allow 255 bytes.
LONGEST_NAME = 40


@dataclass
class Participation:
    """One player's part in one game. A game that needs more names a subclass in its `GameType`.

    The page that deletes a player shows the game's departure.html and, if it has one, belongings.html.
    """

    page: Presenter[Any]  # A spectator's.
    player: Player

    # A game whose actions change another game has a lower number than it, and is locked first.
    lock_order: ClassVar[int] = 0
    folder: ClassVar[str] = "games"
    # The game's own models that point at a player, each with what writes its part of the download.
    writers: ClassVar[Writers] = {}

    @property
    def game(self) -> Game:
        return self.page.game

    @property
    def url(self) -> str:
        return reverse(f"{self.page.namespace}:game", args=[self.game.pk])

    @cached_property
    def own(self) -> list[Seat]:
        return [seat for seat in self.game.seated if seat.player_id == self.player.pk]

    @cached_property
    def others(self) -> list[Seat]:
        return [seat for seat in self.game.seated if seat.player_id not in (None, self.player.pk)]

    @cached_property
    def sides(self) -> list[int]:
        return seats.held_by(self.player, self.game)

    @cached_property
    def sole_sides(self) -> list[int]:
        """The sides on which the player has no teammate."""
        return sorted(set(self.sides) - {seat.side for seat in self.others})

    @property
    def name(self) -> str:
        """The name of the game's folder in the download."""
        return f"{self.game.kind} {self.game.created:%Y-%m-%d}"

    def files(self) -> Files:
        # On one device, a side's secrets may be those of the friend to whom it was passed.
        viewers: list[Viewer] = [None] if self.game.one_device else [*self.sides]
        for viewer in viewers:
            name = "view" if viewer is None or len(viewers) == 1 else f"view-of-seat-{viewer + 1}"
            yield f"{name}.json", self.view_file(viewer)
        lines = read_log(self.game, self.page.names, viewers[0])
        yield (
            "log.txt",
            "".join(f"{line}{''.join(f' [{die.face}]' for die in line.dice)}\n" for line in lines),
        )
        if self.game.seed or self.game.real_dice:
            yield "dice.json", export_of(self.game).model_dump_json(indent=1) + "\n"

    def view_file(self, viewer: Viewer) -> str | bytes:
        seen = self.page.view_for(viewer)
        return TypeAdapter(type(seen)).dump_json(seen, indent=1) + b"\n"

    @property
    def abandons(self) -> bool:
        """Whether the unfinished game cannot go on without the player."""
        return bool(self.sole_sides)

    def leave(self) -> None:
        """Take the player out of a locked, unfinished game that others are in."""
        if self.abandons:
            endings.abandon(self.page.rules, self.game.pk, self.sole_sides[0])
            self.anonymise()
        else:
            for seat in self.own:
                partners.withdraw(seat)
            teams.seats_changed(self.game)

    def anonymise(self) -> None:
        """Take the player's name and secrets out of a locked game that has ended, and close their seats."""
        for side in self.sole_sides:
            services.forget_secrets(self.page.rules, self.game.pk, side)
        seats.tell_everyone(self.game)
        for seat in self.own:
            seats.close(seat)


def file_name(number: int, name: str) -> str:
    """Keep letters and digits, after a number that parts namesakes and rules out Windows' reserved names."""
    return "-".join([f"{number:03}", *re.findall(r"[^\W_]+", name.lower()[:LONGEST_NAME])])


def to_json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2) + "\n"
