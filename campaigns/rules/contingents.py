"""Contingents (R106): elements that a neighbouring friend lends for one battle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import Element, check_types, element_list, first_to_lose, in_order, places_of
from campaigns.rules.leaders import set_elements
from campaigns.rules.position import Position
from campaigns.rules.state import Battle, Board, Contingent, Outcome, View
from core.engine.game import Refused

MOST_ELEMENTS = 3
KEPT_AT_HOME = 4  # By the computer, and by a clan that always helps.


@dataclass(frozen=True)
class SendContingent:
    """Takes the place of any that the clan has sent to this battle. With no elements, it recalls them."""

    battle: int
    types: tuple[str, ...]


@dataclass(frozen=True)
class AlwaysHelp:
    """Such a clan sends one as a battle is called, so that none is over before its player has looked."""

    always: bool


def within_reach(board: Board, side: int, enemy: int, city: str) -> list[int]:
    """The friends whose armies stand where they could help a clan against this enemy, in this city."""
    if not board.has_rule("contingents"):
        return []
    position = board.position
    return [
        other
        for other, army in position.armies.items()
        if army.city in board.map.neighbours[city]
        and position.allied(other, side)
        and position.hostile(other, enemy)  # A friend of both stays out of it.
        and not army.inside
        and len(army.elements) > 1
    ]


def waits_to_fight(board: Board, side: int) -> bool:
    """Whether a clan's army stands in line for a later round of this turn's battles (R55)."""
    if any(side in battle.sides for battle in board.battles if not battle.applied):
        return False
    lines = (field.line for field in board.fields if side in field.line)
    return any(board.position.hostile(side, other) for line in lines for other in line)


def sent_by(battle: Battle, side: int) -> Contingent | None:
    return next((each for each in battle.contingents if each.clan == side), None)


def would_help(board: Board, battle: Battle, side: int) -> int | None:
    """The side of a battle to which a clan may send a contingent now, or change the one that it has sent."""
    if battle.is_raid or battle.status != "open":
        return None
    if sent := sent_by(battle, side):
        return sent.helps
    engaged = any(side in (each.sides if each.applied else each.parties) for each in board.battles)
    if engaged or waits_to_fight(board, side):
        return None
    for host in battle.sides:
        if side in within_reach(board, host, battle.enemy_of(host), battle.city):
            return host
    return None


def may_send(seen: View) -> bool:
    return any(would_help(seen.board, battle, seen.side) is not None for battle in seen.board.battles)


def has_friends(seen: View) -> bool:
    board = seen.board
    return board.has_rule("contingents") and not board.shogun and bool(board.position.allies_of(seen.side))


def spare(position: Position, side: int) -> list[Element]:
    """The elements that a clan may send, cheapest first. The leader's stays with the army."""
    army = position.armies[side].elements
    return [army[place] for place in first_to_lose(army) if not army[place].leader]


def usual_contingent(position: Position, side: int) -> tuple[str, ...]:
    elements = spare(position, side)
    count = min(MOST_ELEMENTS, max(0, len(elements) + 1 - KEPT_AT_HOME))
    return tuple(element.type for element in elements[:count])


def own_army(battle: Battle, index: int) -> tuple[Element, ...]:
    """A side's elements without its contingents."""
    lent = sum(len(each.elements) for each in battle.contingents if each.helps == battle.sides[index])
    return battle.armies[index][: len(battle.armies[index]) - lent]


def send_contingent(context: CampaignContext, side: int, action: SendContingent) -> None:
    battle = next((each for each in context.board.battles if each.number == action.battle), None)
    if battle is None or (helps := would_help(context.board, battle, side)) is None:
        raise Refused("campaign.contingent.cannot", ruling="R106")
    elements, before = _picked(context.position, side, action.types), sent_by(battle, side)
    if not elements and not before:
        raise Refused("campaign.contingent.empty")
    if before and before.elements == elements:
        return
    sent = [each for each in battle.contingents if each != before]
    if elements:
        sent.append(Contingent(side, helps, context.army(side).city, elements))
        clan, listed = context.name(helps), element_list(action.types)
        context.log("campaign.contingent.sent", side, clan=clan, city=battle.city, elements=listed)
    else:
        context.log("campaign.contingent.recalled", side, city=battle.city)
    sent.sort(key=lambda each: each.clan)
    armies = tuple(
        sum((each.elements for each in sent if each.helps == host), own_army(battle, index))
        for index, host in enumerate(battle.sides)
    )
    # Dice were offered at other odds.
    context.change_battle(battle, contingents=tuple(sent), armies=armies, dice_offered_by=())


def always_help(context: CampaignContext, side: int, action: AlwaysHelp) -> None:
    if action.always != (side in context.board.always_help):
        context.change(always_help=tuple(sorted(set(context.board.always_help) ^ {side})))
        context.log(
            "campaign.contingent.promised" if action.always else "campaign.contingent.unpromised", side
        )


def send_unasked(context: CampaignContext) -> None:
    """As battles are called, the computer and those who always help send to the most outnumbered friend."""
    if not context.board.has_rule("contingents"):
        return
    for side in context.position.armies:
        board = context.board
        if not board.run_by_computer(side) and side not in board.always_help:
            continue
        leads = {
            battle.number: 2 * len(battle.armies[battle.sides.index(helps)]) - sum(map(len, battle.armies))
            for battle in board.open_battles
            if (helps := would_help(board, battle, side)) is not None
        }
        if leads and (types := usual_contingent(board.position, side)):
            send_contingent(context, side, SendContingent(min(leads, key=leads.__getitem__), types))


def shares(battle: Battle, outcome: Outcome, index: int) -> dict[int, list[Element]]:
    """One side's losses, by the clan that bears them, its own first.

    Each contingent bears its proportion, to the nearest, and of the types that fell as far as it has them.
    """
    army, own, host = battle.armies[index], own_army(battle, index), battle.sides[index]
    fallen, count = Counter(army[place] for place in outcome.lost[index]), len(outcome.lost[index])
    helping = [each for each in battle.contingents if each.helps == host]
    lent = len(army) - len(own)
    theirs = _in_proportion(count, lent, len(army))
    if count < len(army):  # An army is wiped out only with its whole side.
        theirs = max(theirs, count - len(own) + 1)
    borne: dict[int, list[Element]] = {host: []}
    left = theirs
    for each in helping:
        share = _in_proportion(left, len(each.elements), lent)
        borne[each.clan] = _bear(each.elements, share, fallen, Counter(own))
        left, lent = left - share, lent - len(each.elements)
    borne[host] = _bear(own, count - theirs, fallen, Counter())
    return borne


def come_home(context: CampaignContext, battle: Battle) -> Outcome:
    """Gives each contingent its losses and honour. Returns the outcome as it falls on the two armies."""
    outcome = battle.outcome
    assert outcome
    if not battle.contingents:
        return outcome
    borne = shares(battle, outcome, 0) | shares(battle, outcome, 1)
    for each in battle.contingents:
        if lost := borne[each.clan]:
            left = Counter(context.army(each.clan).elements) - Counter(lost)
            set_elements(context, each.clan, left.elements())
            listed = element_list(element.type for element in lost)
            context.log("campaign.contingent.losses", each.clan, elements=listed, city=battle.city)
        if outcome.winner == each.helps:
            context.change_clan(each.clan, honour=context.clan(each.clan).honour + 1)
            context.log("campaign.honour.contingent", each.clan, city=battle.city)
    first, second = (places_of(own_army(battle, n), Counter(borne[battle.sides[n]])) for n in (0, 1))
    return replace(outcome, lost=(first, second))


def _picked(position: Position, side: int, types: Sequence[str]) -> tuple[Element, ...]:
    check_types(types)
    if len(types) > MOST_ELEMENTS:
        raise Refused("campaign.contingent.too-large", ruling="R106", most=MOST_ELEMENTS, has=len(types))
    left, picked = spare(position, side), []
    for type in types:
        if not (element := next((each for each in left if each.type == type), None)):
            raise Refused("campaign.contingent.not-that-many", type, "R106a")
        left.remove(element)
        picked.append(element)
    return in_order(picked)


def _in_proportion(count: int, part: int, whole: int) -> int:
    return (2 * count * part + whole) // (2 * whole)


def _bear(
    elements: Sequence[Element], count: int, fallen: Counter[Element], others: Counter[Element]
) -> list[Element]:
    """Takes so many elements out of `fallen`, first those that the `others` could not have lost."""
    left, borne = [elements[place] for place in first_to_lose(elements)], []
    for _ in range(count):
        element = min(left, key=lambda each: (fallen[each] <= others[each], fallen[each] <= 0))
        left.remove(element)
        fallen[element] -= 1
        borne.append(element)
    return borne
