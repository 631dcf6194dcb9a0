"""The computer's deployment, as its opponent sees it from their own edge, one turn at a time."""

from collections import Counter
from dataclasses import astuple, dataclass
from string import ascii_uppercase

from armies.rules.army import Unit
from core.text.messages import Message
from pregame.presenters.laying import Gap, whole_inches
from pregame.rules.computer.aims import shoots, temperament_of
from pregame.rules.computer.ranks import Formation, Stand, formations
from pregame.rules.computer.unveiling import Turn, turns
from pregame.rules.shapes import Box
from pregame.rules.state import Board
from pregame.rules.temperament import name_of, nature_of

BANNER = 4  # Its height, in inches.
FIFTHS = ("left", "centre-left", "centre", "centre-right", "right")


@dataclass(frozen=True)
class Block:
    """A unit in the picture, whose y runs down from the computer's edge."""

    arm: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Group:
    letter: str  # The hatamoto have none.
    name: Message | str
    aim: Message
    where: tuple[Message, ...]
    ranks: list[Message]
    blocks: list[Block]
    outline: Block
    banner: tuple[float, float]
    is_new: bool


class EnemyLine:
    def __init__(self, board: Board, side: int, asked: str = "") -> None:
        """`asked` is the number of its turns to show, while the armies deploy."""
        self.board, self.side, self.table = board, side, board.terms.table
        temperament = temperament_of(board, side)
        self.temperament, self.nature = name_of(temperament), nature_of(temperament)
        drawn = self.drawn = formations(board, side)
        self.turns = turns(board, side, drawn)
        self.shown = len(self.turns)
        if board.step == "deployment":
            at_once = sum(turn.after == "nothing" for turn in self.turns)
            self.shown = next((n for n in range(at_once, self.shown + 1) if str(n) == asked), at_once)
        seen = {id for turn in self.turns[: self.shown] for id in turn.units}
        clans = [each for each in drawn if each.clan]
        self.groups = [
            self._group(each, ascii_uppercase[clans.index(each) % 26] if each.clan else "", seen)
            for each in drawn
            if any(stand.unit.id in seen for stand in each.stands)
        ]

    @property
    def next_turn(self) -> Turn | None:
        return self.turns[self.shown] if self.shown < len(self.turns) else None

    @property
    def prompt(self) -> Message:
        """What the player is to deploy now."""
        return Message(f"pregame.line.after.{self.next_turn.after if self.next_turn else 'everything'}")

    @property
    def arms(self) -> list[str]:
        return sorted({block.arm for group in self.groups for block in group.blocks})

    def _group(self, formation: Formation, letter: str, seen: set[int]) -> Group:
        # The player faces it, and so reads each rank from its right.
        ranks = [[stand for stand in reversed(rank) if stand.unit.id in seen] for rank in formation.ranks]
        stands = [stand for rank in ranks for stand in rank]
        latest = self.turns[self.shown - 1].units if self.board.step == "deployment" else ()
        outline = self._outline(stands)
        # On a real table nobody here knows where a piece lies, so a clan that stands on one is not drawn.
        placed = not (formation.piece and not formation.piece.final)
        return Group(
            letter if placed else "",
            formation.clan.leader if formation.clan else Message("pregame.line.hatamoto"),
            self._aim(formation),
            self._where(formation),
            [self._rank(rank, n, len(ranks)) for n, rank in enumerate(ranks) if rank],
            [self._block(stand) for stand in stands if placed],
            outline,
            self._banner(formation, outline),
            any(stand.unit.id in latest for stand in stands),
        )

    def _aim(self, formation: Formation) -> Message:
        if not formation.clan:
            return Message("pregame.line.guard")
        if formation.piece:
            return Message(f"pregame.line.{formation.aim}.piece", piece=formation.piece.label)
        return Message(f"pregame.line.{formation.aim}")

    def _where(self, formation: Formation) -> tuple[Message, ...]:
        across, forward = self.table.width - formation.front[0], formation.front[1]
        if not self.board.terms.real_table:
            left = across <= self.table.width / 2
            aside = Gap("left" if left else "right", whole_inches(across if left else formation.front[0]))
            return aside.words, Gap("far", whole_inches(forward)).words
        if not formation.clan:
            return (Message("pregame.line.by-maku"),)
        if formation.piece and not formation.piece.final:
            return (Message("pregame.line.at-piece", piece=formation.piece.label),)
        behind = whole_inches(self.table.zone_depths[self.side] - forward)
        fifth = FIFTHS[int(len(FIFTHS) * across / self.table.width)]
        return Message(f"pregame.line.{fifth}"), Message(
            f"pregame.line.{'back' if behind else 'front'}", inches=behind
        )

    def _rank(self, rank: list[Stand], place: int, count: int) -> Message:
        names = Counter(stand.unit.name or self.board.catalogue.unit[stand.unit.type].name for stand in rank)
        units = tuple(Message("pregame.line.units", name=name, count=n) for name, n in names.items())
        which = "only" if count == 1 else "behind" if place else "first"
        return Message(f"pregame.line.rank.{which}", units=units)

    def _block(self, stand: Stand) -> Block:
        return self._drawn(stand.box, self._arm(stand.unit))

    def _outline(self, stands: list[Stand]) -> Block:
        left, near, right, far = zip(*(astuple(stand.box) for stand in stands), strict=True)
        return self._drawn(Box(min(left), min(near), max(right), max(far)))

    def _drawn(self, box: Box, arm: str = "") -> Block:
        sizes = self.table.width - box.right, box.near, box.right - box.left, box.far - box.near
        return Block(arm, *(round(inches, 2) for inches in sizes))

    def _banner(self, formation: Formation, outline: Block) -> tuple[float, float]:
        """It hangs before the clan, or over the clan itself where it would hide another."""
        x, y = formation.front
        ahead = Box(x - BANNER / 2, y + 0.1, x + BANNER / 2, y + BANNER).area
        hides = any(ahead.intersects(stand.box.area) for each in self.drawn for stand in each.stands)
        return round(self.table.width - x, 1), round(y - (outline.height + BANNER) / 2 if hides else y, 1)

    def _arm(self, unit: Unit) -> str:
        kind = self.board.catalogue.unit[unit.type].type
        foot = "shot" if shoots(self.board, self.side, unit) else "foot"
        return {"Horse": "horse", "Ordnance": "cannon"}.get(kind, foot)
