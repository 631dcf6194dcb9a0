from dataclasses import replace

import pytest

from battles.companion.rules.cards import Deck
from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.honour.formations import SetOpening
from battles.companion.rules.honour.hooks import waiting_for
from battles.companion.rules.honour.ledger import Award, Judge
from battles.companion.rules.honour.pips import RollPips, SetPips
from battles.companion.rules.honour.terms import SetHonour
from battles.companion.rules.honour_state import HonourTerms, Scores
from battles.companion.rules.result import more_honour
from battles.companion.rules.turns import ChangeTerms, EndTurn
from battles.companion.rules.undo import AskToUndo
from tests.battles.honour.field import AMAKASU, BABA, SHINGEN, Field

RUSE = Award(0, "A fine ruse", 1)


def test_r36_with_no_referee_the_opponent_agrees_to_an_award():
    field = Field().do(0, RUSE)
    assert (field.honour, waiting_for(field.board)) == ((0, 0), (1,))
    field.refuses(0, Judge(1, True), "battle.not-now")
    field.refuses(2, RUSE, "battle.not-now")
    assert field.after(1, Judge(1, False)).honour.claims == ()
    assert field.after(1, Judge(1, False)).honour.ledger == ()
    field.do(1, Judge(1, True))
    assert (field.honour, waiting_for(field.board), more_honour(field.board)) == ((1, 0), (), 0)


def test_r36_a_gift_or_a_confession_needs_no_consent_and_an_accusation_does():
    field = (
        Field().do(1, RUSE).do(1, Award(1, "Ran", -2)).do(1, Award(0, "Hid", -1)).do(1, Award(1, "Stood", 1))
    )
    assert field.honour == (1, -2)
    field.do(0, RUSE).refuses(1, Judge(3, True), "honour.not-your-claim")


def test_r36_a_referee_alone_judges():
    field = Field(referee=True).do(1, RUSE)
    assert (field.honour, waiting_for(field.board)) == ((0, 0), (2,))
    field.refuses(1, Judge(1, True), "battle.not-now")
    field.refuses(2, RollPips(), "battle.not-now")
    assert field.do(2, Judge(1, True)).do(2, Award(1, "Long odds", 3)).honour == (1, 3)


def test_r36_alone_an_award_stands_at_once_and_can_be_taken_back():
    field = Field(alone=True).do(2, RUSE)
    assert field.honour == (1, 0)
    assert field.do(2, AskToUndo(2)).honour == (0, 0)


@pytest.mark.parametrize(
    ("award", "code"),
    [
        (Award(2, "x", 1), "honour.no-such-side"),
        (Award(0, " ", 1), "honour.no-deed"),
        (Award(0, "x", 0), "honour.points-range"),
    ],
)
def test_a_senseless_award_is_refused(award, code):
    Field().refuses(0, award, code)


def test_r36a_a_killing_is_put_forward_by_itself_and_holds_up_nothing():
    field = Field(award=2).do(0, LeaderKilled(AMAKASU)).do(0, EndTurn())
    assert field.honour == (0, 0)
    assert field.do(1, Judge(1, True)).honour == (2, 0)


def test_r36b_pips_are_rolled_once_a_turn_spent_and_lapse():
    field = Field().pips(2, 5)
    assert (field.leader(SHINGEN).pips, field.leader().pips, field.leader(AMAKASU).pips) == (2, 5, 0)
    field.refuses(0, RollPips(), "battle.not-now")
    field.refuses(0, SetPips(BABA, -1), "honour.pips-range")
    field.refuses(0, SetPips(AMAKASU, 1), "battle.not-his-turn")
    assert field.do(0, SetPips(BABA, 3)).leader().pips == 3
    assert field.pass_turns().leader().pips == 0


@pytest.mark.parametrize(
    ("die", "pips"),
    [
        ("d4", [1, 2, 3, 4]),
        ("d6", [1, 2, 3, 4, 5, 6]),
        ("average", [2, 3, 3, 4, 4, 5]),
        ("d6+1", [2, 3, 4, 5, 6, 7]),
    ],
)
def test_each_pip_die(die, pips):
    field = Field().do(0, SetOpening(BABA, "hold", die=die))
    faces = range(1, len(pips) + 1)
    assert [field.after(0, RollPips(), 1, face).honour.leader(BABA).pips for face in faces] == pips
    assert field.pips(1, 1).events[-1].dice[0].sides == len(pips)
    assert Field(pip_die=die).leader().die == die


def test_terms_are_checked_and_fixed_once_the_battle_begins():
    field, terms = Field(begun=False), HonourTerms()
    field.refuses(0, SetHonour(None), "honour.must-stay-on")
    field.refuses(0, SetHonour(replace(terms, scores=Scores(hero_fails=9))), "honour.scores-overlap")
    field.refuses(
        0, SetHonour(replace(terms, scores=Scores(signal_step=0))), "honour.number-range", least=1, most=99
    )
    field.refuses(0, SetHonour(replace(terms, deck=Deck("Empty", ()))), "honour.deck-size")
    Field().refuses(0, SetHonour(terms), "battle.not-now")


def test_r36a_the_players_cannot_take_back_a_referees_word():
    field = Field(referee=True).do(0, Award(0, "A ruse", 1))
    assert field.state.undo.stack
    field.do(2, Judge(field.board.honour.claims[0].number, False))
    field.refuses(0, AskToUndo(field.state.undo.count), "battle.not-now")


def test_a_change_of_terms_cannot_bring_in_an_unchecked_deck():
    field = Field(begun=False)
    terms = replace(field.board.terms, honour=HonourTerms(deck=Deck("Empty", ())))
    field.refuses(0, ChangeTerms(terms), "honour.deck-size")
