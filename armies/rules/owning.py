"""A list beside the figures that its player owns."""

from collections import Counter
from dataclasses import dataclass

from armies.rules.army import Army, Clan, General
from armies.rules.catalogue import Catalogue
from armies.rules.holdings import COMMANDERS, KINDS, Holdings
from armies.rules.limits import MOST_UNITS
from core.text.messages import Message

# A collection is seldom fielded whole above the last of these.
UNITS_TO_A_LEADER, LIMIT_STEP, LARGEST_SUGGESTED = 6, 50, 2000


def counts_of(force: Army | Clan | General) -> Counter[str]:
    counts = Counter[str]()
    for unit in force.units:
        counts[unit.type] += unit.count
    return counts


@dataclass(frozen=True)
class ToDo:
    """What stands between a list and the table, as phrases such as "4 horsemen"."""

    buy: tuple[Message, ...]
    # Of the figures that are owned.
    paint: tuple[Message, ...]

    @property
    def sentences(self) -> tuple[Message, ...]:
        left = {"army.collection.to-buy": self.buy, "army.collection.to-paint": self.paint}
        said = tuple(Message(code, what=what) for code, what in left.items() if what)
        return said or (Message("army.collection.all-there"),)


def to_do(army: Army, catalogue: Catalogue, holdings: Holdings) -> ToDo:
    """Each figure serves once, and painted ones are fielded first."""
    counts, buy, paint = counts_of(army), Counter[str](), Counter[str]()
    commanders = holdings[COMMANDERS.key]
    paint[COMMANDERS.key] = min(commanders.owned, 1 + len(army.clans)) - commanders.ready
    for key, pool in holdings.pools(catalogue).items():
        buy[key] = max(0, -pool.spare(counts))
        # Figures of a kind that are painted stand in for a type's own that are not.
        painted = holdings[key].ready if key in KINDS else 0
        for type, size in pool.sizes.items():
            line, needed = holdings[type], counts[type] * size
            each = 1 if line.size else size
            bare = min(needed, line.owned * each) - min(needed, line.ready * each)
            stand_ins = min(bare, max(0, painted - (pool.shared - pool.spare(counts)))) // each * each
            paint[type] = (bare - stand_ins) // each
            painted -= stand_ins
        if key in KINDS:
            paint[key] = min(pool.shared, pool.shared - pool.spare(counts)) - holdings[key].ready
    return ToDo(_amounts(buy, catalogue, holdings), _amounts(paint, catalogue, holdings))


def _amounts(counts: Counter[str], catalogue: Catalogue, holdings: Holdings) -> tuple[Message, ...]:
    def amount(key: str, count: int) -> Message:
        if key in KINDS:
            return Message(f"army.figures-of.{KINDS[key].name}", count=count)
        code = "army.figures-of.type" if holdings[key].size else "army.figures-of.whole-units"
        return Message(code, count=count, unit=catalogue.unit[key].name)

    return tuple(amount(key, count) for key, count in counts.items() if count > 0)


def suggested_limit(holdings: Holdings, catalogue: Catalogue) -> int:
    """Returns a round number of points, about what the figures come to in formed units under leaders."""
    stock, counts = holdings.stock(catalogue), Counter[str]()
    for pool in stock.pools:
        # Deals the shared figures round the types in turn. Skirmishers get only what is left over.
        for skirmishing in False, True:
            types = [id for id in pool.sizes if (catalogue.unit[id].type == "Skirmishers") == skirmishing]
            while types := [id for id in types if stock.more(id, counts) and counts.total() < MOST_UNITS]:
                counts[min(types, key=counts.__getitem__)] += 1
    points = catalogue.general_points + sum(catalogue.unit[id].points * count for id, count in counts.items())
    points += -(-counts.total() // UNITS_TO_A_LEADER) * max(catalogue.leader_points.values())
    return min(max(1, round(points / LIMIT_STEP)) * LIMIT_STEP, LARGEST_SUGGESTED)
