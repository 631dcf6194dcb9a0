"""A battle settled without a table (R56)."""

import math

from campaigns.rules.context import CampaignContext
from campaigns.rules.state import Battle, Outcome
from core.text.messages import Message, Value

LEADER_FALLS = 1


def roll_battle(context: CampaignContext, battle: Battle) -> Outcome:
    """A raid is rolled alike, but nobody asks which elements fell, or what became of the leader."""
    fight = Message("campaign.raid-on" if battle.is_raid else "campaign.battle-of", city=battle.city)
    left = [list(range(len(army))) for army in battle.armies]
    lost: tuple[list[int], list[int]] = ([], [])
    first, second = map(context.name, battle.sides)
    while True:
        dice = [context.roll(side, fight) for side in battle.sides]
        totals = [dice[index].face + max(0, len(left[index]) - len(left[1 - index])) // 3 for index in (0, 1)]
        score: dict[str, Value] = {"city": battle.city, "first": first, "second": second}
        score |= {"first_total": totals[0], "second_total": totals[1]}
        if battle.is_raid:
            context.log("campaign.raid-round.fought", None, *dice, raid=battle.number, **score)
        elif totals[0] == totals[1]:
            context.log("campaign.round.tie", None, *dice, **score)
        if totals[0] == totals[1]:
            continue
        index = int(totals[1] < totals[0])
        side, army = battle.sides[index], battle.armies[index]
        exposed = [place for place in left[index] if not army[place].leader] or left[index]
        purpose = Message("campaign.element-lost")
        lot = [context.roll(side, purpose, len(exposed))] if len(exposed) > 1 and not battle.is_raid else []
        place = exposed[lot[0].face - 1 if lot else 0]
        left[index].remove(place)
        lost[index].append(place)
        if not battle.is_raid:
            loser, type = context.name(side), army[place].type
            context.log("campaign.round.loss", None, *dice, *lot, clan=loser, type=type, **score)
        broken = len(lost[index]) >= math.ceil(len(army) / 3) and len(lost[index]) > len(lost[1 - index])
        if broken or not left[index]:
            break
    if battle.is_raid:
        return Outcome(battle.sides[1 - index])
    died = not left[index]
    if not died:
        die = context.roll(side, Message("campaign.escape"))
        died = die.face == LEADER_FALLS
        context.log("campaign.flight.falls" if died else "campaign.flight.escapes", side, die)
    losses = (tuple(sorted(lost[0])), tuple(sorted(lost[1])))
    return Outcome(battle.sides[1 - index], losses, (died and index == 0, died and index == 1))
