"""Which leaders take the field, and where (R88, R89)."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import SIDES, Clash, Leader
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.troops import Unit

MOST_WITH_UNITS = 4


@dataclass(frozen=True)
class Post:
    """A leader's place. One with neither a hex nor a unit sits out."""

    side: int
    leader: Leader
    named_hex: Hex | None = None
    unit: int | None = None


def post_all(clash: Clash, units: Sequence[Unit], context: TableContext) -> tuple[Post, ...]:
    return tuple(post for side in SIDES for post in _post(side, clash.forces[side].leaders, units, context))


def daimyo_hex(post: Post, taken: Collection[Hex]) -> Hex:
    """A daimyo stands on the hex that the D12 named, or on the nearest empty one (R88a)."""
    assert post.named_hex
    return board.nearest(post.side, post.named_hex, (at for at in board.HEXES if at not in taken))


def _post(side: int, leaders: Sequence[Leader], units: Sequence[Unit], context: TableContext) -> list[Post]:
    # R89a: daimyo first, and otherwise as entered.
    waiting = sorted(leaders, key=lambda leader: not leader.daimyo)
    posts = []
    if waiting and waiting[0].daimyo:
        daimyo, at = waiting.pop(0), Hex(board.OWN_EDGE[side], context.face(12))
        posts.append(Post(side, daimyo, named_hex=at))
        context.log("banzai.leaders.daimyo", leader=daimyo.name, at=at.name)
    for leader in waiting:
        led, unit = [post.unit for post in posts if post.unit is not None], None
        if len(led) == MOST_WITH_UNITS:
            context.log("banzai.leaders.too-many", leader=leader.name)
        elif (unit := _join(side, leader, units, led, context)) is None:
            context.log("banzai.leaders.no-unit", leader=leader.name)
        else:
            context.log("banzai.leaders.joins", leader=leader.name, type=tables.term(units[unit].type))
        posts.append(Post(side, leader, unit=unit))
    return posts


def _join(
    side: int, leader: Leader, units: Sequence[Unit], led: list[int], context: TableContext
) -> int | None:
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
    return context.pick(open_units[context.pick_until(table, open_units.get)])
