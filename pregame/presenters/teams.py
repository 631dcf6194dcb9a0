"""A side's players and their clans, as the pregame's page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from armies.rules.army import GENERAL, clan_label, command_labels
from armies.rules.phrases import Label
from core.accounts.models import Player
from core.engine.commanders import Commanders
from core.engine.models import Game, Seat
from core.text.messages import Message, listed
from pregame.rules import teams
from pregame.rules.state import View

# The actions that a contingent's player leaves to the clan whose battle it is (R124).
FOR_THE_CLAN = ("bring-army", "change-terms", "report-result", "confirm-result")


def held_up(seen: View) -> bool:
    """Whether the viewer's army is in, and the muster stays open for a partner."""
    return seen.viewer is not None and seen.secrets.army is not None and teams.waits(seen.board, seen.viewer)


def is_undecided(seen: View, game: Game, player: Player | None) -> bool:
    return _sits_in(teams.undecided(seen.board, seen.viewer or 0), game, player)


def is_helper(seen: View, game: Game, player: Player | None) -> bool:
    return seen.viewer is not None and _sits_in(seen.board.teams[seen.viewer].helpers, game, player)


def stands_by(seen: View, game: Game, player: Player | None) -> bool:
    """Whether the player's side is awaited only for a move that is not theirs to make."""
    choosing = seen.board.step == "muster" and seen.secrets.army is None
    return (choosing or seen.board.result is not None) and is_helper(seen, game, player)


def _sits_in(numbers: Sequence[int], game: Game, player: Player | None) -> bool:
    return any(seat.number in numbers and seat.player == player for seat in game.seated)


@dataclass(frozen=True)
class TeamPresenter(Commanders):
    seen: View
    side: int

    @property
    def commands(self) -> list[tuple[int, Label, int]]:
        """Each command's id, its leader, and how many units it has."""
        army = self.seen.board.sides[self.side].army
        labels = command_labels(army) | ({GENERAL: army.general.name} if army.general.name else {})
        return [(id, labels[id], len(units)) for id, units in army.commands.items()]

    @property
    def is_waiting(self) -> bool:
        return self.seen.viewer == self.side and held_up(self.seen)

    @property
    def undecided(self) -> list[Seat]:
        return [self.seats[number] for number in teams.undecided(self.seen.board, self.side)]

    @property
    def must_decide(self) -> bool:
        return self.is_waiting and self.reader in self.undecided

    @property
    def brought(self) -> list[tuple[Seat | None, str]]:
        """The clans that each partner has put into the reader's army."""
        army, partners = self.seen.secrets.army, self.seen.secrets.partners
        if not (army and partners):
            return []
        clans = iter(army.clans[-sum(len(each.clans) for each in partners) :])
        return [
            (
                self.seats.get(each.player, self.reader),
                listed(clan_label(army, next(clans)) for _ in each.clans),
            )
            for each in partners
        ]

    @property
    def left_out(self) -> int:
        """How many of its own units the reader's army has left out, to make room."""
        secrets = self.seen.secrets
        if not (secrets.army and secrets.before_partners):
            return 0
        added = sum(clan.unit_count for each in secrets.partners for clan in each.clans)
        return secrets.before_partners.unit_count + added - secrets.army.unit_count

    @property
    def status(self) -> Message:
        """What the page says while it `is_waiting`."""
        if self.must_decide:
            return Message("pregame.partner.your-move")
        if names := tuple(map(str, self.undecided)):
            return Message("pregame.partner.waiting", names=names)
        return Message("pregame.partner.waiting.to-join")
