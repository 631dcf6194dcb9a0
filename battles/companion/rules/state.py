"""A battle's state: a board that is open to all, and beside it each side's stratagems.

The reveal points: the forces (less stratagems) when both are in; which troops are held back when both
have planned; that a flank march exists when it is first rolled for; and each stratagem when it is played.
One that is never played is never revealed.
"""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from armies.rules.catalogue import SpecialRule
from armies.rules.combat.figures import STANDARD, Figures
from armies.rules.profiles import Profile
from battles.companion.rules.combat_state import Engagement, Fought, OwedTest
from battles.companion.rules.honour_state import Honour, HonourTerms
from battles.companion.rules.queued_state import Clash, Heard
from battles.companion.rules.solo.notes import Notes
from battles.companion.rules.solo.plan import Plan
from core.engine.game import Refused, Viewer
from core.engine.lineup import Team
from core.text.messages import Message
from pregame.rules.scenario import Scenario

SIDES = (0, 1)
# The side with no army and no secrets: the referee's, or on one device the view that both players share.
NEUTRAL = 2

# What a player typed, or the message that stands in for it, such as "The general".
Name = str | Message

Step = Literal["muster", "plans", "ready", "battle", "over"]
Phase = Literal["command", "shooting", "melee"]
Doubles = Literal["draw", "both-die", "again"]
Bound = Literal["no", "from-next-turn", "now"]
DueKind = Literal[
    "maku",
    "delayed",
    "leader-killed",
    "clan-broken",
    "subversion",
    "feigned-flight",
    "ambush",
    "break",
    "elite",
]


@dataclass(frozen=True)
class Terms:
    # Off for honour and heroes alone, beside another set of rules.
    companion: bool = True
    duels: bool = True
    doubles: Doubles = "draw"
    honour: HonourTerms | None = None
    # From the pregame. It never changes, so the digest of a moment leaves it out.
    scenario: Scenario | None = field(default=None, repr=False)
    # From the catalogue. None in a battle that has none, which plays by the standard figures.
    figures: Figures | None = field(default=None, repr=False)
    # The computer's deployment, if it is playing.
    plan: Plan | None = field(default=None, repr=False)
    # A club's words for the special rules that the two armies have.
    rules: tuple[SpecialRule, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Unit:
    id: int  # Unique among both sides' units and commands.
    command: int
    name: str
    # As in the catalogue: "samurai", "hatamoto", "monks", "ashigaru" and so on.
    troops: str
    stamina: int
    horse: bool = False
    profile: Profile | None = None  # None for a unit that was typed in.
    casualties: int = 0
    disordered: bool = False
    shaken: bool = False
    destroyed: bool = False
    death_bound: Bound = "no"
    absent: bool = False
    # R33b: the side that it was destroyed under, once its clan has changed sides.
    lost_by: int | None = None
    has_fired: bool = False
    valiant_spent: bool = False
    out_of_action: bool = False  # A cannon that shoots no more.


@dataclass(frozen=True)
class CommandRoll:
    dice: tuple[int, ...]
    rating: int
    re_rolled: tuple[bool, ...] = (False, False)
    # Rolled on the table. The faces only stand for the outcome, and are never shown.
    told: bool = False

    @property
    def total(self) -> int:
        return sum(self.dice)

    @property
    def blunder(self) -> bool:
        return self.dice.count(6) >= 2

    @property
    def margin(self) -> int:
        return self.rating - self.total

    @property
    def passed(self) -> bool:
        return self.margin >= 0 and not self.blunder


@dataclass(frozen=True)
class Order:
    """What a leader's latest roll was for, and what came of it."""

    unit: int | None  # None for his whole command.
    rally: bool
    moves: int
    failed: bool  # It ends his orders for the turn (R92).
    outcome: Message
    # A failed rally sent a mercenary home, and a re-roll may bring it back.
    deserted: bool = False


@dataclass(frozen=True)
class Command:
    """A clan, or the general with his hatamoto."""

    id: int
    side: int  # The one that it fights for now.
    leader: Name
    rating: int
    general: bool = False
    dead: bool = False
    broken: bool = False
    death_bound: Bound = "no"
    turncoat: bool = False
    # R33b: the side that it broke under, once it has changed sides.
    broke_under: int | None = None
    # Who led it onto the field, if he has a successor.
    first_leader: Name = ""
    absent: bool = False
    delayed: bool = False
    # Where it enters at the start of its side's next turn.
    entering: Name = ""
    # The last turn that it sits out, once its leader holds back.
    idle_until: int | None = None
    # From the general, as last measured for the maku.
    distance: float | None = None
    # These lapse at the end of the turn.
    maku_dice: int = 0
    roll: CommandRoll | None = None
    order: Order | None = None
    has_challenged: bool = False

    @property
    def in_play(self) -> bool:
        return not self.absent and self.idle_until is None


@dataclass(frozen=True)
class Stratagem:
    id: str
    name: str
    # A command's id or a unit's. For one unit of a clan on paper, the clan's id negated.
    troops: int | None = None
    where: Name = ""  # Follows the troops in a sentence: "in Forest 2", "on their left flank".
    piece: Name = ""  # The piece of terrain's name, if a pregame placed it.
    fate: Literal["secret", "played", "lost"] = "secret"
    last_tried: int = 0  # The turn of a flank march's latest roll.
    effect: str = ""  # In a club's words. Empty where it has the standard ones.


@dataclass(frozen=True)
class Side:
    name: str = ""
    faction: str = "other"
    faction_name: str = ""
    points: int | None = None  # Without stratagems.
    in_maku: bool = True
    maku_dice: int = 0
    re_rolls: int = 0
    saves_re_rolls: bool = False
    # What a bribed enemy leader may do, until the check is made.
    bribe: Literal["hold-back", "defect"] | None = None
    heads: tuple[Name, ...] = ()
    seppuku: tuple[Name, ...] = ()  # Its commanders who obeyed that order.
    played: tuple[Stratagem, ...] = ()
    daimyo: bool | None = None  # None for a typed army, or one that an earlier release stored.


@dataclass(frozen=True)
class Due:
    """A roll that the rules call for, and that holds up the turn until it is made."""

    kind: DueKind
    side: int
    command: int
    unit: int | None = None
    test: OwedTest | None = None


@dataclass(frozen=True)
class Count:
    """What the players have counted on the table, towards one of a scenario's goals."""

    side: int
    goal: int
    count: int


@dataclass(frozen=True)
class Result:
    winner: int | None  # None for a draw.
    units_lost: tuple[int, int]
    general_killed: tuple[bool, bool]
    reported_by: int


@dataclass(frozen=True)
class Board:
    terms: Terms = field(default_factory=Terms)
    # One player, or one device, acts for both sides, so nothing waits for consent.
    alone: bool = False
    # Side 1's stratagems are the computer's.
    computer: bool = False
    step: Step = "muster"
    awaited: tuple[int, ...] = SIDES
    sides: tuple[Side, Side] = (Side(), Side())
    commands: tuple[Command, ...] = ()
    units: tuple[Unit, ...] = ()
    pieces: tuple[Name, ...] = ()
    turn: int = 0
    first: int = 0
    active: int = 0
    # It follows from what is done, and forbids nothing.
    phase: Phase = "command"
    # The units that have tried to rally in this turn.
    rallied: tuple[int, ...] = ()
    last_ordered: int | None = None  # The leader who gave this turn's latest order.
    dues: tuple[Due, ...] = ()
    melees: tuple[Engagement, ...] = ()
    # The units that have shot, and fought, in this player's turn: once for each time.
    shot: tuple[int, ...] = ()
    fought: tuple[int, ...] = ()
    last_fight: Fought | None = None
    honour: Honour | None = None
    result: Result | None = None
    # A report that later losses overtook, until there is another or the turn ends.
    lapsed: Result | None = None
    # It has had no pregame, and so has no points limit.
    mustered_here: bool = False
    counts: tuple[Count, ...] = ()
    clashes: tuple[Clash, ...] = ()
    # A scenario's last turn has ended.
    time_up: bool = False
    # The players roll on the table, and give only the outcome (R146).
    own_dice: bool = False
    solo: Notes = field(default_factory=Notes)

    @property
    def figures(self) -> Figures:
        return self.terms.figures or STANDARD

    def command(self, id: int, part: str = "command") -> Command:
        for command in self.commands:
            if command.id == id:
                return command
        raise Refused("battle.no-such-command", part)

    def unit(self, id: int) -> Unit:
        for unit in self.units:
            if unit.id == id:
                return unit
        raise Refused("battle.no-such-unit", "unit")

    def is_command(self, id: int) -> bool:
        return any(command.id == id for command in self.commands)

    def general(self, side: int) -> Command:
        return next(each for each in self.commands if each.general and each.side == side)

    def clans(self, side: int) -> list[Command]:
        return [each for each in self.commands if each.side == side and not each.general]

    def units_of(self, command: Command) -> list[Unit]:
        return [unit for unit in self.units if unit.command == command.id]

    def units_on(self, side: int) -> list[Unit]:
        """A side's units, including those that it lost before their clan changed sides."""
        ids = {each.id for each in self.commands if each.side == side}
        return [u for u in self.units if (u.command in ids if u.lost_by is None else u.lost_by == side)]

    def label(self, unit: Unit) -> Message:
        return Message("battle.unit-of", unit=unit.name, leader=self.command(unit.command).leader)

    def standing(self, side: int) -> list[Unit]:
        return [unit for unit in self.units_on(side) if not (unit.destroyed or unit.absent)]

    def strength(self, command: Command) -> tuple[int, int]:
        """The strength that a command has lost, and what it began with (R39a)."""
        units = self.units_of(command)
        lost = sum(unit.stamina if unit.destroyed else min(unit.casualties, unit.stamina) for unit in units)
        return lost, sum(unit.stamina for unit in units)

    def clans_in_play(self, side: int) -> list[Command]:
        return [clan for clan in self.clans(side) if clan.in_play]

    def with_force(self, side: int, force: "Force") -> "Board":
        board = replace(self, commands=self.commands + force.commands, units=self.units + force.units)
        return board.with_side(side, **vars(force.side)).with_rules(force.rules)

    def with_rules(self, rules: tuple[SpecialRule, ...]) -> "Board":
        """Where two catalogues word one rule differently, the first to come stands."""
        known = {rule.id for rule in self.terms.rules}
        new = (rule for rule in rules if rule.id not in known)
        return replace(self, terms=replace(self.terms, rules=(*self.terms.rules, *new)))

    def with_side(self, side: int, **changes: Any) -> "Board":
        changed = replace(self.sides[side], **changes)
        return replace(self, sides=(self.sides[0], changed) if side else (changed, self.sides[1]))

    def with_commands(self, *changed: Command) -> "Board":
        by_id = {each.id: each for each in changed}
        return replace(self, commands=tuple(by_id.get(each.id, each) for each in self.commands))

    def with_units(self, *changed: Unit) -> "Board":
        by_id = {each.id: each for each in changed}
        return replace(self, units=tuple(by_id.get(each.id, each) for each in self.units))

    def owing(self, *dues: Due) -> "Board":
        return replace(self, dues=(*self.dues, *dues))


@dataclass(frozen=True)
class Force:
    """All that the other side will see of an army."""

    side: Side
    commands: tuple[Command, ...]
    units: tuple[Unit, ...]
    figures: Figures | None = field(default=None, repr=False)  # Its catalogue's, if it is from a list.
    rules: tuple[SpecialRule, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Secrets:
    force: Force | None = None  # Until both are in.
    stratagems: tuple[Stratagem, ...] = ()
    list_id: str = ""
    partners_lists: tuple[str, ...] = ()


@dataclass(frozen=True)
class Undoable:
    """An action that could be taken back."""

    number: int
    # The line of the log that stands for it.
    side: int | None
    message: Message
    # The board before it, less its terms, the units that it left alone, and its commands if none changed.
    board: Board
    unit_ids: tuple[int, ...]


@dataclass(frozen=True)
class Undo:
    stack: tuple[Undoable, ...] = ()
    count: int = 0
    asked_by: int | None = None


@dataclass(frozen=True)
class State:
    board: Board
    secrets: tuple[Secrets, Secrets] = (Secrets(), Secrets())
    undo: Undo = Undo()
    # Apart from the board, so that taking an action back changes nobody's clans.
    teams: tuple[Team, Team] = (Team(), Team())
    # Likewise, so that a tap which was taken back is not made again when it is sent again.
    heard: tuple[Heard, ...] = ()
    # The latest counts from phones: the turn, its side, the unit and its casualties.
    counted: tuple[tuple[int, int, int, int], ...] = ()

    def with_secrets(self, side: int, changed: Secrets) -> "State":
        return replace(self, secrets=(self.secrets[0], changed) if side else (changed, self.secrets[1]))


@dataclass(frozen=True)
class View:
    viewer: Viewer
    board: Board
    secrets: Secrets  # The viewer's own. Those of a spectator, and of the neutral side, are empty.
    undo: Undo
    teams: tuple[Team, Team]


def view(state: State, viewer: Viewer) -> View:
    own = state.secrets[viewer] if viewer is not None and viewer in SIDES else Secrets()
    return View(viewer, state.board, own, state.undo, state.teams)


def enemy(side: int) -> int:
    return 1 - side
