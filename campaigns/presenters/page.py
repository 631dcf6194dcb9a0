"""What every page of a campaign may ask about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from campaigns.drawing import scene
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout
from campaigns.models import layout_of
from campaigns.presenters.status import Progress, progress
from campaigns.rules import meetings
from campaigns.rules.absences import day_of
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.settings import HOUSE_RULES
from campaigns.rules.state import Battle, Board, View
from campaigns.rules.times import expected_end, schedule, turn_name
from campaigns.rules.turn import awaited
from campaigns.seating import people, roles
from campaigns.seating.models import StandIn
from clubs.letters.services import count_unread
from core.engine import live
from core.engine.game import Viewer
from core.engine.log import NO_END, Line, read_log
from core.engine.models import Seat
from core.engine.presenter import Presenter
from core.text.messages import Message, listed

MANY_LETTERS = 10


@dataclass(eq=False)
class CampaignPage(Presenter[View]):
    stand_in: StandIn | None = None
    # Whether a deputy who also has a clan of their own asks for the other.
    as_deputy: bool = False

    may_abandon = False
    free_seats = []

    def __post_init__(self) -> None:
        self.rules = CAMPAIGN
        if self.player and self.board.absence(self.side):
            self.rules = roles.DEPUTY if self.is_deputy else roles.ABSENT

    @cached_property
    def deputy_for(self) -> int | None:
        board = self.view_for(None).board
        seats = (people.deputy_of(self.game, board, side) for side in self.held)
        return next((seat.side for seat in seats if seat and seat.player == self.player), None)

    @cached_property
    def side(self) -> Viewer:
        if self.deputy_for is None:
            return super().side
        own = [side for side in self.held if side != self.deputy_for]
        return self.deputy_for if self.as_deputy or not own else own[0]

    @property
    def is_deputy(self) -> bool:
        return self.deputy_for is not None and self.side == self.deputy_for

    @property
    def other_side(self) -> int | None:
        """For a deputy with a clan of their own, whichever of the two is not shown."""
        others = (side for side in self.held if side != self.side)
        return None if self.deputy_for is None else next(others, None)

    @property
    def is_away(self) -> bool:
        return self.rules is roles.ABSENT

    @property
    def deputy(self) -> Seat | None:
        return None if self.side is None else people.deputy_of(self.game, self.board, self.side)

    def led_by(self, battle: Battle, side: int) -> str:
        return listed(people.fighters(self.game, self.board, side, battle))

    @property
    def away_until(self) -> Message | None:
        absence = self.board.absence(self.side)
        return day_of(self.board, absence) if absence else None

    @property
    def stream(self) -> str:
        """That of the player's first seat, which outlasts one as deputy."""
        own = (seat.listener for seat in self.game.seated if self.player and seat.player_id == self.player.pk)
        return live.stream_path(self.game.pk, next(own)) if self.other_side is not None else super().stream

    @property
    def about(self) -> Any:
        """Forms that name a person need the seats."""
        return self.game

    def unread_letters(self, side: int | None) -> int:
        """How many the player has for one of their sides, up to MANY_LETTERS."""
        seats = (seat for seat in self.game.seated if seat.side == side and seat.player == self.player)
        return sum(count_unread(seat, MANY_LETTERS) for seat in seats) if self.player else 0

    def clans_named(self, sides: Iterable[int]) -> str:
        return listed(self.names[side] for side in sides)

    @property
    def suitors(self) -> list[str]:
        """The clans that offer the viewer an alliance."""
        return [self.names[offerer] for offerer, to in self.board.offers if to == self.side]

    def own_and_others(self, lines: list[Line]) -> tuple[list[Line], list[Line]]:
        """Parts the lines that name the viewer's clan from the rest. A spectator's are all of them."""
        if self.side is None:
            return lines, []
        own: list[Line] = []
        others: list[Line] = []
        for line in lines:
            is_own = line.side == self.side or self.names[self.side] in line.message.params.values()
            (own if is_own else others).append(line)
        return own, others

    def night_of(self, battle: Battle) -> Message | None:
        """When a battle that is still to be fought is set for."""
        night = meetings.night_of(battle)
        return self.time_of(night) if night and battle.status == "open" else None

    def time_of(self, moment: datetime) -> Message:
        return Message("campaign.sent-at", at=moment.astimezone(ZoneInfo(self.board.times.zone)).isoformat())

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def allows_rematch(self) -> bool:
        """The rematch is the next season."""
        return self.side is not None and self.board.step == "over"

    @cached_property
    def names(self) -> list[str]:
        return [house.name for house in self.board.map.houses]

    @cached_property
    def players(self) -> list[str]:
        """Who runs each clan."""
        board, names = self.board, self.game.side_names
        unplayed = {"open": _("Free"), "computer": _("The computer"), "neutral": _("Neutral")}
        found = [
            _("Waiting for a new player") if side in board.vacant else unplayed.get(clan.control, names[side])
            for side, clan in enumerate(board.position.clans)
        ]
        for absence in board.absences:
            found[absence.side] = _("%(deputy)s, for %(player)s until %(day)s") % {
                "deputy": people.deputy_of(self.game, board, absence.side) or unplayed["computer"],
                "player": listed(people.players_of(self.game, board, absence.side)),
                "day": day_of(board, absence),
            }
        return found

    @cached_property
    def crests(self) -> tuple[Crest, ...]:
        return crests_of(self.board.map.houses)

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.game.pk, self.board.map)

    @cached_property
    def scene(self) -> scene.Scene:
        return scene.live(self.seen, self.layout)

    def is_awaited(self, seen: View) -> bool:
        return seen.viewer in awaited(seen.board)

    @cached_property
    def progress(self) -> Progress:
        if self.is_away and self.away_until:
            return Progress(False, Message("campaign.status.away", day=self.away_until))
        return progress(self.seen)

    @cached_property
    def other_side_awaited(self) -> bool:
        return self.other_side is not None and progress(self.view_for(self.other_side)).yours

    @property
    def your_move(self) -> bool:
        return self.progress.yours or self.other_side_awaited

    @property
    def status(self) -> str:
        if not self.progress.yours and self.other_side_awaited and self.other_side is not None:
            return str(Message("campaign.status.other-clan", clan=self.names[self.other_side]))
        return str(self.progress.text)

    @property
    def stage(self) -> Message:
        """The heading over the campaign's name."""
        if self.board.step in ("gathering", "ballot", "over"):
            return Message(f"campaign.stage.{self.board.step}")
        return turn_name(self.board.serial)

    @property
    def terms(self) -> dict[str, Any]:
        board, now = self.board, timezone.now()
        return {
            "schedule": Message("campaign.heading", phrase=schedule(board.times)),
            "evening": board.evening if board.evening and board.evening.until > now else None,
            "end": not board.shogun and expected_end(board.times, now, board.settings.years, board.serial),
            "house_rules": [HOUSE_RULES[rule] for rule in board.settings.house_rules],
        }


class StandInPage(CampaignPage):
    """A battle's page for its stand-in, who acts for a side and knows what a spectator knows."""

    def __post_init__(self) -> None:
        assert self.stand_in
        self.rules = roles.STAND_IN
        self.deputy_for, self.side = None, self.stand_in.side

    @cached_property
    def held(self) -> list[int]:
        """Nothing, once they have stepped down."""
        assert self.stand_in
        return list(StandIn.objects.filter(pk=self.stand_in.pk).values_list("side", flat=True))

    @property
    def seat(self) -> Seat | None:
        return None

    def view_for(self, viewer: Viewer) -> View:
        return View(viewer, super().view_for(None).board)

    def read_log(
        self, since: int = 0, until: int = NO_END, kinds: Sequence[str] = (), last: int = 0
    ) -> list[Line]:
        return read_log(self.game, self.names, None, since, until, kinds, last)

    def unread_letters(self, side: int | None) -> int:
        return 0

    @cached_property
    def progress(self) -> Progress:
        return progress(self.view_for(None))

    @property
    def url(self) -> str:
        is_seated = any(seat.player == self.player for seat in self.game.seated)
        return super().url if is_seated else self.watch_url
