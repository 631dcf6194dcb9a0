"""A club with a campaign in the database."""

import itertools

from django.test import Client

from campaigns import services
from campaigns.models import Campaign
from campaigns.rules import clock, gathering
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import japan
from campaigns.rules.orders import GiveOrder
from campaigns.rules.settings import Settings
from campaigns.rules.state import CLOCK, Order
from campaigns.rules.times import Times
from core.engine.services import view_of
from tests.conftest import guest_client
from tests.pregame.table_talk import errors_in

SHIMAZU, MORI, ODA, TAKEDA, IMAGAWA, UESUGI = range(6)
NONCES = itertools.count()
NAMES = ["Aiko", "Ben", "Chen", "Dara", "Emil", "Fumi"]


class Club:
    """The first of the seats is the organiser's. `clients` has a signed-in browser for each."""

    def __init__(self, seats=(ODA, MORI, TAKEDA), map=None, times=None, **settings):
        self.clients = {seat: guest_client(NAMES[n % len(NAMES)]) for n, seat in enumerate(seats)}
        self.organiser = seats[0]
        settings = Settings(**{"unplayed": "neutral"} | settings)
        state = gathering.new_campaign(
            "The road to Kyoto", map or japan(), settings, times or Times(), seats[0]
        )
        campaign = services.start(state, self.clients[seats[0]].player)
        for seat in seats[1:]:
            services.join(campaign, seat, self.clients[seat].player)
        self.id, self.spectator = campaign.pk, Client()
        self.url = f"/campaigns/{self.id}/"
        self.watch = f"/watch/campaigns/{campaign.game.spectator_key}/"

    @property
    def campaign(self):
        return Campaign.objects.select_related("game").get(pk=self.id)

    def seen(self, viewer=None):
        return view_of(CAMPAIGN, self.campaign.game, viewer)

    @property
    def board(self):
        return self.seen().board

    def do(self, seat, action, **options):
        services.act(self.id, seat, action, **options)

    def begin(self, cities=None):
        """On to the first turn, each army in its capital unless `cities` names another for its seat."""
        self.do(self.organiser, gathering.Begin())
        for seat in self.clients:
            usual = gathering.usual_muster(self.board, seat)
            city = (cities or {}).get(seat, usual.city)
            self.do(seat, gathering.SealMuster(type(usual)(usual.elements, usual.leader, city)))
        return self

    def march(self, cities=None):
        """One turn, in which each player marches as `cities` says, or holds."""
        position = self.board.position
        # Those with no army go first, since the turn does not wait for them.
        for seat in sorted(
            (s for s in self.clients if s in position.in_play), key=position.armies.__contains__
        ):
            self.do(seat, GiveOrder(Order((cities or {}).get(seat)), ready=True))

    def filled_in(self, move, **fields):
        return {"move": move, "moment": CAMPAIGN.moment(self.seen()), "nonce": next(NONCES)} | fields

    def post(self, seat, move, page="", **fields):
        """A move from one of the campaign's pages, as a plain post."""
        return self.clients[seat].post(self.url + page, self.filled_in(move, **fields))

    def play(self, seat, move, page="", **fields):
        response = self.post(seat, move, page, **fields)
        assert response.status_code == 302, (move, errors_in(response))

    def pass_deadline(self):
        self.do(CLOCK, clock.Tick(), now=clock.next_due(self.board))
