"""Raids and contingents in the soak: what unruly players try, and what must hold."""

from collections import Counter

from campaigns.rules import contingents, raids
from campaigns.rules.clock import next_tick
from campaigns.rules.elements import TYPES

ACTIONS = (
    raids.OfferRaid,
    raids.DeclineRaid,
    raids.CallOffRaid,
    contingents.SendContingent,
    contingents.AlwaysHelp,
)


USUAL = (contingents.SendContingent,)  # The chance to send one is rare.


def any_action(kind, seen, rng):
    board, side = seen.board, seen.side
    if kind is contingents.AlwaysHelp:
        return kind(rng.random() < 0.7)
    if kind is contingents.SendContingent:
        battles = [each for each in board.battles if contingents.would_help(board, each, side) is not None]
        types = [*(element.type for element in seen.clan.army.elements), rng.choice(TYPES)]
        return kind(rng.choice(battles).number, tuple(rng.sample(types, min(len(types), rng.randint(0, 4)))))
    if kind is raids.CallOffRaid:
        return kind(rng.choice(board.raids).number)
    asking = [one for one, other in board.raid_offers if other == side]
    return kind(rng.choice([*asking, *asking, rng.randrange(len(board.position.clans))]))


def check_raids(board):
    in_play = set(board.position.in_play)
    assert not board.shogun or not (board.raids or board.raid_offers)
    assert len({raid.number for raid in board.raids}) == len(board.raids)
    assert len(dict(board.raid_offers)) == len(board.raid_offers)
    assert all(set(offer) <= in_play for offer in board.raid_offers)
    for raid in board.raids:
        assert not raid.applied and not raid.contingents
        assert not raid.outcome or not any(raid.outcome.lost + raid.outcome.leader_died)
    for raid in board.open_raids:
        assert set(raid.sides) <= in_play
        assert board.paused or next_tick(board) <= raid.due
    assert sum(clan.raids_won - clan.raids_lost for clan in board.position.clans) == 0


def check_contingents(board):
    at_table = [side for battle in board.battles if not battle.applied for side in battle.parties]
    assert len(set(at_table)) == len(at_table)
    for battle in board.battles:
        for each in battle.contingents:
            assert 1 <= len(each.elements) <= contingents.MOST_ELEMENTS
            assert each.origin in board.map.neighbours[battle.city]
            assert not any(element.leader for element in each.elements)
            if not battle.applied:
                assert Counter(each.elements) <= Counter(board.position.armies[each.clan].elements)
        for index, side in enumerate(battle.sides):
            if not battle.applied:
                assert contingents.own_army(battle, index) == board.position.armies[side].elements
            if battle.outcome:
                borne = contingents.shares(battle, battle.outcome, index)
                assert sum(map(len, borne.values())) == len(battle.outcome.lost[index])
