"""What every page of a campaign may ask about it."""

from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.drawing import scene
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout
from campaigns.models import layout_of
from campaigns.presenters.status import Progress, progress
from campaigns.rules.settings import HOUSE_RULES
from campaigns.rules.state import Board, View
from campaigns.rules.times import expected_end, schedule, turn_name
from campaigns.rules.turn import awaited
from core.engine.presenter import Presenter
from core.text.messages import Message


class CampaignPage(Presenter[View]):
    may_abandon = allows_rematch = False
    free_seats = []

    @property
    def board(self) -> Board:
        return self.seen.board

    @cached_property
    def names(self) -> list[str]:
        return [house.name for house in self.board.map.houses]

    @cached_property
    def players(self) -> list[str]:
        """Who runs each clan."""
        board, names = self.board, self.game.side_names
        unplayed = {"open": _("Free"), "computer": _("The computer"), "neutral": _("Neutral")}
        return [
            _("Waiting for a new player") if side in board.vacant else unplayed.get(clan.control, names[side])
            for side, clan in enumerate(board.position.clans)
        ]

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
        return progress(self.seen)

    @property
    def your_move(self) -> bool:
        return self.progress.yours

    @property
    def status(self) -> str:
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
