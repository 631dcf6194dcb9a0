"""Small catalogues of a club's own making, and every army that can be built from one by brute force."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, combinations_with_replacement

from armies.rules.army import Army, Clan, General, Unit
from armies.rules.catalogue import Catalogue
from armies.rules.points import points_each, total_points
from armies.rules.restrictions import judge
from armies.rules.stock import Pool, Stock
from tests.armies.building import CATALOGUE

FACTIONS = ["club-house", "club-league"]
TYPES = [
    "hatamoto-foot",
    "hatamoto-mounted",
    "mounted-samurai",
    "ashigaru-teppo",
    "peasants",
    "peasants-teppo",
]
OPTIONS = ["first-fire", "club-a", "club-b"]


def small_case(dice):
    """Returns a list that adding may make legal, its catalogue, and perhaps a collection."""

    def some_factions():
        return dice.choice([None, None, None, FACTIONS, FACTIONS[:1], FACTIONS[1:]])

    units = [
        CATALOGUE.unit[id].model_dump()
        | {"points": dice.choice([0, 7, 9, 12, 13]), "factions": some_factions()}
        for id in TYPES
    ]
    options = [
        {
            "id": id,
            "name": id,
            "points": dice.choice([0, 1, 3, 4]),
            "units": dice.choice([["mounted-samurai"], dice.sample(TYPES, 2)]),
            "factions": some_factions(),
            "horse_need": dice.choice([None, *OPTIONS]),
            "compulsory": dice.random() < 0.2,
        }
        for id in OPTIONS
    ]
    ratings = dice.sample([6, 9], dice.randint(1, 2))
    catalogue = Catalogue.model_validate(
        CATALOGUE.model_dump()
        | {
            "factions": [{"id": id, "name": id, "daimyo": id == "club-house"} for id in FACTIONS],
            "units": units,
            "options": options,
            "stratagems": [{"id": "club-rain", "name": "Rain", "points": 3, "effect": ""}],
            "leaders": [{"rating": rating, "points": dice.choice([0, 2, 5, 11])} for rating in ratings],
            "caps": [
                {"code": "cap", "unit": each["id"], "most": dice.randint(1, 2)}
                for each in units
                if not each["points"] or dice.random() < 0.2
            ],
            "minimums": [
                {"code": "least", "unit": id, "least": dice.randint(1, 2), "faction": "club-league"}
                for id in dice.sample(TYPES[3:], dice.randint(0, 2))
            ],
        }
    )
    faction = catalogue.faction[dice.choice(FACTIONS)]
    takes = [each.id for each in catalogue.options if each.open_to("mounted-samurai", faction.id)]
    lines = [
        Unit(1, "hatamoto-foot"),
        Unit(2, "mounted-samurai", 1, tuple(dice.sample(takes, min(len(takes), dice.randint(0, 1))))),
        Unit(3, "ashigaru-teppo", dice.randint(1, 2)),
    ]
    lines = [each for each in lines if catalogue.unit[each.type].open_to(faction) and dice.random() < 0.5]
    clans = Clan(4, "", ratings[0], tuple(each for each in lines if each.id > 1)), Clan(5, "", ratings[0])
    army = Army(
        "Small",
        faction.id,
        None,
        General(units=tuple(each for each in lines if each.id == 1)),
        clans[: dice.choice([0, 1, 1, 2])],
        ("club-rain",) * dice.randint(0, 1),
        house_rules=tuple(rule for rule in ("first-fire-optional", "peasants-either") if dice.random() < 0.4),
    )
    limit = total_points(army, catalogue) + dice.randint(1, 32)
    return replace(army, limit=limit), catalogue, _stock(dice) if dice.random() < 0.6 else None


def _stock(dice):
    types, cut = dice.sample(TYPES, len(TYPES)), dice.randint(1, 3)
    return Stock(
        tuple(
            Pool(
                dice.randint(0, 7),
                {id: dice.randint(1, 3) for id in ids},
                {id: dice.choice([0, 0, 1, 4]) for id in ids},
            )
            for ids in (types[:cut], types[cut:5], types[5:])
        )
    )


def make_up(army):
    """An army, without regard to which clan a unit stands in."""
    units = Counter((line.type, frozenset(line.options)) for line in army.units for _ in range(line.count))
    return frozenset(units.items()), tuple(sorted(clan.rating for clan in army.clans))


def types(army):
    return Counter(line.type for line in army.units for _ in range(line.count))


def has_figures(army, before, owned):
    """What the list had stays, owned or not, but nothing new takes a figure that is not there."""
    return all(
        pool.spare(types(army)) >= min(0, pool.spare(types(before)))
        for pool in (owned.pools if owned else ())
    )


def is_padded(army, before):
    """Whether a new clan is one more than clans of five need, or leaves some clan under three."""
    sizes = [clan.unit_count for clan in before.clans]
    added, new = len(army.clans) - len(sizes), sum(clan.unit_count for clan in army.clans) - sum(sizes)
    if not added or len(army.clans) == 1:
        return False
    small = any(clan.unit_count < 3 for clan in army.clans)
    return small or new <= sum(max(0, 5 - size) for size in sizes) + 5 * (added - 1)


def every_legal_army(army, catalogue, owned):
    """Tries every outfit of the old units, bag of new ones and set of leaders. `judge` decides."""
    left = army.limit - total_points(army, catalogue)
    guard = {entry.id for entry in catalogue.units if entry.troops == "hatamoto"}
    old = [replace(line, count=1) for line in army.units for _ in range(line.count)]
    new = [each for entry in catalogue.units for each in _outfits(Unit(0, entry.id), army, catalogue)]

    def price(line):
        return points_each(line, army, catalogue)

    def equipped(lines, left):
        if not lines:
            yield (), left
            return
        for line in _outfits(lines[0], army, catalogue):
            if (after := left - price(line) + price(lines[0])) >= 0:
                yield from (((line, *rest), end) for rest, end in equipped(lines[1:], after))

    def bags(first, bag, left):
        yield bag, left
        for place, line in enumerate(new[first:], first):
            second_guard = line.type in guard and any(each.type in guard for each in bag)
            # Free units are capped at two.
            third_free = not catalogue.unit[line.type].points and [e.type for e in bag].count(line.type) == 2
            if price(line) <= left and not second_guard and not third_free:
                yield from bags(place, (*bag, line), left - price(line))

    for kept, after in equipped(old, left):
        for bag, rest in bags(0, (), after):
            guards = tuple(line for line in (*kept, *bag) if line.type in guard)
            for count in range(len(bag) + 1):
                for leaders in combinations_with_replacement(catalogue.leaders, count):
                    if sum(leader.points for leader in leaders) > rest:
                        continue
                    ratings = [each.rating for each in (*army.clans, *leaders)]
                    clans = [[line for line in kept if line.type not in guard], *([] for _ in ratings[1:])]
                    for line in bag:
                        if line.type not in guard:
                            min(clans, key=len).append(line)
                    built = (Clan(n + 1, "", each, tuple(clans[n])) for n, each in enumerate(ratings))
                    made = replace(army, general=General(units=guards), clans=tuple(built))
                    if owned and (not has_figures(made, army, owned) or is_padded(made, army)):
                        continue
                    if judge(made, catalogue).legal:
                        yield made


def _outfits(line, army, catalogue):
    """A compulsory option is listed only where another needs it."""
    open = [each for each in catalogue.options if each.open_to(line.type, army.faction)]
    freed = "first-fire" if "first-fire-optional" in army.house_rules else None
    for count in range(len(open) + 1):
        for more in combinations([each for each in open if each.id not in line.options], count):
            wanted = {*line.options, *(each.id for each in more if not each.compulsory or each.id == freed)}
            for _ in OPTIONS if catalogue.unit[line.type].type == "Horse" else ():
                wanted |= {catalogue.option[id].horse_need for id in wanted} - {None}
            if wanted == {*line.options, *(each.id for each in more)}:
                yield replace(line, options=(*line.options, *(each.id for each in more)))
