"""One turn's gazette, from what is stored."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from campaigns.drawing import scene
from campaigns.gazette import picture
from campaigns.gazette.daimyo import deaths_before
from campaigns.gazette.headlines import Headline, Reporter
from campaigns.models import Turn, layout_of
from campaigns.rules.state import Board, Record
from campaigns.rules.times import turn_name
from core.engine.log import Line, read_log
from core.engine.models import Game
from core.text.messages import Message


@dataclass
class Issue:
    game: Game
    board: Board
    serial: int

    @property
    def under_way(self) -> bool:
        return self.serial > (self.board.last.serial if self.board.last else -1)

    @property
    def title(self) -> Message:
        return Message("gazette.title", campaign=self.board.name, turn=turn_name(self.serial))

    @cached_property
    def _records(self) -> dict[int, Record]:
        """This turn's and the one before it."""
        turns = Turn.objects.filter(campaign_id=self.game.pk, serial__in=(self.serial - 1, self.serial))
        return {turn.serial: turn.record for turn in turns}

    @property
    def record(self) -> Record:
        board = self.board
        if self.under_way:
            return Record(self.serial, board.position, board.marches, board.battles, raids=board.raids)
        return self._records[self.serial]

    @property
    def board_then(self) -> Board:
        return replace(self.board, position=self.record.position)

    @cached_property
    def lines(self) -> list[Line]:
        """The turn's public log."""
        names = [house.name for house in self.board.map.houses]
        return read_log(self.game, names, None, self.serial, self.serial)

    @cached_property
    def _news(self) -> tuple[list[Headline], list[Message | str]]:
        before = self._records.get(self.serial - 1, self.record).position
        reporter = Reporter(
            self.board, before, self.record, self.lines, deaths_before(self.game, self.serial)
        )
        return reporter.headlines(), [*map(reporter.daimyo, range(len(before.clans)))]

    @property
    def headlines(self) -> list[Headline]:
        return self._news[0]

    @property
    def summary(self) -> Message:
        """What follows the first headline in a link's preview."""
        lead, *rest = self.headlines
        more = (Message("gazette.sentence", title=each.title) for each in rest)
        return Message("gazette.summary", sentences=(*lead.details, *more) or (self.title,))

    @property
    def daimyo(self) -> list[Message | str]:
        """Who led each side as the turn ended."""
        return self._news[1]

    @property
    def scene(self) -> scene.Scene:
        layout = layout_of(self.game.pk, self.board.map)
        if self.under_way:
            return scene.public(self.board, layout)
        return scene.past(self.board.map, self.record, layout)

    def png(self) -> bytes:
        return picture.png(self.scene, self.board.name, str(turn_name(self.serial)))
