"""Sample armies, a pregame and a campaign, made by playing them."""

import itertools
import random
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from armies.models import ArmyList
from armies.rules.catalogue import standard_catalogue
from armies.starters import starters
from campaigns import services
from campaigns.models import Campaign
from campaigns.rules import computer, gathering, orders, reports, spoils, winter
from campaigns.rules.game import CAMPAIGN, Action, apply
from campaigns.rules.map import japan
from campaigns.rules.seats import TakeClan
from campaigns.rules.settings import LONG_WAR, Settings
from campaigns.rules.state import State, View, view
from campaigns.rules.times import TURNS_A_YEAR, Times
from campaigns.rules.turn import awaited
from core.accounts.models import Player
from core.engine import running
from core.engine.dice import RandomDice
from core.engine.seats import take_seat
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.terms import Terms

SEATS = (2, 3, 0)  # Oda, who organises, Takeda and Shimazu.
LAST_TURN = TURNS_A_YEAR + 3
LEAST_ARMY = 6  # Elements, so that each demo link has something to march with.


@dataclass(frozen=True)
class Demo:
    players: list[Player]
    campaign: Campaign


@transaction.atomic
def add_demo() -> Demo:
    players = [Player.objects.create(name=f"Demo {japan().houses[seat].name}") for seat in SEATS]
    for player, army in itertools.product(players, starters().values()):
        ArmyList.create(player, army)
    pregame = running.start(PREGAME, new_pregame(Terms(), standard_catalogue()), [*players[:2]])
    for seat, starter in enumerate(("tokugawa", "takeda")):
        running.act(PREGAME, pregame.pk, seat, BringArmy(starters()[starter], standard_catalogue()))

    start = gathering.new_campaign("The road to Kyoto (demo)", japan(), Settings(LONG_WAR), Times(), SEATS[0])
    # A war that all three have survived so far is found first, then played again into the database.
    seed, deeds = next((seed, deeds) for seed in itertools.count() if (deeds := _rehearse(start, seed)))
    campaign, dice = services.found(start, players[0]), RandomDice(random.Random(seed))
    for seat, player in zip(SEATS[1:], players[1:], strict=True):
        take_seat(campaign.game.seats.get(number=seat), player)
    for seat, action in deeds:
        running.act(CAMPAIGN, campaign.pk, seat, action, dice=dice)
    return Demo(players, campaign)


def _rehearse(state: State, seed: int) -> list[tuple[int, Action]] | None:
    dice, rng, now = RandomDice(random.Random(seed)), random.Random(seed), timezone.now()
    opening: list[tuple[int, object]] = [
        *((seat, TakeClan()) for seat in SEATS[1:]),
        (SEATS[0], gathering.Begin()),
    ]
    done = []
    while state.board.serial < LAST_TURN:
        if opening:
            seat, deed = opening.pop(0)
        else:
            seat = awaited(state.board)[0]
            deed = _deed(view(state, seat), rng)
        done.append((seat, Action(now, deed)))
        state, _ = apply(state, *done[-1], dice)
        if state.board.shogun or not set(SEATS) <= set(state.board.position.in_play):
            return None
    armies = state.board.position.armies
    fit = all(seat in armies and len(armies[seat].elements) >= LEAST_ARMY for seat in SEATS)
    return done if fit else None


def _deed(seen: View, rng: random.Random) -> object:
    board = seen.board
    match board.step:
        case "muster":
            return gathering.SealMuster(computer.muster(seen, rng))
        case "orders":
            return orders.GiveOrder(*computer.orders(seen, rng), ready=True)
        case "winter":
            return winter.PlanWinter(computer.winter(seen, rng)[0], ready=True)
    if board.spoils:
        return spoils.usual_spoils(board.spoils)
    return reports.OfferDice(next(each.number for each in board.open_battles if seen.viewer in each.sides))
