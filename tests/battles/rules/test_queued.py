"""Marks and turns that phones send late (R148, R149)."""

from dataclasses import replace
from itertools import pairwise, permutations

import pytest

from battles.companion.rules.marks import SetCasualties
from battles.companion.rules.queued import CatchUp, QueuedMark, QueuedTurn, SettleClash
from battles.companion.rules.state import Due
from battles.companion.rules.undo import AnswerUndo, AskToUndo
from tests.battles.rules.fighting import Fight


@pytest.fixture
def fight():
    return Fight().begin()


def unit(fight):
    return fight.units("A")[0]


def counted(fight, side, *figures, first=1):
    """A phone's taps that took the unit's casualties through these figures."""
    steps = enumerate(pairwise(figures), first)
    return CatchUp(f"d{side}", 1, 0, tuple(QueuedMark(n, unit(fight).id, "casualties", *s) for n, s in steps))


def take_back(fight):
    number = fight.state.undo.stack[-1].number
    fight.do(0, AskToUndo(number)).do(1, AnswerUndo(number, True))


def test_marks_are_made_in_order_and_shaken_follows(fight):
    id, stamina = unit(fight).id, unit(fight).stamina
    taps = QueuedMark(1, id, "casualties", 0, stamina), QueuedMark(2, id, "shaken", 1, 0)
    fight.events.clear()
    fight.do(1, CatchUp("d", 1, 0, (*taps, QueuedMark(3, id, "death-bound", 0, 1))))
    codes = [event.message.code for event in fight.events]
    assert codes == ["battle.casualties.shaken", "battle.mark.not-shaken", "battle.mark.death-bound"]
    assert (unit(fight).casualties, unit(fight).shaken, unit(fight).death_bound) == (stamina, False, "now")


def test_a_tap_sent_again_counts_once_even_after_it_was_taken_back(fight):
    fight.do(0, counted(fight, 0, 0, 1))
    take_back(fight)
    assert fight.after(0, counted(fight, 0, 0, 1)) == fight.board and unit(fight).casualties == 0


def test_taps_after_one_whose_answer_was_lost_follow_on_from_it(fight):
    fight.do(0, counted(fight, 0, 0, 1)).do(0, counted(fight, 0, 0, 1, 2, 3))
    assert (unit(fight).casualties, fight.board.clashes) == (3, ())


def test_the_same_marks_from_both_count_once(fight):
    for side in 0, 1:
        taps = (*counted(fight, side, 0, 1, 2).taps, QueuedMark(3, unit(fight).id, "disordered", 0, 1))
        before = len(fight.events)
        fight.do(side, CatchUp("same name", 1, 0, taps))
    assert (unit(fight).casualties, unit(fight).disordered, fight.board.clashes) == (2, True, ())
    assert len(fight.events) == before


@pytest.mark.parametrize(("first", "second"), list(permutations([(0, 1), (0, 1, 2), (0, 3)], 2)))
def test_different_counts_clash_whoever_is_back_first(fight, first, second):
    fight.do(0, counted(fight, 0, *first)).do(1, counted(fight, 1, *second))
    assert unit(fight).casualties == first[-1]
    assert [(each.side, each.casualties) for each in fight.board.clashes] == [(1, second[-1])]


def test_taps_that_cancel_out_leave_the_opponents_alone(fight):
    id = unit(fight).id
    fight.do(
        0, CatchUp("d0", 1, 0, (QueuedMark(1, id, "casualties", 0, 2), QueuedMark(2, id, "disordered", 0, 1)))
    )
    slips = QueuedMark(3, id, "disordered", 0, 1), QueuedMark(4, id, "disordered", 1, 0)
    assert fight.after(1, CatchUp("d1", 1, 0, (*counted(fight, 1, 0, 1, 0).taps, *slips))) == fight.board


@pytest.mark.parametrize("chosen", [1, 4])
def test_either_figure_settles_a_clash_once_and_that_can_be_taken_back(fight, chosen):
    id = unit(fight).id
    fight.do(0, counted(fight, 0, 0, 1)).do(1, counted(fight, 1, 0, 4))
    fight.refuses(0, SettleClash(id, 2), "battle.clash-settled")
    clashing = fight.board
    fight.do(0, SettleClash(id, chosen))
    assert (unit(fight).casualties, unit(fight).shaken, fight.board.clashes) == (chosen, chosen == 4, ())
    take_back(fight)
    assert fight.board == clashing


def test_a_clash_ends_when_the_counts_meet(fight):
    fight.do(0, counted(fight, 0, 0, 2)).do(1, counted(fight, 1, 0, 1))
    assert fight.after(1, counted(fight, 1, 1, 2, first=2)).clashes == ()
    assert fight.after(0, SetCasualties(unit(fight).id, 1)).clashes == ()


def test_a_mark_on_a_unit_that_has_left_the_table_costs_no_other(fight):
    gone = replace(fight.units("B")[0], absent=True)
    fight.state = replace(fight.state, board=fight.board.with_units(gone))
    late = QueuedMark(1, gone.id, "casualties", 0, 1)
    fight.do(0, CatchUp("d", 1, 0, (late, *counted(fight, 0, 0, 1, first=2).taps)))
    assert (fight.board.unit(gone.id), unit(fight).casualties) == (gone, 1)


@pytest.mark.parametrize("sides", [(0, 1), (1, 0)])
def test_turns_that_both_phones_ended_end_once_and_their_opening_rolls_lapse(fight, sides):
    for side in sides:
        for number, (turn, active) in enumerate([(1, 0), (1, 1), (2, 0)], 1):
            fight.do(side, CatchUp("d", turn, active, QueuedTurn(number)))
    assert (fight.board.turn, fight.board.active) == (2, 1)
    assert [(due.kind, due.side) for due in fight.board.dues] == [("maku", 1)]


def test_a_test_of_duty_is_still_owed_in_the_next_turn(fight):
    due = Due("leader-killed", 0, fight.id("A"))
    fight.state = replace(fight.state, board=fight.board.owing(due))
    fight.do(0, CatchUp("d", 1, 0, QueuedTurn(1)))
    assert fight.board.active == 1 and due in fight.board.dues


def test_a_referee_marks_nothing(fight):
    fight.refuses(2, counted(fight, 2, 0, 1), "battle.not-now")


@pytest.mark.parametrize(("leader", "turns", "stays"), [("A", 1, False), ("X", 1, True), ("X", 2, False)])
def test_disorder_that_arrives_late_still_ended_with_its_units_own_turn(fight, leader, turns, stays):
    id = fight.pass_turns(turns).units(leader)[0].id
    fight.do(1, CatchUp("d", 1, 0, (QueuedMark(1, id, "disordered", 0, 1),)))
    assert fight.board.unit(id).disordered == stays


def test_phones_that_marked_alike_over_two_turns_have_no_clash_to_read_of(fight):
    for side in 0, 1:
        fight.do(side, counted(fight, side, 0, 1)).do(side, CatchUp(f"d{side}", 1, 0, QueuedTurn(2)))
        fight.do(side, replace(counted(fight, side, 1, 2, first=3), active=1))
    assert (unit(fight).casualties, fight.board.clashes) == (2, ())
    assert "clash" not in {event.kind for event in fight.events}


@pytest.mark.parametrize(("late", "clashes"), [(2, 0), (1, 1)])
def test_a_late_count_is_compared_with_its_own_turns(fight, late, clashes):
    fight.do(0, counted(fight, 0, 0, 2)).pass_turns()
    fight.do(0, replace(counted(fight, 0, 2, 3, first=2), active=1)).do(1, counted(fight, 1, 0, late))
    assert (unit(fight).casualties, len(fight.board.clashes)) == (3, clashes)
