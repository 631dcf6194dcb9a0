"""A campaign's state: a board that is open to all, and beside it each clan's secrets.

The reveal points: armies and their first cities when the muster ends; marches when the turn
resolves; a stance or a preference when it is acted on; a ninja when he is used; purchases and
quarters when winter ends; and of the ballot, only the totals.

Nothing here grows with the years. Past turns are in the log and the chronicle.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from campaigns.rules.elements import Element
from campaigns.rules.map import Map
from campaigns.rules.nights import Booking, Meeting
from campaigns.rules.position import Clan, March, Pair, Position
from campaigns.rules.settings import HouseRule, Settings
from campaigns.rules.times import Evening, Times
from core.engine.game import Viewer
from core.text.messages import Message

Step = Literal["gathering", "muster", "orders", "battles", "spoils", "winter", "ballot", "over"]
AT_WAR: tuple[Step, ...] = ("orders", "battles", "spoils", "winter")
CLOCK = -1  # The side from which deadlines act.
FIRST_RAID = 101


@dataclass(frozen=True)
class Muster:
    elements: tuple[str, ...]
    leader: str
    city: str


@dataclass(frozen=True)
class Order:
    march: str | None = None
    stance: Literal["battle", "siege"] = "battle"
    sally: bool = False
    ninja: int | None = None  # The clan whose leader he is sent for.
    revolt: bool = False


@dataclass(frozen=True)
class QueuedOrder:
    serial: int  # The turn that it is for.
    march: str | None = None
    stance: Literal["battle", "siege"] = "battle"


@dataclass(frozen=True)
class Preferences:
    """Answers given ahead, which stand from turn to turn."""

    crossing: Literal["ahead", "back"] = "ahead"  # Fight at the city marched on, or the one left.
    retreat: str | None = None
    losses: tuple[str, ...] = ()
    heir: str | None = None


@dataclass(frozen=True)
class WinterPlan:
    bought: tuple[str, ...] = ()
    quarters: str | None = None


@dataclass(frozen=True)
class Secrets:
    muster: Muster | None = None
    order: Order = Order()
    preferences: Preferences = Preferences()
    ninja: tuple[int, ...] = ()  # The turn in which each was bought, earliest first.
    winter: WinterPlan = WinterPlan()
    ballot: int | None = None
    queue: tuple[QueuedOrder, ...] = ()
    dropped: tuple[QueuedOrder, ...] = ()  # Illegal when their turn came. Kept until the player is ready.


@dataclass(frozen=True)
class Outcome:
    """A battle's result (R53). Pairs are in the order of its sides, and losses are places in an army."""

    winner: int | None  # A side, or None for a draw.
    lost: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    leader_died: tuple[bool, bool] = (False, False)


@dataclass(frozen=True)
class Contingent:
    """R106: elements lent for one battle. They stay on their own army's roll."""

    clan: int
    helps: int
    origin: str
    elements: tuple[Element, ...]


@dataclass(frozen=True)
class StandIn:
    """Somebody who fights one battle in a player's place."""

    side: int
    own_clan: int | None = None


@dataclass(frozen=True)
class Battle:
    number: int  # From 1 in each turn. Raids outlast turns, so theirs run on from FIRST_RAID.
    city: str
    sides: tuple[int, int]  # The one with priority comes first.
    armies: tuple[tuple[Element, ...], tuple[Element, ...]]
    owner: int | None
    sally: bool
    due: datetime
    date: datetime | None = None
    date_agreed_by: tuple[int, ...] = ()
    dice_offered_by: tuple[int, ...] = ()
    reports: tuple[Outcome | None, Outcome | None] = (None, None)
    amendments: int = 0  # Of a report that has not been answered.
    # In the organiser's own dispute: each voter, and the side whose report they back, or None for dice.
    votes: tuple[tuple[int, int | None], ...] = ()
    outcome: Outcome | None = None
    by_dice: bool = False
    applied: bool = False
    booking: Booking | None = None
    called: datetime | None = None
    contingents: tuple[Contingent, ...] = ()  # Each of `armies` ends with those that help it, in this order.
    raid_turn: int | None = None  # The turn in which a raid was agreed. Its first side is the raider.
    grace_given: bool = False  # To a raid, which keeps its own time.
    stand_ins: tuple[StandIn, ...] = ()

    @property
    def is_raid(self) -> bool:
        return self.raid_turn is not None

    @property
    def parties(self) -> tuple[int, ...]:
        """Every clan that has troops on the table."""
        return (*self.sides, *(each.clan for each in self.contingents))

    @property
    def involved(self) -> tuple[int, ...]:
        """The clans whose players may not judge it: its parties, and those of its stand-ins."""
        return (*self.parties, *(each.own_clan for each in self.stand_ins if each.own_clan is not None))

    @property
    def status(self) -> Literal["open", "reported", "disputed", "settled"]:
        if self.outcome:
            return "settled"
        return "disputed" if all(self.reports) else "reported" if any(self.reports) else "open"

    @property
    def loser(self) -> int | None:
        """The beaten side of a settled battle, or None after a draw."""
        assert self.outcome
        return None if self.outcome.winner is None else self.enemy_of(self.outcome.winner)

    def wait(self, times: Times) -> timedelta:
        """The time that is allowed for the battle's present stage."""
        days = {"reported": times.report_days, "disputed": times.dispute_days}
        return timedelta(days=days.get(self.status, times.battle_days))

    def enemy_of(self, side: int) -> int:
        return self.sides[1 - self.sides.index(side)]


@dataclass(frozen=True)
class Field:
    """R55: the armies that still stand in a contested city."""

    city: str
    line: tuple[int, ...]  # In the order that they fight.
    priority: tuple[int, ...]
    sallying: int | None = None


@dataclass(frozen=True)
class Spoils:
    winner: int
    survivors: tuple[str, ...]
    count: int
    vassal: int | None = None  # R100: the loser, if it stays in play.
    cities: tuple[str, ...] = ()  # Those of its cities from which the winner takes one.


@dataclass(frozen=True)
class Record:
    """A finished turn: what moved and fought, and the position that it left."""

    serial: int
    position: Position
    marches: tuple[March, ...] = ()
    battles: tuple[Battle, ...] = ()
    raids: tuple[Battle, ...] = ()  # Those settled in this turn, whenever they were agreed.


@dataclass(frozen=True)
class Challenge:
    """Most of the other players want a new organiser, who takes over unless the present one shows up."""

    candidate: int
    due: datetime
    grace_given: bool = False


@dataclass(frozen=True)
class Absence:
    """A clan whose players are away. A deputy runs it, or else the computer."""

    side: int
    until: datetime
    deputy: bool = False
    deputy_clan: int | None = None  # The deputy's own.
    role_with: int | None = None  # Who minds the organiser's role for them.


@dataclass(frozen=True)
class Board:
    name: str
    map: Map
    settings: Settings
    times: Times
    organiser: int
    position: Position
    step: Step = "gathering"
    serial: int = 0  # See times.year_and_turn.
    ready: tuple[int, ...] = ()
    # When this step goes on without those awaited. In "battles" each battle has its own.
    due: datetime | None = None
    grace_given: bool = False
    extended_to: datetime | None = None  # Time that was granted, which new times do not take away.
    wound_back: tuple[datetime, datetime] | None = None  # The server's clock, in this step: from, and to.
    vacant: tuple[int, ...] = ()  # Seats that the computer leaves to a substitute until a deadline passes.
    shared: tuple[int, ...] = ()  # The clans that have two players.
    absences: tuple[Absence, ...] = ()
    paused: tuple[datetime, datetime] | None = None  # Since, and until.
    evening: Evening | None = None
    meetings: tuple[Meeting, ...] = ()  # A copy of the club's next ones.
    offers: tuple[tuple[int, int], ...] = ()  # Of alliance: from, and to.
    next_alliances: tuple[Pair, ...] = ()
    organiser_votes: tuple[tuple[int, int], ...] = ()  # Voter, and candidate.
    challenge: Challenge | None = None
    marches: tuple[March, ...] = ()
    battles: tuple[Battle, ...] = ()
    raids: tuple[Battle, ...] = ()  # Those still open, and those settled in this turn.
    raids_agreed: int = 0
    raid_offers: tuple[tuple[int, int], ...] = ()  # From, and to.
    always_help: tuple[int, ...] = ()  # The clans that send a contingent whenever they can.
    fields: tuple[Field, ...] = ()
    retreating: tuple[int, ...] = ()
    spoils: Spoils | None = None
    # The last two turns, for one action can end two: turn 7, and a winter that leaves one clan.
    records: tuple[Record, ...] = ()
    shogun: tuple[int, ...] = ()
    spirit: tuple[int, ...] = ()
    ballots: tuple[tuple[int, int], ...] = ()  # Candidate, and votes.

    def clan_name(self, side: int) -> str:
        return self.map.houses[side].name

    def capital(self, side: int) -> str:
        return self.map.houses[side].capital

    def when(self, moment: datetime) -> Message:
        """A moment in the club's time zone."""
        local, zone = moment.astimezone(ZoneInfo(self.times.zone)), self.times.zone.replace("_", " ")
        return Message("campaign.time", at=local.isoformat(timespec="minutes"), zone=zone)

    def has_rule(self, rule: HouseRule) -> bool:
        return rule in self.settings.house_rules

    @property
    def cities_to_win(self) -> int:
        return self.settings.cities_to_win or len(self.map.cities) // 2 + 1

    def run_by_computer(self, side: int) -> bool:
        return self.position.clans[side].control == "computer" and side not in self.vacant

    def absence(self, side: int | None) -> Absence | None:
        return next((each for each in self.absences if each.side == side), None)

    @property
    def seated(self) -> list[int]:
        """The sides that have a player, here or away."""
        return sorted({*self.position.players, *(each.side for each in self.absences)})

    @property
    def voters(self) -> list[int]:
        """The sides whose players are here. A clan has one vote, and a deputy does not cast it."""
        return [side for side in self.position.players if not self.absence(side)]

    @property
    def people(self) -> list[int]:
        """The sides for which a person answers: a player, or a substitute who has yet to come."""
        return sorted({*self.position.players, *self.vacant})

    @property
    def deciders(self) -> list[int]:
        """The people who have something to decide in a muster, a turn or a winter."""
        clans = self.position.clans
        in_play = [side for side in self.people if clans[side].in_play]
        return [side for side in in_play if clans[side].army or self.step != "orders"]

    @property
    def majority(self) -> int:
        """How many votes make a player the organiser at once."""
        return len(self.voters) // 2 + 1

    @property
    def last(self) -> Record | None:
        return self.records[-1] if self.records else None

    @property
    def open_battles(self) -> list[Battle]:
        return [battle for battle in self.battles if not battle.outcome]

    @property
    def open_raids(self) -> list[Battle]:
        return [raid for raid in self.raids if not raid.outcome]


@dataclass(frozen=True)
class State:
    board: Board
    secrets: tuple[Secrets, ...]


@dataclass(frozen=True)
class View:
    viewer: Viewer
    board: Board
    secrets: Secrets = Secrets()  # The viewer's own. A spectator's are empty.

    @property
    def side(self) -> int:
        assert self.viewer is not None
        return self.viewer

    @property
    def clan(self) -> Clan:
        return self.board.position.clans[self.side]

    @property
    def is_organiser(self) -> bool:
        return self.viewer == self.board.organiser

    @property
    def replacements(self) -> int:
        return self.clan.reserve - len(self.secrets.ninja)


def view(state: State, viewer: Viewer) -> View:
    """A spectator and the clock have no secrets."""
    if viewer is None or viewer not in range(len(state.secrets)):
        return View(viewer, state.board)
    return View(viewer, state.board, state.secrets[viewer])
