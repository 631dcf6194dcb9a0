"""The computer player. It sees only its own view."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from campaigns.rules.cities import lord_in_waiting
from campaigns.rules.elements import FIGURES, SAMURAI, TYPES, Element, check_purchase, starting_limits
from campaigns.rules.generalship import Appraisal, odds
from campaigns.rules.leaders import halted
from campaigns.rules.ninja import targets
from campaigns.rules.position import pair
from campaigns.rules.rally import WINTER_LEVY
from campaigns.rules.sieges import KYOTO_HOLDS, needed
from campaigns.rules.state import Board, Muster, Order, Preferences, View, WinterPlan
from campaigns.rules.vassals import may_revolt
from campaigns.rules.victory import standing
from core.engine.game import Refused

# The spread, in elements, of the chance that is added to each choice so that it cannot be read.
CAPRICE = 0.4
DARING = 0.2  # The chance that a vassal revolts in a turn that favours it.


def muster(seen: View, rng: random.Random) -> Muster:
    board, side = seen.board, seen.side
    types: list[str] = []
    for limit in starting_limits(board.has_rule("one-skirmisher")):
        for _ in range(limit.least):
            types.append(_recruit((), types, limit.types, rng))
    while len(types) < FIGURES.army_size:
        types.append(_recruit((), types, TYPES, rng))
    leader = rng.choice([type for type in types if type in SAMURAI])
    city = rng.choice([board.capital(side), *board.position.cities_of(side)])
    return Muster(tuple(types), leader, city)


def orders(seen: View, rng: random.Random) -> tuple[Order, Preferences]:
    board, side = seen.board, seen.side
    army, rivals = seen.clan.army, targets(seen)
    ninja = _front_runner(board, rivals) if rivals and rng.random() < 0.4 else None
    if not army:
        return Order(ninja=ninja), Preferences()
    if revolt := may_revolt(board, side) and _revolts(Appraisal(board, side), rng):
        board = replace(board, position=board.position.with_clan(side, in_revolt=True))
    appraisal, free = Appraisal(board, side), not halted(board, side)
    if army.inside:
        return Order(sally=free and _sallies(appraisal, rng), ninja=ninja, revolt=revolt), Preferences()
    city = _best((army.city, *board.map.neighbours[army.city]), appraisal.worth, rng) if free else army.city
    order = Order(
        march=None if city == army.city else city,
        stance="siege" if _stands_siege(appraisal, city, rng) else "battle",
        ninja=ninja,
        revolt=revolt,
    )
    return order, Preferences(crossing="ahead" if _fights_ahead(appraisal, city) else "back")


def winter(seen: View, rng: random.Random) -> tuple[WinterPlan, int]:
    """The computer's winter plan, and how many ninja it buys with what is left."""
    board, side = seen.board, seen.side
    appraisal = Appraisal(board, side)
    safe = board.has_rule("ninja-dies-alone")
    # A ninja is as likely to ruin his own lord as the rival, which suits only a clan that is behind.
    keen = 0.4 if safe else 0.2 if _front_runner(board, board.position.in_play) != side else 0.0
    ninja = int(seen.replacements > 0 and not seen.secrets.ninja and rng.random() < keen)
    bought: list[str] = []
    spare = seen.replacements - ninja
    # The levy would bring as many for nothing.
    wasted = board.has_rule("rally") and appraisal.size + spare <= WINTER_LEVY
    for _ in range(0 if wasted else spare):
        bought.append(_recruit(appraisal.army.elements, bought, TYPES, rng))
    cities = board.position.cities_of(side)
    quarters = _best(cities, appraisal.worth_as_quarters, rng) if cities else None
    return WinterPlan(tuple(bought), quarters), ninja


def accepts_alliance(seen: View, offerer: int) -> bool:
    """The computer takes one ally at a time, and none that it would have to drop."""
    allied = any(seen.viewer in each for each in seen.board.next_alliances)
    return not allied and not _intolerable(seen, offerer)


def allies_to_drop(seen: View) -> list[int]:
    board, side = seen.board, seen.side
    allies = (other for other in board.position.in_play if pair(side, other) in board.next_alliances)
    return [ally for ally in allies if _intolerable(seen, ally)]


def lord_to_seek(seen: View) -> int | None:
    """The computer offers itself to the holder of its capital once it cannot get there in time."""
    board, clan = seen.board, seen.clan
    if clan.capital_clock is None or not clan.army:
        return None
    marches = board.map.marches_from(board.capital(seen.side))[clan.army.city]
    return lord_in_waiting(board, seen.side) if marches > clan.capital_clock else None


def _revolts(appraisal: Appraisal, rng: random.Random) -> bool:
    """It rises to stop its lord or to win itself, and now and then when he is weak or far away."""
    board, side, position = appraisal.board, appraisal.side, appraisal.position
    lord = position.clans[side].lord
    assert lord is not None
    if position.owners[appraisal.capital] != side:
        return False
    theirs = position.clans[lord].army
    strong = not theirs or odds(appraisal.size, len(theirs.elements)) > 0.55
    safe = not theirs or appraisal.from_capital[theirs.city] >= appraisal.turns_left
    urgent = _nearly_shogun(board, lord) or _front_runner(board, position.in_play) == side
    return (strong or safe) and (urgent or rng.random() < DARING)


def _nearly_shogun(board: Board, side: int) -> bool:
    cities, kyoto, _ = standing(board, side)
    return kyoto and cities + 2 >= board.cities_to_win


def _intolerable(seen: View, other: int) -> bool:
    """Whether a clan holds the computer's capital, or is within two cities of becoming Shogun."""
    board = seen.board
    return _nearly_shogun(board, other) or board.position.owners[board.capital(seen.side)] == other


def _best(cities: Iterable[str], worth: Callable[[str], float], rng: random.Random) -> str:
    return max(cities, key=lambda city: worth(city) + rng.gauss(0, CAPRICE))


def _recruit(held: Sequence[Element], bought: list[str], types: Iterable[str], rng: random.Random) -> str:
    """Picks any of these types that the limits allow. They always allow ashigaru."""
    for type in rng.sample(choice := list(types), len(choice)):
        with suppress(Refused):
            check_purchase(held, [*bought, type])
            return type
    raise AssertionError("No element can be bought.")


def _front_runner(board: Board, sides: Iterable[int]) -> int:
    return max(sides, key=lambda side: standing(board, side))


def _sallies(appraisal: Appraisal, rng: random.Random) -> bool:
    board, city = appraisal.board, appraisal.army.city
    siege = board.position.siege_of(city)
    turns = siege.turns if siege else 0
    chance = odds(appraisal.size, appraisal.strongest_at(city))
    if city == board.map.kyoto:
        # To lose here is to go out, which is worse than to lose only the army.
        return chance > (0.35 if turns + 1 >= KYOTO_HOLDS else 0.65)
    # A failed sally costs a third of the army, and the city's fall all of it.
    least = needed(board, board.position, city, turns) or 7
    return chance + (7 - least) / 6 > rng.uniform(0.5, 0.8)


def _stands_siege(appraisal: Appraisal, city: str, rng: random.Random) -> bool:
    """Walls are a trap, unless winter is near or a lost battle would be worse."""
    map = appraisal.board.map
    chance = odds(appraisal.size, appraisal.strongest_at(city, *map.neighbours[city]))
    if city == map.kyoto:
        return chance < (0.8 if appraisal.turns_left < KYOTO_HOLDS else 0.4)
    worth_it = city == appraisal.capital or appraisal.turns_left <= 2
    return worth_it and chance < rng.uniform(0.3, 0.6)


def _fights_ahead(appraisal: Appraisal, city: str) -> bool:
    """The computer stakes the enemy's city before its own, and fights at Kyoto only to win."""
    kyoto = appraisal.board.map.kyoto
    if kyoto in (city, appraisal.army.city):
        return (city == kyoto) == (odds(appraisal.size, appraisal.strongest_at(city)) > 0.6)
    return appraisal.position.owners[city] != appraisal.side
