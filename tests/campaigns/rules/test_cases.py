"""Runs the adjudication cases in cases/, whose README gives the format."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from campaigns.rules.alliances import EndAlliance, OfferAlliance
from campaigns.rules.battles import TakeSpoils, table_feet
from campaigns.rules.fealty import AcceptFealty, DropFealty, FreeVassal, KeepVassal, OfferFealty
from campaigns.rules.gathering import Begin, SealMuster
from campaigns.rules.ninja import BuyNinja
from campaigns.rules.orders import GiveOrder
from campaigns.rules.organiser import AwardHonour, CorrectArmy
from campaigns.rules.reports import OfferDice, Report
from campaigns.rules.seats import Leave, ReplacePlayer, TakeClan
from campaigns.rules.settings import HOUSE_RULES
from campaigns.rules.state import Muster, Order, Outcome, Preferences, WinterPlan
from campaigns.rules.turn import awaited
from campaigns.rules.victory import CastBallot
from campaigns.rules.winter import PlanWinter
from core.engine.dice import Die, GivenDice
from core.text.messages import Message
from core.ui.rulings import rulings
from tests.campaigns.rules.invariants import check_state
from tests.campaigns.rules.playing import CLANS, army, at_war, elements, gathering, refused, reloaded

CASES = {
    f"{path.stem}/{name}": case
    for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for name, case in tomllib.loads(path.read_text("utf-8")).items()
}
seat = CLANS.index


class Script(GivenDice):
    """A computer player's whim is no die, and takes none from the script."""

    def roll(self, seat, purpose, sides=6):
        return Die(1, sides) if purpose == Message("campaign.whim") else super().roll(seat, purpose, sides)


def types(words):
    return tuple(element.type for element in elements(words))


def give_orders(club, orders):
    assert club.board.step == "orders"
    for name, order in orders.items():
        order = {"march": order} if isinstance(order, str) else dict(order)
        wishes = {key: order.pop(key) for key in ("crossing", "retreat", "heir") if key in order}
        preferences = Preferences(losses=tuple(order.pop("losses", ())), **wishes)
        target = seat(order.pop("ninja")) if "ninja" in order else None
        club.do(seat(name), GiveOrder(Order(ninja=target, **order), preferences))
    club.deadline()


def fight(club, result):
    (battle,) = [battle for battle in club.board.open_battles if battle.city == result["at"]]
    assert [CLANS[side] for side in battle.sides] == result["sides"]
    assert table_feet(club.board, battle) == result.get("feet", table_feet(club.board, battle))
    if result["winner"] == "dice":
        action = OfferDice(battle.number)
    else:
        lost = []
        for name, fielded in zip(result["sides"], battle.armies, strict=True):
            places = dict(enumerate(fielded))
            for element in elements(result.get("lost", {}).get(name, "")):
                del places[next(place for place in places if places[place] == element)]
            lost.append(tuple(place for place in range(len(fielded)) if place not in places))
        died = tuple(name in result.get("killed", ()) for name in result["sides"])
        winner = None if result["winner"] == "draw" else seat(result["winner"])
        action = Report(battle.number, Outcome(winner, tuple(lost), died))
    for side in map(seat, result.get("by", result["sides"])):
        club.do(side, action)


def plan_winter(club, plans):
    assert club.board.step == "winter"
    for name, plan in plans.items():
        club.do(seat(name), PlanWinter(WinterPlan(types(plan.get("buy", "")), plan.get("quarters"))))


def muster(words):
    mustered = army(words)
    leader = mustered.elements[0].type
    return SealMuster(Muster(tuple(element.type for element in mustered.elements), leader, mustered.city))


ACTIONS = {
    "ally": lambda name: OfferAlliance(seat(name)),
    "break": lambda name: EndAlliance(seat(name)),
    "buy-ninja": BuyNinja,
    "serve": lambda name: OfferFealty(seat(name)),
    "accept": lambda name: AcceptFealty(seat(name)),
    "drop": lambda name: DropFealty(seat(name)),
    "free": lambda name: FreeVassal(seat(name)),
    "keep": lambda name: KeepVassal(seat(name)),
    "spoils": lambda words, city=None: TakeSpoils(types(words), city),
    "vote": lambda name: CastBallot(seat(name)),
    "award": lambda name, points: AwardHonour(seat(name), points, "For the tea."),
    "correct": lambda name, city, words: CorrectArmy(
        seat(name), city, types(words), types(words)[0], "A slip."
    ),
    "join": TakeClan,
    "leave": Leave,
    "replace": lambda name: ReplacePlayer(seat(name)),
    "begin": Begin,
    "muster": muster,
}


def take(club, step):
    if "orders" in step:
        give_orders(club, step["orders"])
    elif "at" in step:
        fight(club, step)
    elif "winter" in step:
        plan_winter(club, step["winter"])
    elif "do" in step:
        name, action, *arguments = step["do"]
        club.do(seat(name), ACTIONS[action](*arguments))
    elif "deadlines" in step:
        for _ in range(step["deadlines"]):
            club.deadline()
    else:
        check(club, step["expect"])


def check(club, expected):
    board, position = club.board, club.board.position
    clans = dict(zip(CLANS, position.clans, strict=True))
    armies = {name: clan.army for name, clan in clans.items() if clan.army}
    whole = {
        "step": board.step,
        "turn": board.serial,
        "out": [name for name, clan in clans.items() if clan.out],
        "vassals": {name: CLANS[clan.lord] for name, clan in clans.items() if clan.lord is not None},
        "rebels": [name for name, clan in clans.items() if clan.in_revolt],
        "inside": [name for name, each in armies.items() if each.inside],
        "no_army": [name for name in expected.get("no_army", ()) if name not in armies],
        "clocks": {
            name: clan.capital_clock for name, clan in clans.items() if clan.capital_clock is not None
        },
        "honour": {name: clan.honour for name, clan in clans.items() if clan.honour},
        "sieges": {siege.city: [CLANS[siege.besieger], siege.turns] for siege in position.sieges},
        "allies": [[CLANS[one], CLANS[other]] for one, other in position.alliances],
        "shogun": [CLANS[each] for each in board.shogun],
        "spirit": [CLANS[each] for each in board.spirit],
        "awaited": [CLANS[each] for each in awaited(board)],
    }
    by_name = {
        "owners": {city: "neutral" if by is None else CLANS[by] for city, by in position.owners.items()},
        "at": {name: each.city for name, each in armies.items()},
        "size": {name: len(each.elements) for name, each in armies.items()},
        "reserve": {name: clan.reserve for name, clan in clans.items()},
        "replacements": {name: club.view(seat(name)).replacements for name in CLANS},
        "control": {name: clan.control for name, clan in clans.items()},
    }
    for part, value in expected.items():
        if part == "armies":
            assert {name: replace(armies[name], arrived=0, inside=False) for name in value} == {
                name: army(words) for name, words in value.items()
            }
        elif part == "log":
            assert all(club.logged(code, seat(name)) for name, code in value.items())
        elif part in by_name:
            assert {name: by_name[part].get(name) for name in value} == value, part
        else:
            assert whole[part] == value, part


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    club = at_war(case["position"]) if "position" in case else gathering(**case.get("settings", {}))
    club.dice = Script(case.get("dice", ()))
    for step in case["play"]:
        if "refused" in step:
            fields = {"troops": Message(f"campaign.{step['of']}")} if "of" in step else {}
            with refused(step["refused"], **fields):
                take(club, step)
        else:
            take(club, step)
        check_state(club.state)
        club.state = reloaded(club.state)
    check(club, case["outcome"])
    assert club.dice.left == [], "Every die is rolled."


def test_every_ruling_and_option_has_a_case():
    numbers = {*range(43, 71), *range(100, 105)}
    published = {number for section in rulings().values() for number in section}
    ours = {number for number in published if int(number[1:].rstrip("abcdef")) in numbers}
    assert {f"R{number}" for number in numbers} <= ours
    # Raids and contingents have test files of their own.
    options = set(HOUSE_RULES) - {"raids", "contingents"}
    assert {rule for case in CASES.values() for rule in case["rules"]} == ours | options
