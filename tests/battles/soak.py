"""Random battles, with what must always hold checked after each action. scripts/soak-battles runs it."""

import os
import random
from collections import Counter
from dataclasses import replace

import django

# The battle report is written in Django's current language, from the engine's lines of the log.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

# ruff: noqa: E402
from armies.rules.catalogue import standard_catalogue
from battles.companion.presenters.report import battle_report
from battles.companion.presenters.report_formats import write_text
from battles.companion.presenters.story import story
from battles.companion.rules import random_player as companion_player
from battles.companion.rules.from_pregame import battle_after
from battles.companion.rules.game import BATTLE, UNDOING
from battles.companion.rules.honour import hooks as honour
from battles.companion.rules.honour_state import HonourTerms
from battles.companion.rules.muster import new_battle
from battles.companion.rules.state import NEUTRAL, SIDES, Secrets, Terms, view
from battles.companion.simulation import fought
from core.engine.dice import GivenDice, RandomDice
from core.engine.game import Refused
from core.engine.log import Line
from pregame.rules import random_player
from pregame.rules.allocation import SealBids
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy, new_pregame
from pregame.rules.scenarios import scenarios
from pregame.rules.staging import staged
from pregame.rules.state import view as pregame_view
from pregame.rules.tables import RollTables
from pregame.rules.terms import Terms as PregameTerms
from tests.battles.honour.random_player import random_action
from tests.soaking import soak

NAMES = ("Aiko", "Ben", "The referee")
MOST_ACTIONS = 2000


class NotedDice(RandomDice):
    fallen = False

    def roll(self, *asked):
        self.fallen = True
        return super().roll(*asked)


def random_pregame(seed, scenario=None):
    """Mostly on the real table, which is quicker. One army in five is on paper.

    Most have bids and dice that favour what lasts into the battle.
    """
    rng = random.Random(f"pregame/{seed}")
    state = new_pregame(staged(PregameTerms(real_table=rng.random() < 0.9), scenario), standard_catalogue())
    areas = rng.sample(("subversion", rng.choice(("dirty-tricks", "dirty-tricks", "ninja", "weapons"))), 2)
    scheming = rng.random() < 0.7
    while state.board.step != "battle":
        seat = rng.choice(state.board.awaited)
        action = random_player.choose(pregame_view(state, seat), rng)
        if isinstance(action, BringArmy) and rng.random() < 0.2:
            army = action.army
            clans = tuple(replace(clan, leader=f"Taro {n}", units=()) for n, clan in enumerate(army.clans))
            army = replace(army, general=replace(army.general, units=()), clans=clans)
            action = replace(action, army=army, on_paper=True)
        dice = RandomDice(rng)
        if scheming and isinstance(action, SealBids):
            action = SealBids({areas[seat]: 100})
        if scheming and isinstance(action, RollTables):
            dice = GivenDice([rng.choice((5, 6)), 1, 1, 1])
        state, _ = PREGAME.apply(state, seat, action, dice)
    return state


def scenario_for(number):
    """One in three is set in a scenario."""
    return list(scenarios().values())[1 + number // 3 % 3].hosted_by(number % 2) if number % 3 == 2 else None


def choose(seen, rng):
    """With honour and heroes on, what they are owed comes first, and they have some of the other actions."""
    board = seen.board
    if board.honour and not (board.result or board.dues or seen.undo.asked_by is not None):
        owed = honour.waiting_for(board)
        if owed or rng.random() < 0.4:
            action = random_action(seen, rng) if not owed or board.alone or seen.viewer in owed else None
            if owed or action:
                return action
    return companion_player.choose(seen, rng, meddling=True)


def lines_of(events):
    return [
        Line(e.chapter, e.kind, e.side, "" if e.side is None else NAMES[e.side], e.message) for e in events
    ]


def play_and_check(seed):
    """Odd seeds follow a pregame. Gives the kinds of event that came up."""
    rng, before = random.Random(seed), None
    alone, terms = rng.random() < 0.3, Terms(doubles=rng.choice(("draw", "both-die", "again")))
    if rng.random() < 0.25:
        terms = replace(terms, honour=HonourTerms())
    if seed % 2:
        before = random_pregame(seed, scenario_for(seed // 2))
        state = battle_after(
            [pregame_view(before, side) for side in SIDES], alone, alone and rng.random() < 0.7
        )
        state = replace(
            state, board=replace(state.board, terms=replace(terms, scenario=before.board.terms.scenario))
        )
    else:
        state = new_battle(terms, alone)
    log, earlier, boards = [], [], []
    for count, step in enumerate(fought(state, rng, choose)):
        assert count < MOST_ACTIONS, "the battle does not end"
        state = step.after
        check(step)
        log += lines_of(step.events)
        if any(event.kind == "taken-back" for event in step.events):
            board, lines = boards.pop()
            assert replace(state.board, lapsed=None) == replace(board, result=None, lapsed=None), (
                "taking back did not restore the board"
            )
            assert story(log) == story(log[:lines]), "the report tells of what was taken back"
        elif type(step.action) not in UNDOING and state.undo.count > step.before.undo.count:
            boards.append((step.before.board, len(log) - len(step.events)))
        if rng.random() < 0.05:
            assert BATTLE.load(BATTLE.dump(state), BATTLE.format) == state
        earlier.append(step.action)
        # A stale or misdirected action may be refused, but nothing worse.
        seat, action, dice = rng.choice((*SIDES, NEUTRAL)), rng.choice(earlier), NotedDice(rng)
        try:
            after, events = BATTLE.apply(state, seat, action, dice)
        except Refused:
            assert not dice.fallen, "a refusal came after a roll"
        else:
            check(replace(step, before=state, actor=seat, action=action, after=after, events=events))
    report = write_text(battle_report(state.board, NAMES, log, before and before.board))
    played = {each.name for side in state.board.sides for each in side.played}
    for secrets in state.secrets:
        assert all(each.name in played or each.name not in report for each in secrets.stratagems)
    return Counter(entry.kind for entry in log)


def check(step):
    was, state, board = step.before.board, step.after, step.after.board
    for viewer in None, NEUTRAL:
        assert view(state, viewer).secrets == Secrets()
    if not board.commands:
        return
    ids = [each.id for each in (*board.commands, *board.units)]
    assert len(ids) == len(set(ids))
    assert set(ids) >= {each.id for each in (*was.commands, *was.units)}, "troops have vanished"
    commands = {each.id: each for each in board.commands}
    for command in board.commands:
        assert command.maku_dice >= 0
        assert not command.maku_dice or (command.side == board.active and not command.dead), "R33"
        assert not command.absent or all(unit.absent for unit in board.units_of(command))
        assert not (command.general and (command.absent or command.turncoat or command.broken))
    for unit in board.units:
        assert not (unit.absent and (unit.casualties or unit.destroyed)), "a unit was hit off the table"
    for due in board.dues:
        assert (commands[due.command].side == due.side) != (due.kind == "subversion")
    assert sum(command.turncoat for command in board.commands) <= 2
    for number, side in enumerate(board.sides):
        held = side.maku_dice + sum(clan.maku_dice for clan in board.clans(number))
        assert 0 <= side.maku_dice <= held <= 6
        assert not side.maku_dice or (
            number == board.active and side.in_maku and not board.general(number).dead
        )
        assert side.re_rolls >= 0
        assert board.honour or set(side.heads) <= {each.leader for each in board.commands if each.dead}
        own = state.secrets[number].stratagems
        assert Counter(side.played) == Counter(each for each in own if each.fate == "played")
    if any(event.dice for event in step.events):
        assert not state.undo.stack, "a roll can be taken back"
    assert board.step != "over" or board.result
    check_fights(step)


def check_fights(step):
    was, board = step.before.board, step.after.board
    sides = {unit.id: board.command(unit.command).side for unit in board.units}
    standing = {unit.id for unit in board.units if not (unit.destroyed or unit.absent)}
    engaged = [fighter.unit for melee in board.melees for fighter in melee.fighters]
    assert len(engaged) == len(set(engaged)), "a unit is in two melees"
    assert set(engaged) <= standing
    for melee in board.melees:
        assert {sides[fighter.unit] for fighter in melee.fighters} == set(SIDES)
    tested = [due.test.unit for due in board.dues if due.test]
    assert len(tested) == len(set(tested)) and set(tested) <= standing
    if type(step.action) not in UNDOING:
        for old, new in zip(was.units, board.units, strict=False):
            assert new.has_fired >= old.has_fired and new.valiant_spent >= old.valiant_spent
    suffered = Counter()
    for event in step.events:
        if event.kind in ("volley", "strike"):
            told = event.message.params
            assert sides[told["unit_id"]] != sides[told["target_id"]]
            suffered[told["target_id"]] += told["count"]
            if not told["own"]:
                assert len(told["rolls"]) == told["dice"]
                hits = sum(face >= told["need"] for face in told["rolls"])
                assert told["count"] == hits - sum(face >= told["save_need"] for face in told["saves"])
                assert told["disorders"] == (event.kind == "volley" and 6 in told["rolls"])
            assert not told["disorders"] or board.unit(told["target_id"]).disordered
    for id, count in (+suffered).items():
        old, new = was.unit(id), board.unit(id)
        assert new.casualties == min(old.casualties + count, new.stamina), "excess is dropped"
        assert new.shaken or new.casualties < new.stamina


if __name__ == "__main__":
    soak(play_and_check, 2000, __doc__)
