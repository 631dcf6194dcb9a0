"""What a page needs to go on with no signal."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from armies.rules.profiles import Profile
from battles.companion.presenters.page import BattlePage
from battles.companion.rules.combat import engagements, troops
from battles.companion.rules.state import Secrets, View
from core.engine.game import digest
from core.engine.models import Seat
from core.offline.device import owner_mark


class BattleCopy(BattlePage):
    """It holds no invitation, which would let whoever finds the device into the game."""

    @property
    def free_seats(self) -> list[Seat]:
        return []

    @property
    def partner_seat(self) -> None:
        return None


class OpenCopy(BattleCopy):
    """Nor any of the player's secrets."""

    @cached_property
    def seen(self) -> View:
        return replace(self.view_for(self.side), secrets=Secrets())

    @property
    def is_hidden(self) -> bool:
        return True


@dataclass(frozen=True)
class Offline:
    page: BattlePage

    @property
    def owner(self) -> str:
        assert self.page.player
        return owner_mark(self.page.player)

    @property
    def stamp(self) -> str:
        """While it stays the same, the page has the words and profiles that it needs."""
        return digest(self.owner, self.page.side, self.page.names, len(self.page.board.units))

    @property
    def figures(self) -> str:
        """Each unit on the table, in the order that static/battles/figures.js reads."""
        board = self.page.board
        sides, engaged = {each.id: each.side for each in board.commands}, engagements.engaged(board)
        return ",".join(
            f"{u.id} {sides[u.command]} {u.stamina} {u.casualties} {u.disordered:d} {u.shaken:d} "
            f"{u.destroyed:d} {u.death_bound != 'no':d} {u.id in engaged:d}"
            for u in board.units
            if not u.absent
        )

    @property
    def alike(self) -> dict[Profile, list[int]]:
        """The units that have each profile."""
        groups: dict[Profile, list[int]] = {}
        for unit in self.page.board.units:
            groups.setdefault(troops.profile(unit), []).append(unit.id)
        return groups


def offline_of(page: BattlePage) -> Offline:
    return Offline(page)
