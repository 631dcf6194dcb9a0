"""A battle settled without a table (R56)."""

import math
import re

from campaigns.rules.referee import Referee
from campaigns.rules.state import Battle, Outcome

LEADER_FALLS = 1


def roll_battle(referee: Referee, battle: Battle) -> Outcome:
    left = [list(range(len(army))) for army in battle.armies]
    lost: tuple[list[int], list[int]] = ([], [])
    while True:
        dice = [referee.roll(seat, f"the battle of {battle.city}") for seat in battle.sides]
        totals = [dice[side].face + max(0, len(left[side]) - len(left[1 - side])) // 3 for side in (0, 1)]
        score = ", ".join(
            f"{referee.name(seat)} {total}" for seat, total in zip(battle.sides, totals, strict=True)
        )
        if totals[0] == totals[1]:
            referee.note("round", None, f"At {battle.city}: {score}. Nobody gives way.", *dice)
            continue
        side = int(totals[1] < totals[0])
        seat, army = battle.sides[side], battle.armies[side]
        exposed = [place for place in left[side] if not army[place].leader] or left[side]
        lot = [referee.roll(seat, "the element lost", sides=len(exposed))] if len(exposed) > 1 else []
        place = exposed[lot[0].face - 1 if lot else 0]
        left[side].remove(place)
        lost[side].append(place)
        text = f"At {battle.city}: {score}. {referee.name(seat)} loses 1 {army[place].type}."
        referee.note("round", None, text, *dice, *lot)
        broken = len(lost[side]) >= math.ceil(len(army) / 3) and len(lost[side]) > len(lost[1 - side])
        if broken or not left[side]:
            break
    died = not left[side]
    if not died:
        die = referee.roll(seat, "your leader's escape")
        died = die.face == LEADER_FALLS
        referee.note("flight", seat, f"is beaten, and its leader {'falls' if died else 'escapes'}.", die)
    losses = (tuple(sorted(lost[0])), tuple(sorted(lost[1])))
    return Outcome(battle.sides[1 - side], losses, (died and side == 0, died and side == 1))


def is_round_of(text: str, city: str, first: str, second: str) -> bool:
    """Stored logs know a round's battle only by these words, and a city may see several in a turn."""
    city, first, second = map(re.escape, (city, first, second))
    return bool(re.match(rf"At {city}: {first} \d+, {second} \d+\. ", text))
