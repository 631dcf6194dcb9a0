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
from campaigns.rules import battles, computer, gathering, orders, reports, winter
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import japan
from campaigns.rules.seats import TakeClan
from campaigns.rules.settings import LONG_WAR, Settings
from campaigns.rules.state import State, View, view
from campaigns.rules.times import TURNS_A_YEAR, Times
from campaigns.rules.turn import awaited
from core.accounts.models import Player
from core.engine import services as engine
from core.engine.dice import RandomDice
from core.engine.seats import take_seat
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.terms import Terms

SIDES = (2, 3, 0)  # Oda, who organises, Takeda and Shimazu.
LAST_TURN = TURNS_A_YEAR + 3
LEAST_ARMY = 6  # Elements, so that each demo link has something to march with.

Actions = list[tuple[int, object]]


@dataclass(frozen=True)
class Demo:
    players: list[Player]
    campaign: Campaign


@transaction.atomic
def add_demo() -> Demo:
    players = [Player.objects.create(name=f"Demo {japan().houses[side].name}") for side in SIDES]
    for player, army in itertools.product(players, starters().values()):
        ArmyList.create(player, army)
    pregame = engine.start(PREGAME, new_pregame(Terms(), standard_catalogue()), [*players[:2]])
    for side, starter in enumerate(("tokugawa", "takeda")):
        engine.act(PREGAME, pregame.pk, side, BringArmy(starters()[starter], standard_catalogue()))

    start = gathering.new_campaign("The road to Kyoto (demo)", japan(), Settings(LONG_WAR), Times(), SIDES[0])
    # A war that all three have survived so far is found first, then played again into the database.
    seed, actions = next((seed, actions) for seed in itertools.count() if (actions := _rehearse(start, seed)))
    campaign, dice = services.start(start, players[0]), RandomDice(random.Random(seed))
    for side, player in zip(SIDES[1:], players[1:], strict=True):
        take_seat(campaign.game.seats.get(number=side), player)
    for side, action in actions:
        engine.act(CAMPAIGN, campaign.pk, side, action, dice=dice)
    return Demo(players, campaign)


def _rehearse(state: State, seed: int) -> Actions | None:
    dice, rng, now = RandomDice(random.Random(seed)), random.Random(seed), timezone.now()
    opening: Actions = [*((side, TakeClan()) for side in SIDES[1:]), (SIDES[0], gathering.Begin())]
    done: Actions = []
    while state.board.serial < LAST_TURN:
        if opening:
            side, action = opening.pop(0)
        else:
            side = awaited(state.board)[0]
            action = _next_action(view(state, side), rng)
        done.append((side, action))
        state, _ = CAMPAIGN.apply(state, side, action, dice, now)
        if state.board.shogun or not set(SIDES) <= set(state.board.position.in_play):
            return None
    armies = state.board.position.armies
    fit = all(side in armies and len(armies[side].elements) >= LEAST_ARMY for side in SIDES)
    return done if fit else None


def _next_action(seen: View, rng: random.Random) -> object:
    board = seen.board
    match board.step:
        case "muster":
            return gathering.SealMuster(computer.muster(seen, rng))
        case "orders":
            return orders.GiveOrder(*computer.orders(seen, rng), ready=True)
        case "winter":
            return winter.PlanWinter(computer.winter(seen, rng)[0], ready=True)
    if board.spoils:
        return battles.usual_spoils(board.spoils)
    return reports.OfferDice(next(each.number for each in board.open_battles if seen.viewer in each.sides))
