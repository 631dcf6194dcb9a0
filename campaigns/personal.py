from django.db.models import QuerySet
from django.utils.functional import cached_property

from campaigns import services
from campaigns.export import write_campaign
from campaigns.presenters.page import CampaignPage
from campaigns.rules.absences import StandDown
from campaigns.rules.seats import Depart, PartWays, next_organiser
from campaigns.rules.state import CLOCK
from campaigns.rules.times import turn_name
from campaigns.seating import people
from campaigns.seating.models import StandIn
from clubs.letters.models import ALL, Copy, Letter
from core.accounts.models import Player
from core.engine.game import Viewer
from core.engine.models import Game, Seat
from core.engine.personal import Files, Participation, to_json


def _letters(name: str, letters: QuerySet[Letter]) -> Files:
    games = Game.objects.filter(pk__in=letters.values("game"))
    boards = {game.pk: services.board_of(game) for game in games}
    found = [
        {
            "campaign": (board := boards[letter.game_id]).name,
            "sent": letter.sent,
            "from": {"clan": board.clan_name(letter.side), "player": letter.name},
            "to": "all" if letter.thread == ALL else [board.clan_name(side) for side in letter.to],
            "text": letter.text,
        }
        for letter in letters.order_by("pk")
    ]
    if found:
        yield f"letters/{name}.json", to_json(found)


def _sent(player: Player) -> Files:
    return _letters("sent", player.letters.all())


def _received(player: Player) -> Files:
    private = Letter.objects.filter(pk__in=player.copies.exclude(thread=ALL).values("letter"))
    return _letters("received", private.exclude(author=player))


def _stand_ins(player: Player) -> Files:
    found = []
    for row in player.stand_ins.select_related("game").order_by("pk"):
        board = services.board_of(row.game)
        turn, clan = str(turn_name(row.serial)), board.clan_name(row.side)
        found.append({"campaign": board.name, "turn": turn, "for": clan, "as": row.name})
    if found:
        yield "campaigns/stood-in.json", to_json(found)


class CampaignParticipation(Participation):
    """A campaign goes on without a player who is deleted."""

    page: CampaignPage
    lock_order = 3
    folder = "campaigns"
    writers = {Letter: _sent, Copy: _received, StandIn: _stand_ins}

    @cached_property
    def players(self) -> list[Seat]:
        """Every seat that is taken, but for deputies'."""
        board = self.page.board
        return [seat for side in board.seated for seat in people.players_of(self.game, board, side)]

    @cached_property
    def others(self) -> list[Seat]:
        return [seat for seat in self.players if seat.player_id != self.player.pk]

    @cached_property
    def own_sides(self) -> list[int]:
        return [seat.side for seat in self.players if seat.player_id == self.player.pk]

    @property
    def partners(self) -> list[Seat]:
        return [seat for seat in self.others if seat.side in self.own_sides]

    @property
    def name(self) -> str:
        return self.page.board.name

    @property
    def clan_names(self) -> list[str]:
        return [self.page.board.clan_name(side) for side in self.own_sides]

    @property
    def next_organiser(self) -> Seat:
        side = next_organiser(self.page.board, [seat.side for seat in self.others])
        return next(seat for seat in self.others if seat.side == side)

    def view_file(self, viewer: Viewer) -> str:
        return write_campaign(self.game, self.page.view_for(viewer))

    def leave(self) -> None:
        game = self.game
        for side in set(self.sides) - set(self.own_sides):
            services.act(game.pk, side, StandDown())
        for side in self.own_sides:
            game.refresh_from_db()
            # An account may hold two clans, and the going of the first may end the campaign.
            if (board := services.board_of(game)).step == "over":
                Participation(self.page, self.player).anonymise()
            elif side in board.shared:
                services.act(game.pk, side, PartWays(self.player.pk))
            else:
                services.act(game.pk, CLOCK, Depart(side, self.next_organiser.side))
