"""The few moments on which a battle turned (R158), from its open log."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from battles.companion.presenters.story import is_loss, standing
from battles.companion.rules.state import SIDES, Board, enemy
from core.engine.log import Line
from core.text.messages import Message

MOST, LEAST_WORTH = 6, 1
LONG_ODDS = 0.25
# Casualties beyond the mean that make a volley worth telling, and the modifier that should break a unit.
WITHERING, HOPELESS = 2, -3
# A second moment of one kind weighs this much of the first, so that the telling is varied.
AGAIN = 0.6
WEIGHTS = {
    "beaten": 20,
    "killed.general": 14,
    "defects": 12,
    "broken": 10,
    "duel": 9,
    "stratagem": 8,
    "killed": 7,
    "seppuku": 7,
    "holds-back": 7,
    "upset": 6,
    "blunder.general": 6,
    "broke": 5,
    "blunder": 4,
    "volley": 3,
    "stood": 3,
    "destroyed": 2,
    "duel.drawn": 1,
}
FIRST_BLOOD, LEAD = 3, 15


@dataclass(frozen=True)
class TurningPoint:
    turn: int
    message: Message
    kind: str
    weight: float
    lost_by: int | None = None  # For the loss of a unit, if its side can be told.

    @property
    def turns_the_tide(self) -> bool:
        return self.kind == "battle.point.lead"


def turning_points(board: Board, names: Sequence[str], log: Iterable[Line]) -> list[TurningPoint]:
    """The weightiest, in the order that they happened."""
    reader = _Reader(board, names)
    for line in standing(log):
        if line.chapter:
            reader.read(line)
    points, seen, worth = reader.with_the_lead(), Counter[str](), {}
    for place in sorted(range(len(points)), key=lambda place: -points[place].weight):
        worth[place] = points[place].weight * AGAIN ** seen[points[place].kind]
        seen[points[place].kind] += 1
    best = sorted(worth, key=lambda place: -worth[place])[:MOST]
    return [points[place] for place in sorted(best) if worth[place] >= LEAST_WORTH]


class _Reader:
    def __init__(self, board: Board, names: Sequence[str]) -> None:
        self.board, self.names = board, names
        self.points: list[TurningPoint] = []
        self.losses: list[int] = []  # Places among the points.
        # This turn's latest melee and its point, if it was an upset; and the units last hit by closing fire.
        self.melee: dict[str, Any] = {}
        self.upset: int | None = None
        self.closing: set[object] = set()

    def read(self, line: Line) -> None:
        code, facts = line.message.code.removeprefix("battle."), dict[str, Any](line.message.params)
        player = "" if line.side is None else self.names[line.side]

        def add(kind: str, wording: str = "", **more: Any) -> None:
            message = Message(f"battle.point.{wording or kind}", **facts | more, player=player)
            self.points.append(TurningPoint(line.chapter, message, kind, WEIGHTS[kind]))

        if is_loss(line):
            self._lost(line, facts)
            return
        if line.stored_text:
            # A line from the first release has only its words.
            kind = "duel.drawn" if code == "duel.drawn" else line.kind
            if kind in WEIGHTS:
                told = Message("engine.verbatim", text=str(line))
                self.points.append(TurningPoint(line.chapter, told, kind, WEIGHTS[kind]))
            return
        match code.split("."):
            case ["turn"]:
                self.melee, self.upset, self.closing = {}, None, set()
            case ["melee", how]:
                self.melee, self.upset = facts, None
                if how == "won" and facts["chance"] <= LONG_ODDS:
                    self.upset = len(self.points)
                    add("upset", chance=_percent(facts["chance"]))
            case ["volley", *how]:
                (self.closing.add if "closing" in how else self.closing.discard)(facts["target_id"])
                if facts["count"] >= facts["mean"] + WITHERING:
                    add("volley")
            case ["break-test", "holds", *_] if facts["modifier"] <= HOPELESS:
                add("stood")
            case ["blunder", *_]:
                add("blunder.general" if self._general(facts["leader"]) is not None else "blunder")
            case ["duel", "drawn"]:
                add("duel.drawn")
            case ["duel", "won" | "lost" | "both-killed"]:
                add("duel", code)
            case ["killed"] if (side := self._general(facts["leader"])) is not None:
                player = self.names[side]
                add("killed.general")
            case ["killed" | "seppuku" | "defects" | "holds-back" | "broken" | "beaten" | "stratagem"]:
                add(code)
            case ["stratagem", "flank-march"]:
                add("stratagem", "flank-march")

    def _lost(self, line: Line, facts: dict[str, Any]) -> None:
        kind, wording, side = "broke", "ran", line.side
        fought = (*self.melee.get("winners", ()), *self.melee.get("losers", ()))
        weight = WEIGHTS["broke"]
        if line.kind != "break-test":
            kind, wording = "destroyed", "deserted" if line.kind == "deserts" else "destroyed"
            side, weight = self._side_of(facts["unit"]), WEIGHTS[kind]
        elif facts["by"] and facts["cause"] == "shoot":
            wording = "broke.closing" if facts["unit_id"] in self.closing else "broke.volley"
        elif facts["by"] and facts["unit"] not in fought:
            wording = "ran-too"
        elif facts["by"]:
            wording = "broke.melee"
        if wording == "broke.melee" and self.upset is not None:
            # One sentence tells of the upset and of what it led to.
            wording, weight = "broke.upset", weight + WEIGHTS["upset"]
            facts = facts | {"chance": _percent(self.melee["chance"])}
            self.points[self.upset] = replace(self.points[self.upset], weight=0)
            self.upset = None
        self.losses.append(len(self.points))
        self.points.append(
            TurningPoint(line.chapter, Message(f"battle.point.{wording}", **facts), kind, weight, side)
        )

    def with_the_lead(self) -> list[TurningPoint]:
        """Adds who drew first blood, and the last time that the lead in units destroyed changed hands."""
        points, lost = list(self.points), [0, 0]
        leader: int | None = None
        turned: tuple[int, Message] | None = None
        for place in self.losses:
            if (side := points[place].lost_by) is None:
                turned = None
                break
            lost[side] += 1
            ahead, player = enemy(side), self.names[enemy(side)]
            if leader is None:
                points[place] = _with(
                    points[place], Message("battle.point.first-blood", player=player), FIRST_BLOOD
                )
                leader = ahead
            elif leader == side and lost[side] > lost[ahead]:
                turned = place, Message("battle.point.lead", player=player, more=lost[side], less=lost[ahead])
                leader = ahead
        if turned:
            points[turned[0]] = _with(points[turned[0]], turned[1], LEAD)
        return [point for point in points if point.weight]

    def _general(self, leader: object) -> int | None:
        """The side whose general has that name. Two unnamed generals are told apart only by a death."""
        sides = [side for side in SIDES if str(self.board.general(side).leader) == str(leader)]
        return max(sides, key=lambda side: self.board.general(side).dead, default=None)

    def _side_of(self, label: object) -> int | None:
        """A mark names its unit only by a label, which both armies may share."""
        sides = {
            side
            for side in SIDES
            for unit in self.board.units_on(side)
            if unit.destroyed
            for leader in (
                self.board.command(unit.command).leader,
                self.board.command(unit.command).first_leader,
            )
            if str(Message("battle.unit-of", unit=unit.name, leader=leader)) == str(label)
        }
        return sides.pop() if len(sides) == 1 else None


def _with(point: TurningPoint, sentence: Message, weight: int) -> TurningPoint:
    message = Message("battle.point.sentences", all=(point.message, sentence))
    return replace(point, message=message, kind=sentence.code, weight=point.weight + weight)


def _percent(chance: float) -> int:
    return max(1, round(100 * chance))
