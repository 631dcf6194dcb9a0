"""A campaign that a test can set up in any position, and play by clan names."""

import json
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from campaigns.rules.clock import Tick, next_due
from campaigns.rules.elements import Element, in_order
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.gathering import new_campaign
from campaigns.rules.map import japan
from campaigns.rules.orders import GiveOrder
from campaigns.rules.position import Army, Clan, Position, Siege, pair
from campaigns.rules.settings import Settings
from campaigns.rules.state import CLOCK, Order, Secrets
from campaigns.rules.times import Times, next_deadline
from core.engine.dice import GivenDice
from core.engine.game import Refused

CLANS = [house.name for house in japan().houses]
SHIMAZU, MORI, ODA, TAKEDA, IMAGAWA, UESUGI = range(6)
MONDAY = datetime(2030, 3, 4, 12, tzinfo=UTC)
TWELVE = "CV! CV BD BD AX*4 BW M M PS"


def elements(words):
    """In "CV! AX*3 AX+", ! marks the leader's element, + one of Kyoto's, and *3 three alike."""
    found = []
    for word in words.split():
        name, _, count = word.partition("*")
        found += [Element(name.rstrip("!+"), "!" in name, "+" in name)] * int(count or 1)
    return in_order(found)


def army(words, **more):
    """A city, then its elements. Without any it has the usual twelve."""
    city, _, rest = words.partition(" ")
    return Army(city, elements(rest or TWELVE), **more)


def reloaded(state):
    # PostgreSQL keeps no order among keys.
    return CAMPAIGN.load(json.loads(json.dumps(CAMPAIGN.dump(state), sort_keys=True)), CAMPAIGN.format)


@contextmanager
def refused(code, **fields):
    """Expects a refusal with this code, and at least these fields. A bare code is the campaign's own."""
    with pytest.raises(Refused) as raised:
        yield
    assert raised.value.code == (code if "." in code else f"campaign.{code}")
    assert fields.items() <= raised.value.message.params.items()


class Club:
    def __init__(self, state):
        self.state, self.now, self.events, self.dice = state, MONDAY, [], GivenDice()

    @property
    def board(self):
        return self.state.board

    def logged(self, code, side=None):
        """The fields of each event so far that has this code, and this side if one is given."""
        events = [event for event in self.events if side in (None, event.side)]
        return [event.message.params for event in events if event.message.code == f"campaign.{code}"]

    def view(self, seat):
        return CAMPAIGN.view(self.state, seat)

    def may(self, seat, action):
        return action in CAMPAIGN.moves(self.view(seat))

    def do(self, seat, action):
        self.state, events = CAMPAIGN.apply(self.state, seat, action, self.dice, self.now)
        self.events += events
        return events

    def wait(self, **time):
        self.now += timedelta(**time)
        return self.do(CLOCK, Tick())

    def deadline(self):
        self.now = next_due(self.board)
        return self.do(CLOCK, Tick())

    def march(self, **cities):
        """Every player is ready, and those named march."""
        position = self.board.position
        # Those with no army go first, since the turn does not wait for them.
        for seat in sorted(set(position.players) & set(position.in_play), key=position.armies.__contains__):
            self.do(seat, GiveOrder(Order(cities.get(CLANS[seat])), ready=True))


def gathering(times=None, **settings):
    settings["house_rules"] = tuple(settings.get("house_rules", ()))
    return Club(new_campaign("Test", japan(), Settings(**settings), times or Times(), SHIMAZU))


def at_war(given=None, times=None):
    """Players in all six seats, with Shimazu's as organiser, and only the armies that are given."""
    given = given or {}
    seat_of = {name: seat for seat, name in enumerate(CLANS)} | {"neutral": None}
    club = gathering(times, **given.get("settings", {}))
    serial = (given.get("year", 1) - 1) * 8 + given.get("turn", 1)
    out = [seat for seat, name in enumerate(CLANS) if name not in given.get("clans", CLANS)]
    owners = {city: None if seat in out else seat for city, seat in club.board.position.owners.items()}
    owners |= {city: seat_of[name] for name, cities in given.get("cities", {}).items() for city in cities}
    clans, secrets = [], []
    for seat, name in enumerate(CLANS):
        own = {
            part: values[name] for part, values in given.items() if type(values) is dict and name in values
        }
        inside = name in given.get("inside", ())
        clans.append(
            Clan(
                control=own.get("control", "player"),
                army=army(own["armies"], arrived=own.get("arrived", 0), inside=inside)
                if "armies" in own
                else None,
                out=seat in out,
                capital_clock=own.get("clocks"),
                reserve=own.get("reserve", 0),
                honour=own.get("honour", 0),
                lord=seat_of[own.get("lords", "neutral")],
                sworn=int("lords" in own),
                in_revolt=name in given.get("rebels", ()),
            )
        )
        secrets.append(Secrets(ninja=(serial - 1,) * own.get("ninja", 0)))
    alliances = tuple(sorted(pair(seat_of[one], seat_of[other]) for one, other in given.get("allies", ())))
    sieges = tuple(Siege(city, seat_of[by], turns) for city, (by, turns) in given.get("sieges", {}).items())
    board = replace(
        club.board,
        position=Position(owners, tuple(clans), sieges, alliances),
        next_alliances=alliances,
        step="winter" if serial % 8 == 0 else "orders",
        serial=serial,
        due=next_deadline(club.board.times, club.now),
    )
    club.state = replace(club.state, board=board, secrets=tuple(secrets))
    return club
