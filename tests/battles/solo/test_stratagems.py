"""The solo general plays all five stratagems, and its questions betray none."""

from battles.companion.presenters.solo import solo_step
from battles.companion.rules.muster import FLANKS
from battles.companion.rules.solo.questions import Tell
from battles.companion.rules.state import Stratagem
from battles.companion.rules.stratagems import Scout
from core.text.messages import Message
from tests.battles.solo.table import HILL, WOOD, A, Table, X, Y

FLANK_MARCH = Stratagem("flank-march", "Flank March", where=FLANKS["left"])
AMBUSH = Stratagem("ambush", "Ambush", where="in the wood", piece=WOOD)
WOODPECKER = Stratagem("woodpecker", "Operation Woodpecker", where="on the hill", piece=HILL)
FEIGNED_FLIGHT = Stratagem("feigned-flight", "Feigned Flight")
GUIDES = Stratagem("guides", "Guides", where=Message("battle.across", piece="Wood"), piece=WOOD)


def played(table):
    return [each.id for each in table.board.sides[1].played]


def test_it_rolls_for_a_flank_march_from_the_second_turn_and_the_clan_comes_to_attack():
    table = Table("mountain", stratagems=[FLANK_MARCH]).turn()
    assert len(table.turn(faces=(3, 3, 5, 6)).said("battle.flank-march")) == 1 and not played(table)
    assert table.turn().clan(Y).entering == FLANKS["left"]
    step = solo_step(table.to_its_turn().do(Tell("gap", table.clan(X).id, 30)).board)
    assert step.clan.leader == Y and str(FLANKS["left"]) in str(step.arrival)
    assert table.answer().orders(Y).startswith("Advance")


def test_an_ambush_is_sprung_by_coming_upon_it_and_its_clan_then_gets_orders():
    table = Table(stratagems=[AMBUSH]).to_its_turn()
    table.do(Scout(0, ())).do(Scout(1, (table.clan(A).id,)))
    assert [(due.kind, due.command) for due in table.board.dues] == [("ambush", table.clan(A).id)]
    assert table.roll_dues().answer(Y=6).orders(Y).startswith("Charge A.")


def test_hidden_troops_rise_when_its_patience_ends():
    def turn_of(temperament, stratagem):
        table = Table(temperament, stratagems=[stratagem])
        while not played(table.turn()):
            assert table.board.turn < 9
        assert table.orders(Y)
        return table.board.turn

    assert [turn_of("fire", AMBUSH), turn_of("mountain", AMBUSH), turn_of("fire", WOODPECKER)] == [3, 5, 4]


def test_it_feigns_flight_from_a_close_enemy_who_must_roll_not_to_pursue():
    table = Table("wind", stratagems=[FEIGNED_FLIGHT])
    assert not played(table.turn(12))
    table.turn(X=6)
    assert [(due.kind, due.command) for due in table.board.dues] == [("feigned-flight", table.clan(A).id)]
    assert table.roll_dues().orders(X).startswith("Feign flight: pull back beyond 6″.")
    assert not table.turn(X=12).orders(X).startswith("Feign")


def test_guides_are_played_when_the_clan_comes_to_the_piece():
    # The wood is 24″ ahead of Y, who makes 12″ a turn.
    table = Table(stratagems=[GUIDES])
    assert not played(table.turn())
    assert "Follow the guides across Wood" in table.turn().orders(Y) and played(table) == ["guides"]


def test_until_one_is_played_the_player_is_asked_and_told_the_same():
    def first_turn(*stratagems):
        table = Table(stratagems=stratagems).turn(X=12, Y=30).do(Tell("moved"))
        return table.asked, table.events, table.board

    assert first_turn(FLANK_MARCH) == first_turn(AMBUSH) == first_turn(WOODPECKER)
    assert first_turn() == first_turn(FEIGNED_FLIGHT) == first_turn(GUIDES)
    assert first_turn(AMBUSH)[0][0] == "hiding"
