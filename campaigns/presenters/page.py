"""What every page of a campaign may ask about it."""

from functools import cached_property

from django.utils import timezone

from campaigns.drawing import scene
from campaigns.drawing.crests import Crest, crests_of
from campaigns.drawing.layout import Layout
from campaigns.layouts import layout_of
from campaigns.presenters import clans, status
from campaigns.presenters.terms import Terms, terms
from campaigns.rules.state import Board, View
from campaigns.rules.turn import awaited
from core.engine.presenter import Presenter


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
    def crests(self) -> tuple[Crest, ...]:
        return crests_of(self.board.map.houses)

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.game.pk, self.board.map)

    def is_awaited(self, seen: View) -> bool:
        return seen.viewer in awaited(seen.board)

    @cached_property
    def progress(self) -> status.Progress:
        return status.progress(self.seen)

    @property
    def your_move(self) -> bool:
        return self.progress.yours

    @property
    def status(self) -> str:
        return self.progress.text

    @property
    def stage(self) -> str:
        return status.stage(self.board)

    @property
    def challenge(self) -> str | None:
        return status.challenge(self.board)

    @cached_property
    def rows(self) -> list[clans.Row]:
        return clans.rows(self.seen, self.game.side_names)

    @cached_property
    def terms(self) -> Terms:
        return terms(self.board, timezone.now())

    @cached_property
    def scene(self) -> scene.Scene:
        return scene.live(self.seen, self.layout)
