"""Which leaders take the field, and where (R88, R89)."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import SIDES, Clash, Leader
from battles.banzai.rules.rolling import Roller
from battles.banzai.rules.troops import Unit

MOST_WITH_UNITS = 4


@dataclass(frozen=True)
class Post:
    """With neither a hex nor a unit, he sits out."""

    side: int
    leader: Leader
    named_hex: Hex | None = None
    unit: int | None = None


def post_all(clash: Clash, units: Sequence[Unit], roller: Roller) -> tuple[Post, ...]:
    return tuple(post for side in SIDES for post in _post(side, clash.forces[side].leaders, units, roller))


def daimyo_hex(post: Post, taken: Collection[Hex]) -> Hex:
    """R88a: the hex that the D12 named, or the nearest empty one, his own edge first."""
    assert post.named_hex
    return board.nearest(post.side, post.named_hex, (at for at in board.HEXES if at not in taken))


def _post(side: int, leaders: Sequence[Leader], units: Sequence[Unit], roller: Roller) -> list[Post]:
    # R89a: daimyo first, and otherwise as entered.
    waiting = sorted(leaders, key=lambda leader: not leader.daimyo)
    posts = []
    if waiting and waiting[0].daimyo:
        posts.append(Post(side, waiting.pop(0), named_hex=Hex(board.OWN_EDGE[side], roller.roll(12))))
        roller.note(f"{posts[0].leader.name} goes on {posts[0].named_hex}, or the nearest empty hex.")
    for leader in waiting:
        led = [post.unit for post in posts if post.unit is not None]
        if len(led) == MOST_WITH_UNITS:
            unit, fate = None, "sits out: a side fields at most a daimyo and four leaders"
        else:
            unit = _join(side, leader, units, led, roller)
            fate = "has no unit to join, and sits out" if unit is None else f"joins {units[unit].type}"
        posts.append(Post(side, leader, unit=unit))
        roller.note(f"{leader.name} {fate}.")
    return posts


def _join(side: int, leader: Leader, units: Sequence[Unit], led: list[int], roller: Roller) -> int | None:
    joined = Counter(units[number].type for number in led)
    full = [type for type, most in tables.MOST_LEADERS.items() if joined[type] >= most]
    table = tables.JOINS["daimyo" if leader.daimyo else f"{full[0]}_full" if full else "samurai"]
    open_units = {
        type: [n for n, unit in enumerate(units) if (unit.side, unit.type) == (side, type) and n not in led]
        for type in table
        if type not in full
    }
    if not any(open_units.values()):
        return None
    return roller.pick(open_units[roller.pick_until(table, open_units.get)])
