from campaigns import services
from campaigns.export import write_campaign
from campaigns.presenters.page import CampaignPage
from campaigns.rules.seats import Depart, next_organiser
from campaigns.rules.state import CLOCK
from core.engine.game import Viewer
from core.engine.models import Seat
from core.engine.personal import Participation


class CampaignParticipation(Participation):
    """A campaign goes on without a player who is deleted."""

    page: CampaignPage
    lock_order = 3
    folder = "campaigns"

    @property
    def name(self) -> str:
        return self.page.board.name

    @property
    def clan_names(self) -> list[str]:
        return [self.page.board.clan_name(side) for side in self.sides]

    @property
    def next_organiser(self) -> Seat:
        side = next_organiser(self.page.board, [seat.side for seat in self.others])
        return next(seat for seat in self.others if seat.side == side)

    def view_file(self, viewer: Viewer) -> str:
        return write_campaign(self.game, self.page.view_for(viewer))

    def leave(self) -> None:
        organiser = self.next_organiser.side
        for side in self.sides:
            self.game.refresh_from_db()
            # An account may hold two clans, and the going of the first may end the campaign.
            if services.board_of(self.game).step == "over":
                Participation(self.page, self.player).anonymise()
            else:
                services.act(self.game.pk, CLOCK, Depart(side, organiser))
