"""Sample armies, a pregame, and a club of nine with a finished season and a war, made by playing them."""

import itertools
import random
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from armies.models import ArmyList
from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from campaigns import services
from campaigns.demo import posts
from campaigns.demo.rehearsal import A_TURN, Plot, Season, rehearse
from campaigns.models import Campaign
from campaigns.rules import absences, alliances, computer, fealty, gathering, orders, queue, raids, stand_ins
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import japan_for
from campaigns.rules.settings import CLUB_WAR, Settings
from campaigns.rules.state import QueuedOrder, Secrets, State
from campaigns.rules.times import TURNS_A_YEAR, Times
from clubs import meetings, members
from clubs.models import Club, Member, Series
from core.accounts.models import Player
from core.engine import services as engine
from core.engine.models import Rematch
from core.engine.seats import locked_game
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.terms import Terms

MAP = japan_for(8)
SIDE = {house.name: side for side, house in enumerate(MAP.houses)}
ODA, TAKEDA, SHIMAZU, HOJO, MORI = (SIDE[clan] for clan in ("Oda", "Takeda", "Shimazu", "Hojo", "Mori"))
PARTNER = "Takeda II"
# Each member, by their clan, and what there is to see as them.
PARTS = {
    "Oda": "organises, has a vassal, and is the last to give orders",
    "Takeda": "is Oda's ally, shares the clan, and has queued an order",
    "Shimazu": "is in revolt against Mori",
    "Hojo": "is Oda's vassal, and Chosokabe's deputy",
    "Mori": "has a rebel to deal with",
    "Uesugi": "is plotting with Hojo, and stands in for Mori at a raid",
    "Chosokabe": "comes once a month, and is away",
    "Date": "comes once a month",
    PARTNER: "comes once a month",
}
MONTHLY = ("Chosokabe", "Date", PARTNER)
LAST_TURN = TURNS_A_YEAR + 3
LEAST_ARMY = 6  # Elements, so that the first demo link has something to march with.
CLUB_NIGHT, DOORS_OPEN = 1, time(19)  # Tuesday.


@dataclass(frozen=True)
class Demo:
    players: list[Player]  # In the order of PARTS.
    campaign: Campaign


@transaction.atomic
def add_demo() -> Demo:
    people = {name: Player.objects.create(name=f"Demo {name}") for name in PARTS}
    players, now = list(people.values()), timezone.now()
    for player, army in itertools.product(players[:3], starters().values()):
        ArmyList.create(player, army)
    pregame = engine.start(PREGAME, new_pregame(Terms(), standard_catalogue()), [*players[:2]])
    for side, starter in enumerate(("tokugawa", "takeda")):
        engine.act(PREGAME, pregame.pk, side, BringArmy(starters()[starter], standard_catalogue()))

    club = members.found("The Tuesday Samurai (demo)", "UTC", people["Oda"])
    Club.objects.filter(pk=club.pk).update(is_silent=False)
    for name, player in people.items():
        members.join(club, player, comes=Member.Comes.MONTHLY if name in MONTHLY else Member.Comes.ALWAYS)
    club.members.filter(player=people["Takeda"]).update(is_organiser=True)

    first = _gather(club, people, "The first season (demo)", clans=4, years=1)
    _play(first, Plot(TURNS_A_YEAR + 1, now - A_TURN * (LAST_TURN + 2)))
    campaign = _gather(club, people, "The road to Kyoto (demo)", clans=len(SIDE), years=3)
    Rematch.objects.create(
        earlier=first.game, game=campaign.game, asked_by=services.board_of(first.game).organiser
    )
    services.add_partner(campaign.pk, TAKEDA, people[PARTNER])
    _play(campaign, _plot(now))
    _add_meetings(club, now)
    _begin_turn(campaign, people, now)
    campaign = Campaign.objects.get(pk=campaign.pk)
    posts.write_letters(campaign)
    posts.tell_stories(campaign)
    return Demo(players, campaign)


def _gather(club: Club, people: dict[str, Player], name: str, clans: int, years: int) -> Campaign:
    map = japan_for(clans)
    houses = [house.name for house in map.houses]
    state = gathering.new_campaign(name, map, Settings(CLUB_WAR, years), Times(), houses.index("Oda"))
    campaign = services.start(state, people["Oda"], club=club)
    for side, house in enumerate(houses):
        if house != "Oda":
            services.join(campaign, side, people[house])
    return campaign


def _plot(now: datetime) -> Plot:
    """What PARTS and the letters tell of."""

    def is_good(season: Season) -> bool:
        board = season.board
        clans = board.position.clans
        army = clans[ODA].army
        return (
            board.step == "orders"
            and season.had_contingent
            and (clans[HOJO].lord, clans[SHIMAZU].lord, clans[SHIMAZU].in_revolt) == (ODA, MORI, True)
            and board.position.allied(ODA, TAKEDA)
            and clans[TAKEDA].lord is None
            and bool(army and not army.inside and len(army.elements) >= LEAST_ARMY)
        )

    dealings = {
        1: [
            *((ODA, alliances.OfferAlliance(TAKEDA)), (TAKEDA, alliances.OfferAlliance(ODA))),
            *((HOJO, fealty.OfferFealty(ODA)), (ODA, fealty.AcceptFealty(HOJO))),
        ],
        2: [(SHIMAZU, fealty.OfferFealty(MORI)), (MORI, fealty.AcceptFealty(SHIMAZU))],
    }
    return Plot(LAST_TURN, now, dealings, {LAST_TURN - 1: SHIMAZU}, is_good)


def _play(campaign: Campaign, plot: Plot) -> None:
    """A season that fits the plot is found first, and then played again into the database."""
    game = locked_game(campaign.pk)
    board = services.board_of(game)
    season = rehearse(State(board, (Secrets(),) * len(board.map.houses)), plot)
    dice = season.new_dice()
    for side, action, now in season.moves:
        engine.run_action(CAMPAIGN, game, side, action, dice, now)


def _add_meetings(club: Club, now: datetime) -> None:
    tomorrow = now.date() + timedelta(days=1)
    first = tomorrow + timedelta(days=(CLUB_NIGHT - tomorrow.weekday()) % 7)
    meetings.add(club, first, DOORS_OPEN, Series.Repeat.WEEKLY)


def _begin_turn(campaign: Campaign, people: dict[str, Player], now: datetime) -> None:
    """Oda has a raid at the next meeting. The others are ready, so Oda's order moves the turn."""
    for side, other in (ODA, MORI), (MORI, ODA):
        services.act(campaign.pk, side, raids.OfferRaid(other))
    game, rng = locked_game(campaign.pk), random.Random(0)
    for side in set(SIDE.values()) - {ODA}:
        order, preferences = computer.orders(engine.view_of(CAMPAIGN, game, side), rng)
        engine.run_action(CAMPAIGN, game, side, orders.GiveOrder(order, preferences, ready=True))
    [raid] = services.board_of(game).open_raids
    arrangements = {
        MORI: stand_ins.NameStandIn(raid.number, people["Uesugi"].pk, SIDE["Uesugi"]),
        SIDE["Chosokabe"]: absences.GoAway(now.date() + 3 * A_TURN, people["Hojo"].pk, HOJO),
        TAKEDA: queue.QueueOrder(QueuedOrder(LAST_TURN + 1)),
    }
    for side, action in arrangements.items():
        engine.run_action(CAMPAIGN, game, side, action)
