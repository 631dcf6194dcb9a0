"""Battles and log lines that earlier versions stored."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from pydantic import TypeAdapter

from battles.companion.presenters.story import story
from battles.companion.rules.game import BATTLE
from battles.companion.rules.honour.morale import ReportMorale
from battles.companion.rules.marks import SetMark
from battles.companion.rules.muster import FLANKS, Plan, SealPlans
from battles.companion.rules.result import ReportResult
from battles.companion.rules.turns import EndTurn
from battles.companion.rules.undo import AnswerUndo, AskToUndo
from core.engine.log import read_log
from core.text.messages import Message
from tests.battles.honour.field import GUNS, LANCERS, RIDERS, RONIN, Field
from tests.battles.honour.test_heroes import CHARGE, LOSE
from tests.battles.honour.test_seppuku import OBEYS, condemned
from tests.battles.rules.fighting import Fight
from tests.battles.rules.test_undo_and_result import latest
from tests.battles.test_one_result import defected, report_of
from tests.battles.test_page import stored
from tests.battles.ways import Battle

FORMAT_2_NAMES = {"undo": "slips", "stack": "kept", "message": "text", "cause": "who"}
NOT_IN_FORMAT_1 = {"lost_by", "broke_under", "first_leader", "seppuku", "lapsed"}


def as_stored(value, format):
    """Today's state as an earlier format held it: in English, and under its own names."""
    if isinstance(value, list):
        return [as_stored(each, format) for each in value]
    if not isinstance(value, dict):
        return value
    if set(value) == {"code", "params"}:
        return TypeAdapter(Message).validate_python(value).worded(who="").strip()
    old = {FORMAT_2_NAMES.get(key, key): as_stored(each, format) for key, each in value.items()}
    if "stands" in old:
        old["fate"] = old["fate"] or ""
    if format == 1:
        old = {key: each for key, each in old.items() if key not in NOT_IN_FORMAT_1}
        old |= {"has_fought": True} if "in_combat" in old else {}
    return old


def upgraded(fight, format):
    fight.state = BATTLE.load(json.dumps(as_stored(json.loads(BATTLE.dump(fight.state)), format)), format)
    return fight


def test_a_seppuku_that_the_first_release_stored_is_reported_also_after_a_taking_back():
    field = upgraded(condemned().do(0, OBEYS, 2).do(0, ReportMorale(1, ())).hurt(LANCERS, 1), 1)
    assert "Dead: Baba (by seppuku)" in report_of(field.board)
    field.do(0, AskToUndo(latest(field))).do(1, AnswerUndo(latest(field), True))
    assert "- Baba: Riders" in report_of(field.board)


def test_a_defection_that_the_first_release_stored_keeps_its_losses_and_counts_later_ones():
    fight = upgraded(defected(), 1)
    fight.do(0, SetMark(fight.units("B")[0].id, "destroyed", True))
    assert fight.do(0, ReportResult(0)).board.result.units_lost == (1, 3)


@pytest.mark.parametrize("format", [1, 2])
def test_stored_sentences_are_kept_as_messages(format):
    field = upgraded(Field().pips().do(0, CHARGE, *LOSE), format)
    assert field.hero().fate == Message("engine.verbatim", text="killed in the charge")
    (test,) = upgraded(condemned().do(0, OBEYS, 2), format).board.honour.tests
    assert test.cause.params["text"].startswith("Every unit within 8″ of Baba")


@pytest.mark.parametrize("flank", FLANKS)
def test_a_sealed_flank_march_keeps_its_flank(flank):
    fight = Fight(["flank-march"])
    fight.do(0, SealPlans((Plan(fight.id("A"), flank),)))
    assert upgraded(fight, 2).state.secrets[0].stratagems[0].where == FLANKS[flank]


def test_an_old_log_tells_the_same_story_and_its_last_action_can_still_be_taken_back(owner, opponent):
    field = Field().mark("destroyed", GUNS, RONIN).do(0, SetMark(GUNS, "destroyed", False))
    for action in EndTurn(), SetMark(LANCERS, "destroyed", True):
        field.do(0, action).do(0, AskToUndo(latest(field))).do(1, AnswerUndo(latest(field), True))
    field.mark("destroyed", RIDERS)
    battle = Battle(stored(upgraded(field, 2), [owner.player, opponent.player, None]), owner, opponent)
    for event in field.events:
        text = event.message.worded(who="").strip()
        battle.game.log.create(chapter=event.chapter, kind=event.kind, side=event.side, text=text)
    import_module("battles.migrations.0002_log_fields").give_fields(apps, None)

    def told():
        return [str(line) for line in story(read_log(battle.game, ["Aiko", "Ben"]))]

    assert told() == ["Ronin (Baba) is destroyed.", "Riders (Baba) is destroyed."]
    battle.do(0, AskToUndo(latest(field)))
    battle.do(1, AnswerUndo(latest(field), True))
    assert told() == ["Ronin (Baba) is destroyed."]
    battle.do(0, SetMark(RONIN, "destroyed", False))
    assert told() == []
