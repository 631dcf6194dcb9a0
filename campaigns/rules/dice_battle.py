"""A battle settled without a table (R56)."""

import math
import re

from campaigns.rules.context import CampaignContext
from campaigns.rules.state import Battle, Outcome

LEADER_FALLS = 1


def roll_battle(context: CampaignContext, battle: Battle) -> Outcome:
    left = [list(range(len(army))) for army in battle.armies]
    lost: tuple[list[int], list[int]] = ([], [])
    while True:
        dice = [context.roll(side, f"the battle of {battle.city}") for side in battle.sides]
        totals = [dice[index].face + max(0, len(left[index]) - len(left[1 - index])) // 3 for index in (0, 1)]
        score = ", ".join(
            f"{context.name(side)} {total}" for side, total in zip(battle.sides, totals, strict=True)
        )
        if totals[0] == totals[1]:
            context.note("round", None, f"At {battle.city}: {score}. Nobody gives way.", *dice)
            continue
        index = int(totals[1] < totals[0])
        side, army = battle.sides[index], battle.armies[index]
        exposed = [place for place in left[index] if not army[place].leader] or left[index]
        lot = [context.roll(side, "the element lost", sides=len(exposed))] if len(exposed) > 1 else []
        place = exposed[lot[0].face - 1 if lot else 0]
        left[index].remove(place)
        lost[index].append(place)
        text = f"At {battle.city}: {score}. {context.name(side)} loses 1 {army[place].type}."
        context.note("round", None, text, *dice, *lot)
        broken = len(lost[index]) >= math.ceil(len(army) / 3) and len(lost[index]) > len(lost[1 - index])
        if broken or not left[index]:
            break
    died = not left[index]
    if not died:
        die = context.roll(side, "your leader's escape")
        died = die.face == LEADER_FALLS
        context.note("flight", side, f"is beaten, and its leader {'falls' if died else 'escapes'}.", die)
    losses = (tuple(sorted(lost[0])), tuple(sorted(lost[1])))
    return Outcome(battle.sides[1 - index], losses, (died and index == 0, died and index == 1))


def is_round_of(text: str, city: str, first: str, second: str) -> bool:
    """Stored logs know a round's battle only by these words, and a city may see several in a turn."""
    city, first, second = map(re.escape, (city, first, second))
    return bool(re.match(rf"At {city}: {first} \d+, {second} \d+\. ", text))
