"""All that a page knows of a game, worked out only if the page asks."""

from dataclasses import dataclass, replace
from functools import cached_property

from armies.rules.catalogue import standard_catalogue
from armies.rules.comparison import catalogue_changes
from core.text.messages import listed
from pregame.presenters import sides
from pregame.presenters.effects import (
    Effect,
    Secret,
    hiding_places,
    instructions,
    own_secrets,
    standing_effects,
)
from pregame.presenters.measures import Measure, measures
from pregame.presenters.picture import Picture
from pregame.presenters.progress import Progress, progress
from pregame.rules import allocation, deployment, selection
from pregame.rules.placement import reply_outcome
from pregame.rules.state import ORDER, Board, Piece, View, enemy
from pregame.rules.terms import HOUSE_RULES


@dataclass(frozen=True)
class Shown:
    seen: View
    names: list[str]
    one_device: bool = False
    abandoned_by: int | None = None
    roller: int | None = None
    # Why the game was closed, where that says more than who abandoned it.
    ending: str = ""

    @property
    def board(self) -> Board:
        return self.seen.board

    @property
    def opponent(self) -> str:
        return self.names[enemy(self.seen.viewer or 0)]

    @cached_property
    def reached(self) -> dict[str, bool]:
        return {step.replace("-", "_"): ORDER.index(step) <= ORDER.index(self.board.step) for step in ORDER}

    @property
    def terrain_begun(self) -> bool:
        return any(force.selection for force in self.board.sides)

    @cached_property
    def progress(self) -> Progress:
        found = progress(self.seen, self.names, self.one_device, self.abandoned_by, self.roller)
        return replace(found, status=self.ending) if self.ending else found

    @cached_property
    def rosters(self) -> list[sides.Roster]:
        return sides.rosters(self.seen, self.names)

    @property
    def players(self) -> list[str]:
        """In the order of the rosters."""
        return [each.player for each in self.rosters]

    @property
    def limits(self) -> list[tuple[int, str]]:
        return [(each.limit, each.player) for each in self.rosters]

    @cached_property
    def contests(self) -> list[sides.Contest]:
        return sides.contests(self.seen, self.names)

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.seen, self.names)

    @cached_property
    def measures(self) -> list[Measure]:
        return measures(self.seen, self.names)

    @cached_property
    def effects(self) -> list[Effect]:
        return standing_effects(self.seen, self.names)

    @cached_property
    def hiding_places(self) -> list[tuple[str, str]]:
        return hiding_places(self.seen)

    @cached_property
    def instructions(self) -> list[Effect]:
        return instructions(self.seen, self.names)

    @property
    def abandoned(self) -> bool:
        return self.abandoned_by is not None

    @property
    def ended(self) -> bool:
        return self.abandoned or self.board.step == "over"

    @cached_property
    def secrets(self) -> list[Secret]:
        return own_secrets(self.seen)

    @property
    def sealed(self) -> list[str]:
        """What the viewer has sealed at this step."""
        secrets = self.seen.secrets
        if self.board.step == "allocation" and secrets.bids:
            return [f"{listed(allocation.itemised(secrets.bids))}."]
        if self.board.step == "selection" and secrets.selection:
            return [f"{listed(selection.itemised(secrets.selection))}."]
        return [f"{each.stratagem.name}. {each.plan}" for each in self.secrets] or ["no plans."]

    @property
    def house_rules(self) -> list[tuple[str, str]]:
        return [(HOUSE_RULES[rule][0], str(HOUSE_RULES[rule][1])) for rule in self.board.terms.house_rules]

    @property
    def standard_prices(self) -> bool:
        return self.board.catalogue == standard_catalogue()

    @cached_property
    def catalogue_changes(self) -> list[str]:
        return [] if self.standard_prices else catalogue_changes(standard_catalogue(), self.board.catalogue)

    @property
    def in_hand(self) -> Piece:
        return self.board.pieces[-1]

    @property
    def reply(self) -> str:
        return str(reply_outcome(self.in_hand.reply or 0))

    @property
    def key(self) -> list[tuple[str, str]]:
        return [(piece.kind, piece.name) for piece in self.board.standing]

    @property
    def to_place(self) -> list[tuple[str, str]]:
        return [
            (each.player, listed(selection.itemised(each.side.to_place)))
            for each in self.rosters
            if each.side.to_place
        ]

    @property
    def order_of_deployment(self) -> list[tuple[str, str]]:
        turns = deployment.order_of_deployment(self.board)
        return [
            ("" if turn.side is None else self.names[turn.side], turn.message.worded(who="").lstrip())
            for turn in turns
        ]

    @property
    def result(self) -> list[dict[str, object]]:
        result = self.board.result
        return [
            {
                "player": each.player,
                "outcome": {each.seat: "Won", None: "Drew"}.get(result.winner, "Lost"),
                "lost": result.units_lost[each.seat],
                "killed": result.general_killed[each.seat],
            }
            for each in self.rosters
            if result
        ]
