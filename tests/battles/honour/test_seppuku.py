from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.honour.morale import ReportMorale
from battles.companion.rules.honour.pips import SetCombat
from battles.companion.rules.honour.seppuku import OrderSeppuku, ReceiveSeppuku
from battles.companion.rules.turns import EndTurn
from core.text.messages import Message
from tests.battles.honour.field import BABA, GUNS, LANCERS, MONKS, RIDERS, RONIN, SHINGEN, SPEARS, Field

ORDER, OBEYS = OrderSeppuku(BABA), ReceiveSeppuku(BABA, False)


def condemned(**scores):
    return Field(**scores).pips().hurt(RIDERS, 3).hurt(MONKS, 1).do(0, OrderSeppuku(BABA, True)).round()


def test_r39a_marks_that_show_a_fifth_of_his_strength_lost_are_enough():
    field = Field().pips().hurt(RIDERS, 3)
    field.refuses(0, OrderSeppuku(BABA, True), "battle.not-now")
    field.hurt(MONKS, 1).refuses(0, OrderSeppuku(SHINGEN, True), "honour.not-disgraced")
    field.do(0, ORDER)
    assert (field.leader(SHINGEN).pips, field.leader().condemned) == (5, False)
    assert field.round().leader().condemned
    assert Field().pips().mark("destroyed", GUNS).do(0, OrderSeppuku(BABA, True)).leader().errand


def test_r39a_or_have_rolled_one_pip_three_times_running():
    field = Field()
    for face in (1, 1, 2, 1, 1):
        field.pips(6, face).refuses(0, ORDER, "battle.not-now")
        field.round()
    assert field.pips(6, 1).do(0, ORDER).said.code == "honour.messenger.for-pips"


def test_r39a_it_has_no_effect_in_combat_or_on_the_dead():
    for field in (
        condemned().do(0, ReceiveSeppuku(BABA, True)),
        condemned().do(1, SetCombat(BABA, True)).do(0, OBEYS),
    ):
        assert (field.clan("Baba").dead, field.board.honour.tests) == (False, ())
        assert not field.round().leader().condemned
    assert not condemned().do(1, LeaderKilled(BABA)).leader().condemned


def test_r39_a_d6_gives_the_successors_die():
    def dice(field):
        return [field.after(0, OBEYS, face).honour.leader(BABA).die for face in range(1, 7)]

    assert dice(condemned()) == ["d4", "d6", "d6", "d6", "average", "d6+1"]
    assert dice(condemned(successors=("average",) * 6)) == ["average"] * 6


def test_r39a_the_successor_rolls_his_own_die_and_has_a_clean_record():
    field = condemned()
    field.refuses(0, EndTurn(), "honour.waits.seppuku")
    field.do(0, OBEYS, 6).pips(6, 6)
    assert (
        field.leader().pips,
        field.clan(Message("honour.successor", leader="Baba")).dead,
        field.honour,
    ) == (7, False, (0, 0))
    field.refuses(0, OrderSeppuku(BABA, True), "battle.not-now")


def test_r39b_a_failure_shakes_or_destroys_and_a_pass_restores_one():
    field = condemned().do(0, OBEYS, 2)
    field.refuses(0, EndTurn(), "honour.waits.morale")
    field.refuses(0, ReportMorale(1, ((LANCERS, "shaken"),)), "honour.not-testing")
    field.refuses(1, ReportMorale(1, ()), "battle.not-now")
    field.do(
        0, ReportMorale(1, ((RIDERS, "passed"), (RONIN, "passed"), (SPEARS, "shaken"), (GUNS, "destroyed")))
    )
    assert [field.unit(id).casualties for id in (RIDERS, RONIN, MONKS)] == [2, 0, 1]
    assert field.unit(SPEARS).shaken and field.unit(GUNS).destroyed
    field.do(0, EndTurn())
