"""Who commands each clan in a battle (R120, R121a)."""

from dataclasses import replace

from battles.companion.rules.game import BATTLE
from battles.companion.rules.marks import SetCasualties
from battles.companion.rules.orders import Blunder
from battles.companion.rules.teams import BringClans
from battles.companion.rules.undo import AnswerUndo, AskToUndo
from core.engine.handing_over import HandOver
from core.engine.lineup import Lineup
from tests.battles.rules.fighting import Fight
from tests.pregame.rules.playing import CATALOGUE, army


def two_a_side():
    """Players 0 and 3 are against 1 and 4."""
    fight = Fight()
    fight.state = BATTLE.reseat(fight.state, [Lineup((0, 3)), Lineup((1, 4))], False)
    return fight.plan()


def hands(fight, side):
    commanders = fight.state.teams[side].commanders
    assert len(commanders) == len(fight.board.clans(side)) + 1
    return {str(clan.leader): commanders[clan.id] for clan in fight.board.clans(side)}


def test_taking_a_clan_is_no_action_to_take_back_and_outlasts_one_that_is():
    fight = two_a_side().begin()
    fight.do(0, SetCasualties(fight.units("A")[0].id, 1))
    fight.do(0, HandOver(fight.id("A"), 3))
    (latest,) = fight.state.undo.stack
    fight.do(0, AskToUndo(latest.number))
    fight.do(1, AnswerUndo(latest.number, True))
    assert (fight.units("A")[0].casualties, hands(fight, 0)) == (0, {"A": 3, "B": 3, "C": 3})
    fight.refuses(0, HandOver(fight.id("X"), 0), "engine.not-your-clan")


def test_a_turncoat_goes_to_whoever_has_least_on_his_new_side():
    fight = two_a_side().begin()
    fight.given(1, bribe="defect")
    fight.do(0, Blunder(fight.id("B")))
    fight.roll("subversion", 6)
    assert (hands(fight, 0), hands(fight, 1)) == ({"A": 0, "C": 3}, {"B": 4, "X": 1, "Y": 4})


def test_with_no_pregame_a_partner_adds_clans_in_place_of_those_dealt():
    fight, own = two_a_side(), army("oda", (2, 1))
    clans = replace(own.clans[0], leader="P"), replace(own.clans[1], leader="")
    bring, points = BringClans(3, replace(own, clans=clans), CATALOGUE), fight.board.sides[0].points
    fight.do(0, bring)
    assert hands(fight, 0) == {"A": 0, "B": 0, "C": 0, "P": 3, "Clan 5": 3}
    assert (len(fight.units("P")), fight.board.sides[0].points) == (2, points + 2 * 40 + 3 * 29)
    ids = [each.id for each in (*fight.board.commands, *fight.board.units)]
    assert len(set(ids)) == len(ids)
    fight.refuses(0, bring, "battle.clan-is-in", leader="P")
    fight.state = replace(fight.state, board=replace(fight.board, mustered_here=False))
    assert BringClans not in BATTLE.moves(BATTLE.view(fight.state, 0))
