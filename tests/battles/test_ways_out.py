"""A battle's result reaches its pregame, each list's record and a campaign."""

import json
import random
from dataclasses import replace

import pytest
from django.urls import reverse

from battles.companion.rules.duels import Challenge
from battles.companion.rules.dues import RollDue
from battles.companion.rules.duty import LeaderKilled
from battles.companion.rules.forces import AddUnit, TypedUnit
from battles.companion.rules.game import BATTLE
from battles.companion.rules.marks import SetMark
from battles.companion.rules.muster import BringList, Plan, SealPlans
from battles.companion.rules.turns import Begin
from campaigns.models import Fight
from core.engine import endings, services
from pregame.models import Record
from pregame.rules.allocation import SealBids
from pregame.rules.game import PREGAME
from pregame.rules.muster import BringArmy
from pregame.rules.random_player import choose
from pregame.rules.result import ReportResult
from pregame.rules.state import Result
from sengoku.cli import main
from tests.battles.ways import Battle, board_of, deployed
from tests.campaigns.club import MORI, ODA, TAKEDA, Club
from tests.pregame.rules.playing import CATALOGUE, army
from tests.pregame.table_talk import save_list

DRAWN = Result(None, (0, 0), (False, False))
AIKO, BEN = "Aiko (Takeda)", "Ben (Takeda)"


@pytest.fixture
def lists(owner, opponent):
    return save_list(owner).pk, save_list(opponent).pk


def records():
    return [(r.army_list_id, r.outcome, r.against, r.game_id) for r in Record.objects.order_by("side")]


def test_an_abandon_that_comes_just_after_the_confirmation_changes_nothing(owner, opponent):
    battle = Battle.after(deployed(owner, opponent), owner)
    battle.do(0, Begin(0))
    battle.end(1)
    endings.abandon(BATTLE, battle.id, 0)
    assert (battle.game.abandoned_by, battle.board.step) == (None, "over")
    assert not battle.game.log.filter(kind="abandoned").exists()


def destroy(battle, side, count):
    for unit in battle.board.units_on(side)[-count:]:
        battle.do(0, SetMark(unit.id, "destroyed", True))


@pytest.mark.parametrize("waiting", [None, (0, DRAWN), (1, DRAWN), (0, "the same"), (1, "the same")])
def test_the_result_is_confirmed_in_the_pregame_whatever_report_waits_there(owner, opponent, lists, waiting):
    pregame, fought = deployed(owner, opponent, lists), Result(1, (2, 1), (True, False))
    battle = Battle.after(pregame, owner)
    if waiting:
        services.act(PREGAME, pregame.pk, waiting[0], ReportResult(DRAWN if waiting[1] == DRAWN else fought))
    battle.do(0, Begin(0))
    destroy(battle, 0, 2)
    destroy(battle, 1, 1)
    battle.do(1, LeaderKilled(battle.board.general(0).id))
    assert records() == []
    battle.end(1)
    assert (board_of(pregame).step, board_of(pregame).result) == ("over", fought)
    assert records() == [(lists[0], "lost", BEN, pregame.pk), (lists[1], "won", AIKO, pregame.pk)]


def test_after_an_abandoned_pregame_the_battle_keeps_the_records(owner, opponent, lists):
    pregame = deployed(owner, opponent, lists)
    battle = Battle.after(pregame, owner)
    endings.abandon(PREGAME, pregame.pk, 1)
    battle.end(0)
    assert records() == [(lists[0], "won", BEN, battle.id), (lists[1], "lost", AIKO, battle.id)]


def test_units_added_in_the_battle_cannot_overrun_the_pregames_count(owner, opponent):
    pregame = deployed(owner, opponent)
    battle = Battle.after(pregame, owner)
    battle.do(0, AddUnit(battle.board.clans(0)[0].id, TypedUnit("Latecomers")))
    battle.do(0, Begin(0))
    destroy(battle, 0, 8)
    battle.end(1)
    assert (battle.board.result.units_lost, board_of(pregame).result.units_lost) == ((8, 0), (7, 0))


def test_a_list_on_paper_hands_back_the_losses_that_were_typed(owner, opponent):
    def on_paper(state):
        side = state.board.sides[1]
        clans = tuple(replace(clan, units=()) for clan in side.army.clans)
        bare = replace(side.army, general=replace(side.army.general, units=()), clans=clans)
        return state.with_force(1, replace(side, army=bare, on_paper=True))

    pregame = deployed(owner, opponent, change=on_paper)
    Battle.after(pregame, owner).end(0, lost_on_paper=(0, 11))
    assert board_of(pregame).result == Result(0, (0, 11), (False, False))


@pytest.mark.parametrize("one_device", [False, True])
def test_a_player_alone_ends_the_pregame_too(owner, one_device):
    mine = save_list(owner).pk
    pregame = deployed(owner, owner if one_device else None, (mine, ""), one_device=one_device)
    Battle.after(pregame, owner).end(0, reporter=2 * one_device)
    assert (board_of(pregame).step, [record[:2] for record in records()]) == ("over", [(mine, "won")])


def test_a_battle_with_no_pregame_keeps_its_own_records(owner, opponent, lists):
    battle = Battle.hosted(owner, opponent)
    for seat in 0, 1:
        battle.play(seat, "army", army=lists[seat])
    for seat in 0, 1:
        battle.play(seat, "plans", troops0="none", troops1="none")
    battle.end(None)
    assert records() == [(lists[0], "drawn", BEN, battle.id), (lists[1], "drawn", AIKO, battle.id)]
    assert {record.url for record in Record.objects.all()} == {battle.url}
    assert "Begin another battle" in owner.get(battle.url).text


@pytest.mark.parametrize("reporter", [0, 1])
def test_a_campaign_battle_hands_its_result_back(db, reporter):
    """Mori, with 12 elements, attacks Oda's 14. Each fields six units."""
    club = Club(seats=(TAKEDA, ODA, MORI)).begin({ODA: "Settsu"})
    club.march({MORI: "Settsu"})
    page, clients, rng = f"{club.url}battles/1-1/", (club.clients[ODA], club.clients[MORI]), random.Random(3)
    clients[0].post(page + "fight/")
    pregame = Fight.objects.get().pregame
    for seat, faction in enumerate(("oda", "mori")):
        services.act(PREGAME, pregame.pk, seat, BringArmy(army(faction, (2, 3)), CATALOGUE))
    for seat in 0, 1:
        services.act(PREGAME, pregame.pk, seat, SealBids({}))
    while (board := board_of(pregame)).step != "battle":
        seat = board.awaited[0]
        services.act(PREGAME, pregame.pk, seat, choose(services.view_of(PREGAME, pregame, seat), rng))

    battle = Battle.after(pregame, *clients)
    battle.do(0, Begin(0))
    destroy(battle, 0, 3)
    destroy(battle, 1, 1)
    battle.do(0, LeaderKilled(battle.board.general(0).id))
    battle.end(1, reporter)

    reports = club.board.battles[0].reports
    report = reports[reporter]
    assert reports[1 - reporter] is None
    assert (report.winner, report.leader_died) == (MORI, (True, False))
    assert [len(lost) for lost in report.lost] == [14 * 3 // 6, 12 * 1 // 6]
    assert f'href="{page}">Back to the campaign' in clients[1 - reporter].get(battle.url).text
    assert "Confirm the report" in clients[1 - reporter].get(page).text
    assert club.url not in club.spectator.get(battle.watch).text


def test_an_exported_battle_verifies_until_a_roll_is_altered_and_holds_no_stratagem(
    owner, opponent, tmp_path
):
    battle, file = Battle.hosted(owner, opponent), tmp_path / "battle.json"
    for seat in 0, 1:
        battle.do(seat, BringList(army("oda", (2, 2), ["flank-march"]), CATALOGUE))
    for seat in 0, 1:
        battle.do(seat, SealPlans((Plan(battle.board.clans(seat)[1].id, "left"),)))
    battle.do(0, Begin(0))
    battle.do(0, RollDue(battle.board.dues[0]))
    battle.do(0, Challenge(*(battle.board.clans(side)[0].id for side in (0, 1))))
    battle.end(0)
    file.write_bytes(owner.get(reverse("engine:export", args=[battle.game.spectator_key])).content)
    assert main(["verify", str(file)]) == 0
    assert "flank" not in file.read_text().lower()
    exported = json.loads(file.read_text())
    # Two generals' ratings, the maku and the duel. The log is altered to agree.
    assert len(exported["rolls"]) == 6
    for die in exported["rolls"][-1], [die for line in exported["log"] for die in line["dice"]][-1]:
        die["face"] = 7 - die["face"]
    file.write_text(json.dumps(exported))
    assert main(["verify", str(file)]) == 1
