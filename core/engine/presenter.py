"""What a page may know of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from core.accounts.models import Player
from core.engine import endings, freeing, live, real_dice, services
from core.engine.fair import ROLLERS
from core.engine.game import Rules, View, Viewer
from core.engine.log import NO_END, Line, read_log
from core.engine.models import Game, Rematch, Seat
from core.engine.seats import held_by


@dataclass(eq=False)
class Presenter(Generic[View]):
    """One game as one viewer sees it, for the length of a request. Templates get it as `page`."""

    rules: Rules[Any, Any, View]
    namespace: str
    game: Game
    # None for a spectator.
    player: Player | None
    # The page may be kept offline, where it would outlast a shared device's cover.
    is_copy: bool = False

    # False for a game whose sides all see the same. A shared device then needs no cover.
    has_secrets: ClassVar[bool] = True

    @cached_property
    def held(self) -> list[int]:
        """The sides on which the player has a seat."""
        return held_by(self.player, self.game) if self.player else []

    @cached_property
    def side(self) -> Viewer:
        """Whose page this is. Whoever holds several sides is shown the one that has to move."""
        if len(self.held) < 2:
            return next(iter(self.held), None)
        if self.game.holder is not None:
            return self.game.holder
        to_move = (side for side in self.held if self.is_awaited(self.view_for(side)))
        return next(to_move, self.held[0])

    @property
    def acting_side(self) -> int:
        """The side in whose name the player abandons the game or asks for a rematch."""
        assert self.side is not None
        return self.side

    @property
    def seat(self) -> Seat | None:
        if self.side is None or self.player is None:
            return None
        return next(seat for seat in self.game.sides[self.side] if seat.player_id == self.player.pk)

    @cached_property
    def seen(self) -> View:
        return self.view_for(None if self.is_hidden else self.side)

    def view_for(self, viewer: Viewer) -> View:
        return services.view_of(self.rules, self.game, viewer)

    def is_awaited(self, seen: View) -> bool:
        """Whether the game waits for the side that has this view."""
        return bool(self.rules.moves(seen))

    @cached_property
    def names(self) -> list[str]:
        """What each side is called in a sentence. A team is singular, as "Team Aiko"."""
        return _told_apart([self._team_name(side) for side in range(len(self.game.sides))])

    @cached_property
    def full_names(self) -> list[str]:
        """The same for a list or a record, where a team is "Aiko and Chie"."""
        return _told_apart([self.name_of(side) for side in range(len(self.game.sides))])

    def _team_name(self, side: int) -> str:
        name, team = self.name_of(side), self.game.team(side)
        if len(team) < 2:
            return name
        # The game may have a name of its own for a side whose players gave none.
        unnamed = str(team[0]) if name == self.game.side_name(side) else name
        return _("Team %(name)s") % {"name": next(filter(None, (seat.given_name for seat in team)), unnamed)}

    def name_of(self, side: int) -> str:
        return self.game.side_name(side)

    @property
    def is_hidden(self) -> bool:
        """Whether the page is on a shared device that nobody has taken, and so shows no side's secrets."""
        return self.has_secrets and self.game.one_device and (self.game.holder is None or self.is_copy)

    @property
    def ended(self) -> bool:
        return self.game.abandoned_by is not None or self.rules.is_over(self.seen)

    @property
    def your_move(self) -> bool:
        """Whether the home page lists the game as waiting for this player."""
        if self.side is None or self.ended:
            return False
        if self.game.roll_awaited_from is not None:
            return self.game.roll_awaited_from in self.held
        return self.is_awaited(self.view_for(self.side))

    @property
    def status(self) -> str:
        if self.game.abandoned_by is not None:
            name = self.names[self.game.abandoned_by]
            return str(self.game.ending or _("%(name)s abandoned this game.") % {"name": name})
        if self.ended:
            return _("The game is over.")
        return _("Your move.") if self.your_move else _("Waiting for the next move.")

    @property
    def cover(self) -> tuple[int, str] | None:
        """While a shared device has to be passed on: to which side, and a sentence that says what for."""
        game = self.game
        if not (self.has_secrets and game.one_device and game.holder is None and services.is_running(game)):
            return None
        return None if self.side is None or self.ended else (self.side, _("It is their turn to move."))

    @property
    def about(self) -> Any:
        """What the move forms are given beside the view."""
        return self.names

    @property
    def may_abandon(self) -> bool:
        return self.side is not None and not self.ended

    @property
    def restartable(self) -> bool:
        """Whether either player could begin it afresh. Abandoning it alone would be a way to roll again."""
        return False

    @property
    def takes_both(self) -> bool:
        """Whether abandoning the game needs both players."""
        return self.may_abandon and self.restartable and endings.takes_both(self.game)

    @property
    def allows_rematch(self) -> bool:
        manned = {seat.side for seat in self.game.seated if seat.player_id or seat.computer}
        return self.side in ROLLERS and self.ended and manned.issuperset(ROLLERS)

    @cached_property
    def rematch(self) -> Rematch | None:
        return Rematch.objects.filter(earlier=self.game).first() if self.allows_rematch else None

    @property
    def free_seats(self) -> list[Seat]:
        """The first seat of each side that has nobody yet, to which any player may invite."""
        if self.side is None or self.ended:
            return []
        return [seats[0] for seats in self.game.sides if all(seat.is_free for seat in seats)]

    @property
    def partner_seat(self) -> Seat | None:
        """The next spare seat of the player's own side. Nobody else is shown its invitation."""
        spare = [] if self.side is None else self.game.spare_seats(self.side)
        return spare[0] if spare and not self.ended and self.picks_partners else None

    @property
    def picks_partners(self) -> bool:
        """Whether each side says who plays for it. In a campaign's battle, the campaign does."""
        return True

    @property
    def freeable_seats(self) -> list[Seat]:
        return freeing.freeable(self.game, self.player)

    @property
    def address(self) -> Game:
        """The game at whose address it is played and watched."""
        return self.game

    @property
    def url(self) -> str:
        """The game's page for this viewer."""
        return (
            self.watch_url
            if self.player is None
            else reverse(f"{self.namespace}:game", args=[self.address.pk])
        )

    @property
    def watch_url(self) -> str:
        return reverse(f"{self.namespace}:watch", args=[self.address.spectator_key])

    def invitation_url(self, seat: Seat) -> str:
        return reverse(f"{self.namespace}:invitation", args=[seat.invitation_key])

    @property
    def stream(self) -> str:
        return live.stream_path(self.game.pk, self.seat.listener if self.seat else None)

    def read_log(
        self, since: int = 0, until: int = NO_END, kinds: Sequence[str] = (), last: int = 0
    ) -> list[Line]:
        """The lines that this viewer may read, oldest first."""
        viewer = None if self.is_hidden else self.side
        return read_log(self.game, self.names, viewer, since, until, kinds, last)

    def waiting_roll(self, posted: QueryDict) -> dict[str, Any]:
        return real_dice.question(self.game, self.names, self.side, posted)

    @property
    def seed_seats(self) -> list[Seat]:
        """The seat that holds the seed of each side that rolls."""
        return [first for first, *others in self.game.sides[: len(ROLLERS)]]

    @property
    def owes_seed(self) -> bool:
        """Whether the page is to send its browser's seed, as it must for a seat that came with no form."""
        own = [seat.seed for seat in self.seed_seats if seat.side in self.held]
        return bool(self.game.seed and not self.game.seed_revealed and own) and not any(own)

    def recent_log(self, request: HttpRequest, turn: int) -> tuple[list[Line], bool]:
        """This turn and the last, or with `?log` every turn, and whether that is the whole log."""
        whole = "log" in request.GET or turn <= 1
        return self.read_log(since=0 if whole else turn - 1), whole


def _told_apart(names: list[str]) -> list[str]:
    """Namesakes are numbered, or the log would not say who did what."""
    return [f"{name} {n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
