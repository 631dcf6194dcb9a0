"""Who fights whom (R55), and what a result does (R54, R60, R100).

Battles go in rounds of one to a city. A round's results are applied together once all are in,
so that the order in which they are reported changes nothing.
"""

import itertools
from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta

from campaigns.rules import vassals
from campaigns.rules.cities import conquer, hand_over, lift_sieges, put_out, spared, subdue
from campaigns.rules.context import CampaignContext
from campaigns.rules.contingents import come_home
from campaigns.rules.elements import FIGURES, Element, element_list
from campaigns.rules.leaders import lose, set_elements
from campaigns.rules.state import Battle, Board, Field, Spoils
from core.engine.game import Refused
from core.text.messages import Message


@dataclass(frozen=True)
class TakeSpoils:
    """The winner at Kyoto picks a third of the loser's survivors (R60), and from a vassal a city (R100)."""

    types: tuple[str, ...]
    city: str | None = None


def table_feet(board: Board, battle: Battle) -> int:
    """R52: two feet more from 19 elements, and two more for each further twelve."""
    larger = max(map(len, battle.armies))
    return board.settings.table_feet + 2 * max(0, (larger - 7) // 12)


def draw_up(context: CampaignContext, sallying: set[int]) -> None:
    position, fields = context.position, []
    for city in context.board.map.neighbours:
        present = [side for side in position.armies_in(city) if not context.army(side).inside]
        if not any(itertools.starmap(position.hostile, itertools.combinations(present, 2))):
            continue
        claim = {side: (position.owners[city] != side, context.army(side).arrived) for side in present}
        first = [side for side in present if claim[side] == min(claim.values())]
        # One roll settles both a tie for priority and the order of those who wait their turn.
        rolling = present if len(first) > 1 else [side for side in present if side not in first]
        by_dice = context.rank(rolling, Message("campaign.place-at", city=city))
        unrolled = [side for side in present if side not in by_dice]
        priority = tuple(sorted(by_dice + unrolled, key=claim.__getitem__))
        line = (priority[0], *(side for side in by_dice if side != priority[0]))
        sally = next((side for side in present if side in sallying), None)
        fields.append(Field(city, line, priority, sally))
    context.change(fields=tuple(fields))


def open_round(context: CampaignContext) -> bool:
    """Calls the next battle in each contested city, and says whether there is any."""
    position, battles = context.position, list(context.board.battles)
    for field in context.board.fields:
        line = [side for side in field.line if position.clans[side].army]
        pairs = (each for each in itertools.combinations(line, 2) if position.hostile(*each))
        if not (meeting := next(pairs, None)):
            continue
        first, second = sorted(meeting, key=field.priority.index)
        if position.owners[field.city] == second:  # It took the city in an earlier round.
            first, second = second, first
        battles.append(
            Battle(
                number=len(battles) + 1,
                city=field.city,
                sides=(first, second),
                armies=(context.army(first).elements, context.army(second).elements),
                owner=position.owners[field.city],
                sally=field.sallying in meeting,
                due=context.now + timedelta(days=context.board.times.battle_days),
                called=context.now,
            )
        )
        context.log("campaign.battle", first, enemy=context.name(second), city=field.city)
    called = len(battles) > len(context.board.battles)
    context.change(battles=tuple(battles))
    return called


def apply_round(context: CampaignContext) -> None:
    fought = [battle for battle in context.board.battles if not battle.applied]
    context.change(battles=tuple(replace(battle, applied=True) for battle in context.board.battles))
    falling: set[int] = set()
    for battle in fought:
        falling |= _apply_losses_and_honour(context, battle)
    at_kyoto = (battle for battle in fought if battle.city == context.board.map.kyoto)
    decisive = next((battle for battle in at_kyoto if battle.loser is not None), None)
    loser = decisive.loser if decisive else None
    submits = context.board.has_rule("vassals") and loser not in falling
    if loser is not None and not submits:
        falling.add(loser)
    if spared(context, falling) or (decisive and submits and falling & set(decisive.sides)):
        decisive = None
    for battle in fought:
        _leave_the_field(context, battle, decisive=battle is decisive)
    if decisive and submits:
        _subdue_at_kyoto(context, decisive)
    elif decisive:
        _win_kyoto(context, decisive, falling)
    put_out(context, falling)
    lift_sieges(context)


def _apply_losses_and_honour(context: CampaignContext, battle: Battle) -> set[int]:
    outcome = battle.outcome
    assert outcome
    if outcome.winner is None:
        context.log("campaign.result.draw", city=battle.city)
    else:
        enemy = context.name(battle.enemy_of(outcome.winner))
        context.log("campaign.result.win", outcome.winner, enemy=enemy, city=battle.city)
        vassals.defy(context, outcome.winner, battle.loser)
    outcome = come_home(context, battle)
    falling: set[int] = set()
    for index, side in enumerate(battle.sides):
        if lost := outcome.lost[index]:
            elements = element_list(battle.armies[index][place].type for place in lost)
            context.log("campaign.losses", side, elements=elements)
        falling |= lose(context, side, lost, outcome.leader_died[index])
    for index, side in enumerate(battle.sides):
        won = outcome.winner == side
        feats = {
            "campaign.winning": won,
            "campaign.beating-larger": won and len(battle.armies[index]) < len(battle.armies[1 - index]),
            "campaign.killing-leader": outcome.leader_died[1 - index],
        }
        if earned := tuple(Message(feat) for feat, done in feats.items() if done):
            context.change_clan(side, honour=context.clan(side).honour + len(earned))
            context.log("campaign.honour.battle", side, points=len(earned), city=battle.city, feats=earned)
    return falling


def _leave_the_field(context: CampaignContext, battle: Battle, decisive: bool) -> None:
    board, loser = context.board, battle.loser
    field = next(field for field in board.fields if field.city == battle.city)
    leaving = loser if loser is not None else field.sallying if battle.sally else battle.sides[1]
    assert leaving is not None
    staying = battle.enemy_of(leaving)
    line = (staying, *(side for side in field.line if side not in battle.sides))
    context.change(fields=tuple(replace(each, line=line) if each is field else each for each in board.fields))
    if decisive:
        return
    if leaving == field.sallying:
        if context.clan(leaving).army:
            context.change_army(leaving, inside=True)
            context.log("campaign.back-inside", leaving, city=battle.city)
        return
    holds_out = board.has_rule("strong-capitals") and board.capital(leaving) == battle.city
    if loser is not None and battle.owner == loser and not holds_out:
        context.log("campaign.city.taken", staying, city=battle.city)
        conquer(context, battle.city, staying)
    if context.clan(leaving).army:
        context.change(retreating=(*context.board.retreating, leaving))


def _win_kyoto(context: CampaignContext, battle: Battle, falling: set[int]) -> None:
    loser = battle.loser
    assert loser is not None
    winner = battle.enemy_of(loser)
    if winner in falling:
        return
    army, cities = context.clan(loser).army, context.position.cities_of(loser)
    survivors = tuple(element.type for element in army.elements if not element.kyoto) if army else ()
    for city in cities:
        hand_over(context, city, winner)
    share = len(survivors) // 3
    code = "campaign.city.gained" if cities else "campaign.city.none-gained"
    context.log(code, winner, cities=tuple(cities), count=share, enemy=context.name(loser))
    context.change(spoils=Spoils(winner, survivors, share) if share else None)


def _subdue_at_kyoto(context: CampaignContext, battle: Battle) -> None:
    loser, map = battle.loser, context.board.map
    assert loser is not None
    winner, capitals = battle.enemy_of(loser), {house.capital for house in map.houses}
    if context.position.owners[map.kyoto] == loser and context.board.capital(loser) != map.kyoto:
        context.log("campaign.city.taken", winner, city=map.kyoto)
        hand_over(context, map.kyoto, winner)
    subdue(context, loser, winner)
    army, owners = context.clan(loser).army, context.position.owners
    if army:
        context.change_army(loser, inside=False)
        context.change(retreating=(*context.board.retreating, loser))
    left = [element for element in army.elements if not element.kyoto] if army else []
    survivors, share = tuple(element.type for element in left if not element.leader), len(left) // 3
    nearest = map.marches_from(context.board.capital(winner))
    cities = tuple(city for city in nearest if owners[city] == loser and city not in capitals)
    context.change(spoils=Spoils(winner, survivors if share else (), share, loser, cities))


def is_a_choice(spoils: Spoils) -> bool:
    return len(set(spoils.survivors)) > 1 or len(spoils.cities) > 1


def usual_spoils(spoils: Spoils) -> TakeSpoils:
    """The best troops, which are those usually given up last, and the city nearest the winner's capital."""
    troops = sorted(spoils.survivors, key=FIGURES.usual_losses.index)
    return TakeSpoils(tuple(troops[len(troops) - spoils.count :]), next(iter(spoils.cities), None))


def take_spoils(context: CampaignContext, side: int, action: TakeSpoils) -> None:
    spoils = context.board.spoils
    assert spoils
    if extra := Counter(action.types) - Counter(spoils.survivors):
        raise Refused("campaign.not-that-many-left", next(iter(extra)))
    if len(action.types) != spoils.count:
        raise Refused("campaign.wrong-spoils", ruling="R60", count=spoils.count, picked=len(action.types))
    if action.city not in (spoils.cities or (None,)):
        raise Refused("campaign.not-a-city-of-the-spoils", "city", "R100")
    if action.types:
        set_elements(context, side, (*context.army(side).elements, *map(Element, action.types)))
        context.log("campaign.spoils", side, elements=element_list(action.types))
    if spoils.vassal is not None:
        _give_up(context, spoils.vassal, side, action)
    context.change(spoils=None)


def _give_up(context: CampaignContext, vassal: int, winner: int, action: TakeSpoils) -> None:
    if action.types:
        kept = Counter(context.army(vassal).elements) - Counter(map(Element, action.types))
        set_elements(context, vassal, kept.elements())
    if action.city:
        hand_over(context, action.city, winner)
        context.log("campaign.city.ceded", winner, city=action.city, enemy=context.name(vassal))
        lift_sieges(context)
