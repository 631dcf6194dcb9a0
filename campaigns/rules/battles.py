"""Who fights whom (R55), and what a result does (R54, R60).

Battles go in rounds of one to a city. A round's results are applied together once all are in,
so that the order in which they are reported changes nothing.
"""

import itertools
from dataclasses import replace
from datetime import timedelta

from campaigns.rules.cities import hand_over, lift_sieges, put_out, spared
from campaigns.rules.elements import in_words
from campaigns.rules.leaders import lose
from campaigns.rules.referee import Referee
from campaigns.rules.state import Battle, Board, Field, Spoils
from core.text.words import counted, listed


def table_feet(board: Board, battle: Battle) -> int:
    """R52: two feet more from 19 elements, and two more for each further twelve."""
    larger = max(map(len, battle.armies))
    return board.settings.table_feet + 2 * max(0, (larger - 7) // 12)


def falls_by_battle(board: Board, city: str, owner: int) -> bool:
    return not ("strong-capitals" in board.settings.house_rules and board.capital(owner) == city)


def draw_up(referee: Referee, sallying: set[int]) -> None:
    position, fields = referee.position, []
    for city in referee.board.map.neighbours:
        present = [seat for seat in position.armies_in(city) if not referee.army(seat).inside]
        if not any(itertools.starmap(position.hostile, itertools.combinations(present, 2))):
            continue
        claim = {seat: (position.owners[city] != seat, referee.army(seat).arrived) for seat in present}
        first = [seat for seat in present if claim[seat] == min(claim.values())]
        # One roll settles both a tie for priority and the order of those who wait their turn.
        rolling = present if len(first) > 1 else [seat for seat in present if seat not in first]
        by_dice = referee.rank(rolling, f"its place at {city}")
        priority = sorted(
            [*by_dice, *(seat for seat in present if seat not in by_dice)], key=claim.__getitem__
        )
        line = (priority[0], *(seat for seat in by_dice if seat != priority[0]))
        fields.append(
            Field(city, line, tuple(priority), next((seat for seat in present if seat in sallying), None))
        )
    referee.change(fields=tuple(fields))


def open_round(referee: Referee) -> bool:
    """Call the next battle in each contested city, and say whether there is any."""
    position, battles = referee.position, list(referee.board.battles)
    for field in referee.board.fields:
        line = [seat for seat in field.line if position.clans[seat].army]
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
                armies=(referee.army(first).elements, referee.army(second).elements),
                owner=position.owners[field.city],
                sally=field.sallying in meeting,
                due=referee.now + timedelta(days=referee.board.times.battle_days),
            )
        )
        referee.note("battle", first, f"meets {referee.name(second)} in battle at {field.city}.")
    called = len(battles) > len(referee.board.battles)
    referee.change(battles=tuple(battles))
    return called


def apply_round(referee: Referee) -> None:
    fought = [battle for battle in referee.board.battles if not battle.applied]
    referee.change(battles=tuple(replace(battle, applied=True) for battle in referee.board.battles))
    falling: set[int] = set()
    for battle in fought:
        falling |= _count_the_cost(referee, battle)
    decisive = next(
        (each for each in fought if each.city == referee.board.map.kyoto and _loser(each) is not None), None
    )
    if decisive and (beaten := _loser(decisive)) is not None:
        falling.add(beaten)
    if spared(referee, falling):
        decisive = None
    for battle in fought:
        _leave_the_field(referee, battle, decisive=battle is decisive)
    if decisive:
        _win_kyoto(referee, decisive, falling)
    put_out(referee, falling)
    lift_sieges(referee)


def _loser(battle: Battle) -> int | None:
    assert battle.outcome
    return None if battle.outcome.winner is None else battle.enemy_of(battle.outcome.winner)


def _count_the_cost(referee: Referee, battle: Battle) -> set[int]:
    outcome = battle.outcome
    assert outcome
    if outcome.winner is None:
        referee.note("result", None, f"The battle of {battle.city} is a draw.")
    else:
        referee.note(
            "result",
            outcome.winner,
            f"beats {referee.name(battle.enemy_of(outcome.winner))} at {battle.city}.",
        )
    falling: set[int] = set()
    for side, seat in enumerate(battle.sides):
        if lost := outcome.lost[side]:
            referee.note(
                "losses", seat, f"loses {in_words(battle.armies[side][place].type for place in lost)}."
            )
        falling |= lose(referee, seat, lost, outcome.leader_died[side])
    for side, seat in enumerate(battle.sides):
        won = outcome.winner == seat
        deeds = {
            "winning": won,
            "beating a larger army": won and len(battle.armies[side]) < len(battle.armies[1 - side]),
            "killing the enemy leader": outcome.leader_died[1 - side],
        }
        if earned := [deed for deed, done in deeds.items() if done]:
            referee.change_clan(seat, honour=referee.clan(seat).honour + len(earned))
            referee.note(
                "honour", seat, f"gains {len(earned)} honour at {battle.city}, for {listed(earned)}."
            )
    return falling


def _leave_the_field(referee: Referee, battle: Battle, decisive: bool) -> None:
    loser = _loser(battle)
    field = next(field for field in referee.board.fields if field.city == battle.city)
    leaving = loser if loser is not None else field.sallying if battle.sally else battle.sides[1]
    assert leaving is not None
    staying = battle.enemy_of(leaving)
    line = (staying, *(seat for seat in field.line if seat not in battle.sides))
    referee.change(
        fields=tuple(replace(each, line=line) if each is field else each for each in referee.board.fields)
    )
    if decisive:
        return
    if leaving == field.sallying:
        if referee.clan(leaving).army:
            referee.change_army(leaving, inside=True)
            referee.note("back-inside", leaving, f"goes back inside {battle.city}.")
        return
    if loser is not None and battle.owner == loser and falls_by_battle(referee.board, battle.city, loser):
        hand_over(referee, battle.city, staying)
        referee.note("city", staying, f"takes {battle.city}.")
    if referee.clan(leaving).army:
        referee.change(retreating=(*referee.board.retreating, leaving))


def _win_kyoto(referee: Referee, battle: Battle, falling: set[int]) -> None:
    loser = _loser(battle)
    assert loser is not None
    winner = battle.enemy_of(loser)
    if winner in falling:
        return
    army, cities = referee.clan(loser).army, referee.position.cities_of(loser)
    survivors = tuple(element.type for element in army.elements if not element.kyoto) if army else ()
    for city in cities:
        hand_over(referee, city, winner)
    share = len(survivors) // 3
    gains = f"{listed(cities) if cities else 'no city'}, and {counted(share, 'element')}"
    referee.note("city", winner, f"gains {gains} from {referee.name(loser)}.")
    referee.change(spoils=Spoils(winner, survivors, share) if share else None)
